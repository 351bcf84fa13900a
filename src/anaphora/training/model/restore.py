"""Rebuild the torch network from a model folder, so that the shipped int8 weights can be trained further."""

from pathlib import Path

import onnx
import torch
from transformers import BertConfig, BertModel

from anaphora.network.labels import Labels
from anaphora.network.weights import float_weights
from anaphora.training.model.network import Model

TRANSPOSED = "_Transposed"  # what the quantiser adds to the name of a matrix that it turns round

_PREFIXES = {"tagger": "", "labeller": "labeller.", "mentions": "mentions.", "linker": ""}


def restore(folder: Path, labels: Labels) -> Model:
    graphs = {name: onnx.load(folder / f"{name}.onnx").graph for name in _PREFIXES}
    weights = {
        _PREFIXES[part] + name: own
        for part, graph in graphs.items()
        for name, own in float_weights(graph).items()
    }
    weights |= {
        name.removesuffix(TRANSPOSED): own.T for name, own in weights.items() if name.endswith(TRANSPOSED)
    }
    if "encoder.pieces.rows" in weights:
        weights["encoder.pieces.weight"] = weights["encoder.pieces.rows"] * weights["encoder.pieces.scales"]

    attention = [node for node in graphs["tagger"].node if node.op_type == "MultiHeadAttention"]
    pieces, width = weights["encoder.pieces.weight"].shape
    first_heads = onnx.helper.get_node_attr_value(attention[0], "num_heads")
    shape = BertConfig(  # before any pruning
        vocab_size=pieces,
        hidden_size=width,
        num_hidden_layers=len(attention),
        num_attention_heads=first_heads * width // weights["encoder.layers.0.merge.weight"].shape[1],
        intermediate_size=max(
            len(weights[f"encoder.layers.{i}.expand.weight"]) for i in range(len(attention))
        ),
        max_position_embeddings=len(weights["encoder.positions"]),
    )
    model = Model(BertModel(shape), labels)
    model.load({name: torch.tensor(weights[name]) for name in model.state_dict()})
    return model.eval()

"""Rebuild the torch network from a model folder, so that the shipped int8 weights can be trained further."""

from pathlib import Path

import numpy as np
import onnx
import torch
from onnx.numpy_helper import to_array
from transformers import BertConfig, BertModel

from anaphora.network.labels import Labels
from anaphora.training.model import Model

TRANSPOSED = "_Transposed"  # what the quantiser adds to the name of a matrix that it turns round

_PREFIXES = {"tagger": "", "labeller": "labeller.", "mentions": "mentions.", "linker": ""}


def restore(folder: Path, labels: Labels) -> Model:
    graphs = {name: onnx.load(folder / f"{name}.onnx").graph for name in _PREFIXES}
    stored = {
        _PREFIXES[name] + own.name: to_array(own)
        for name, graph in graphs.items()
        for own in graph.initializer
    }
    weights = {name: own for name, own in stored.items() if not name.endswith(("_scale", "_zero_point"))}
    for name in [name for name in weights if name.endswith("_quantized")]:
        base = name.removesuffix("_quantized")
        weights[base] = (weights.pop(name).astype(np.float32) - stored[f"{base}_zero_point"]) * stored[
            f"{base}_scale"
        ]
    weights |= {
        name.removesuffix(TRANSPOSED): own.T for name, own in weights.items() if name.endswith(TRANSPOSED)
    }
    if "encoder.pieces.rows" in weights:
        weights["encoder.pieces.weight"] = weights["encoder.pieces.rows"] * weights["encoder.pieces.scales"]

    attention = [node for node in graphs["tagger"].node if node.op_type == "MultiHeadAttention"]
    pieces, width = weights["encoder.pieces.weight"].shape
    shape = BertConfig(
        vocab_size=pieces,
        hidden_size=width,
        num_hidden_layers=len(attention),
        num_attention_heads=onnx.helper.get_node_attr_value(attention[0], "num_heads"),
        intermediate_size=len(weights["encoder.layers.0.expand.weight"]),
        max_position_embeddings=len(weights["encoder.positions"]),
    )
    model = Model(BertModel(shape), labels)
    model.load_state_dict({name: torch.tensor(weights[name]) for name in model.state_dict()})
    return model.eval()

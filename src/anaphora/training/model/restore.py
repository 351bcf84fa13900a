"""Rebuild the torch network from a model folder, so that the shipped int8 weights can be trained further."""

from pathlib import Path
from typing import Any

import onnx
import torch
from numpy.typing import NDArray
from transformers import BertConfig, BertModel

from anaphora.network.labels import Labels
from anaphora.network.weights import float_weights
from anaphora.training.model.encoder import MATRICES
from anaphora.training.model.network import Model, Shape

TRANSPOSED = "_Transposed"  # what the quantiser adds to the name of a matrix that it turns round

_PREFIXES = {"tagger": "", "labeller": "labeller.", "mentions": "mentions.", "linker": ""}


def restore(folder: Path, labels: Labels) -> Model:
    graphs = {name: onnx.load(folder / f"{name}.onnx").graph for name in _PREFIXES}
    weights = {
        _PREFIXES[part] + name: weight
        for part, graph in graphs.items()
        for name, weight in float_weights(graph).items()
    }
    for name in list(weights):
        if name.endswith(TRANSPOSED):
            weights[name.removesuffix(TRANSPOSED)] = weights[name].T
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
    linker = weights["linker.product.weight"].shape[1]
    model = Model(BertModel(shape), labels, Shape(labels.frozen, labels.rank, linker))
    if labels.rank:
        weights = _under_adapters(weights, len(attention))
    # New adapters add nothing, and nor does the span head, which older folders lack.
    names = [name for name in model.state_dict() if name in weights or not _starts_idle(name)]
    model.load({name: torch.tensor(weights[name]) for name in names})
    return model.eval()


def _under_adapters(weights: dict[str, NDArray[Any]], depth: int) -> dict[str, NDArray[Any]]:
    """The same weights, with the layers' matrices unsmoothed and named as an `Adapted` holds them."""
    renamed = dict(weights)
    for name in (f"encoder.layers.{layer}.{matrix}" for layer in range(depth) for matrix in MATRICES):
        renamed[f"{name}.linear.weight"] = renamed.pop(f"{name}.weight") * weights[f"{name}.smoothing"]
        renamed[f"{name}.linear.bias"] = weights[f"{name}.bias"]
    return renamed


def _starts_idle(name: str) -> bool:
    return name.startswith("mentions.span.") or name.endswith((".up", ".down"))

"""Write a trained network as a model folder that ONNX Runtime runs without torch."""

import copy
import logging
import os
import shutil
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import msgspec
import onnx
import torch
from onnx.numpy_helper import to_array
from torch import Tensor, nn

from anaphora.network.features import FACTS
from anaphora.network.graphs import optimise
from anaphora.training.model.network import Model
from anaphora.training.model.restore import TRANSPOSED

os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
from onnxruntime.quantization import quantize_dynamic


class GraphPlan(NamedTuple):
    """A graph to export: a sample and the varying axes for each input, and the outputs' names."""

    module: nn.Module
    inputs: dict[str, tuple[Tensor, dict[int, str]]]
    outputs: list[str]


class TaggerGraph(nn.Module):
    """The encoder and the tagger's heads, for one window."""

    def __init__(self, model: Model) -> None:
        super().__init__()
        self.encoder, self.tagger = model.encoder, model.tagger

    def forward(self, pieces: Tensor, traits: Tensor, edges: Tensor) -> tuple[Tensor, ...]:
        words = self.encoder(pieces, traits, edges)
        tags, opens, arcs, anchors = self.tagger(words)
        return words, tags.argmax(1), opens, arcs, anchors


class LinkerGraph(nn.Module):
    """The linker, without the rough scores that only training needs."""

    def __init__(self, model: Model) -> None:
        super().__init__()
        self.linker = model.linker

    def forward(
        self, anaphors: Tensor, facts: Tensor, candidates: Tensor, their_facts: Tensor
    ) -> tuple[Tensor, Tensor]:
        shortlist, scores, _ = self.linker(anaphors, facts, candidates, their_facts)
        return shortlist, scores


class Int8Embedding(nn.Module):
    """An embedding with a scale for each row. ONNX Runtime's quantiser has only one for the table."""

    rows: Tensor
    scales: Tensor

    def __init__(self, weight: Tensor) -> None:
        super().__init__()
        self.register_buffer("scales", weight.abs().amax(1, keepdim=True).clamp(min=1e-12) / 127)
        self.register_buffer("rows", (weight / self.scales).round().to(torch.int8))

    def forward(self, ids: Tensor) -> Tensor:
        return self.rows.index_select(0, ids).float() * self.scales.index_select(0, ids)


def export(model: Model, tokenizer: Path, folder: Path, *, int8: bool = True) -> None:
    """Fill `folder`. Its `model.json` comes last, so an interrupted export leaves nothing that opens."""
    model = copy.deepcopy(model).cpu().eval()
    model.encoder.merge_adapters()
    if int8:
        model.encoder.pieces = Int8Embedding(model.encoder.get_parameter("pieces.weight").detach())
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "model.json").unlink(missing_ok=True)
    for name, plan in _plans(model).items():
        file = folder / f"{name}.onnx"
        with _quiet():
            graph = _graph(plan)
            if int8:
                # Seven-bit weights: with eight, sums saturate on AVX2 processors that lack VNNI.
                quantize_dynamic(
                    graph,
                    file,
                    op_types_to_quantize=["MatMul"],
                    per_channel=True,
                    reduce_range=True,
                    extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT},
                )
            else:
                onnx.save(graph, file)
        _fuse(file)
    shutil.copyfile(tokenizer, folder / "tokenizer.json")
    (folder / "model.json").write_bytes(
        msgspec.json.encode(msgspec.structs.replace(model.labels, optimised=True))
    )


def _fuse(file: Path) -> None:
    """Do now what ONNX Runtime would do at every start."""
    optimise(file, file.with_suffix(".fused"))
    fused = onnx.load(file.with_suffix(".fused"), format="protobuf")
    file.with_suffix(".fused").unlink()
    # It lists every operator set that it knows, at versions that an older release would refuse.
    used = [
        opset for opset in fused.opset_import if any(node.domain == opset.domain for node in fused.graph.node)
    ]
    del fused.opset_import[:]
    fused.opset_import.extend(used)
    onnx.save(fused, file)


def _plans(model: Model) -> dict[str, GraphPlan]:
    def indices(*shape: int, dtype: torch.dtype = torch.int64) -> Tensor:
        return torch.zeros(shape, dtype=dtype)

    def vectors(count: int) -> Tensor:
        return torch.zeros(count, model.encoder.width)

    words = vectors(9), {0: "words"}
    tagger = {
        "pieces": (indices(13), {0: "pieces"}),
        "traits": (indices(13, 4), {0: "pieces"}),
        "edges": (indices(2, 9), {1: "words"}),
    }
    mentions = {"words": words, "anchors": (indices(5), {0: "anchors"}), "scheme": (indices(1), {})}
    linker = {
        "anaphors": (vectors(7), {0: "anaphors"}),
        "anaphor_facts": (indices(7, FACTS, dtype=torch.int32), {0: "anaphors"}),
        "candidates": (vectors(50), {0: "candidates"}),
        "candidate_facts": (indices(50, FACTS, dtype=torch.int32), {0: "candidates"}),
    }
    return {
        "tagger": GraphPlan(TaggerGraph(model), tagger, ["words", "tags", "opens", "arcs", "anchors"]),
        "labeller": GraphPlan(
            model.labeller, {"words": words, "heads": (indices(9), {0: "words"})}, ["deprels"]
        ),
        "mentions": GraphPlan(model.mentions, mentions, ["starts", "ends", "types", "vectors"]),
        "linker": GraphPlan(LinkerGraph(model), linker, ["shortlist", "scores"]),
    }


def _graph(plan: GraphPlan) -> onnx.ModelProto:
    samples, axes = zip(*plan.inputs.values(), strict=True)
    program = torch.onnx.export(
        plan.module.eval(),
        samples,
        input_names=list(plan.inputs),
        output_names=plan.outputs,
        dynamic_shapes=axes,
        opset_version=20,
        dynamo=True,
        verbose=False,
    )
    assert program is not None
    proto: onnx.ModelProto = program.model_proto
    graph = proto.graph
    _name_matrices(graph, plan.module)
    del graph.value_info[:]  # the quantiser transposes weights, and would trip over their old shapes
    for part in (graph, *graph.node, *graph.input, *graph.output, *graph.initializer):
        del part.metadata_props[:]  # stack traces, with the paths of the machine that trained
    return proto


def _name_matrices(graph: onnx.GraphProto, module: nn.Module) -> None:
    """The exporter transposes some weights and forgets their names, which `restore` needs."""
    matrices = {
        weight.detach().T.numpy().tobytes(): name
        for name, weight in module.named_parameters()
        if weight.ndim == 2
    }
    known, names = set(matrices.values()), {}
    for tensor in graph.initializer:
        if tensor.name not in known and (name := matrices.get(to_array(tensor).tobytes())):
            names[tensor.name] = name + TRANSPOSED
            tensor.name = name + TRANSPOSED
    for node in graph.node:
        node.input[:] = [names.get(name, name) for name in node.input]


@contextmanager
def _quiet() -> Iterator[None]:
    """Hold back the exporter's and quantiser's advice, none of which a user can act on."""
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(logging.NOTSET)

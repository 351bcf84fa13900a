"""The tagger with its transformer layers in float, for batches of windows on a GPU.

Dynamic int8 has no CUDA kernels, so the float weights are rebuilt from the int8 ones. The embeddings and the
heads are a small share of the work, and stay on the CPU.
"""

from collections import deque
from concurrent.futures import Future
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx.helper import make_node, make_tensor_value_info
from onnx.numpy_helper import from_array
from onnx.utils import Extractor

from anaphora.core.errors import AnaphoraError
from anaphora.network.graphs import Graph, optimise
from anaphora.network.weights import QUANTISED, float_weights

BATCH = 64  # windows

States = NDArray[np.float32]


class BatchedTagger:
    """Called like the tagger's `Graph`. The windows that threads bring meanwhile make up the next batch."""

    def __init__(self, file: Path, provider: str, *, late_traits: bool = False) -> None:
        """With `late_traits`, the pieces' traits enter between two layers, and are a second input to them."""
        embeddings, layers, heads = split_tagger(file, late_traits=late_traits)
        self._layers = Graph(_batched(layers).SerializeToString(), provider=provider)
        if self._layers.provider != provider:
            raise AnaphoraError("CUDA did not start: check the GPU, its driver and cuDNN, or use device cpu")
        self._embeddings, self._heads = (
            Graph(embeddings.SerializeToString()),
            Graph(heads.SerializeToString()),
        )
        self._waiting: deque[tuple[States, Future[States]]] = deque()
        self._busy = Lock()

    def __call__(self, pieces: NDArray[Any], traits: NDArray[Any], edges: NDArray[Any]) -> list[NDArray[Any]]:
        answer: Future[States] = Future()
        inputs = [vectors.reshape(len(pieces), -1) for vectors in self._embeddings(pieces, traits)]
        self._waiting.append((np.stack(inputs), answer))
        with self._busy:
            while not answer.done():
                self._run_batch()
        return self._heads(answer.result()[None], edges)

    def encode(self, windows: list[States]) -> list[States]:
        """Each window's states after the last layer, from its inputs to them: [inputs, pieces, width]."""
        lengths = np.array([window.shape[1] for window in windows], np.int32)
        padded = [
            np.pad(window, ((0, 0), (0, lengths.max() - window.shape[1]), (0, 0))) for window in windows
        ]
        [states] = self._layers(*np.stack(padded, 1), lengths)
        return [window[:length] for window, length in zip(states, lengths, strict=True)]

    def _run_batch(self) -> None:
        windows, answers = zip(
            *(self._waiting.popleft() for _ in range(min(BATCH, len(self._waiting)))), strict=True
        )
        try:
            for answer, states in zip(answers, self.encode(list(windows)), strict=True):
                answer.set_result(states)
        except BaseException as error:  # or the other threads would wait for ever
            for answer in answers:
                if not answer.done():
                    answer.set_exception(error)
            raise


def split_tagger(file: Path, *, late_traits: bool = False) -> tuple[onnx.ModelProto, ...]:
    """The tagger, cut at its first and last layer norm."""
    with TemporaryDirectory() as folder:
        optimise(onnx.load(file).SerializeToString(), Path(folder, file.name))
        model = onnx.load(Path(folder, file.name))
    graph = model.graph
    first, *_, last = (node.output[0] for node in graph.node if node.op_type == "LayerNormalization")
    del graph.value_info[:]
    graph.value_info.extend(
        make_tensor_value_info(name, onnx.TensorProto.FLOAT, ["windows", "pieces", "width"])
        for name in (first, last)
    )
    entries = [first]
    if late_traits:
        summed = next(node.output[0] for node in graph.node if node.op_type == "ReduceSum")
        entries.append(next(node.output[0] for node in graph.node if summed in node.input))  # as a batch
        graph.value_info.append(make_tensor_value_info(entries[-1], onnx.TensorProto.FLOAT, None))
    part = Extractor(model).extract_model
    outputs = [output.name for output in graph.output]
    return part(["pieces", "traits"], entries), part(entries, [last]), part([last, "edges"], outputs)


def _batched(layers: onnx.ModelProto) -> onnx.ModelProto:
    """The same layers with float weights, and with attention that ignores each window's padding."""
    graph = layers.graph
    weights = float_weights(graph)
    nodes = []
    for node in graph.node:
        if node.op_type == "DynamicQuantizeMatMul":
            states, quantised, _, _, bias = node.input
            matrix = quantised.removesuffix(QUANTISED)
            nodes += [
                make_node("MatMul", [states, matrix], [f"{matrix}_product"]),
                make_node("Add", [f"{matrix}_product", bias], node.output),
            ]
        else:
            if node.op_type == "MultiHeadAttention":
                node.input.extend(["", "lengths"])
            nodes.append(node)
    used = {name for node in nodes for name in node.input}
    batched = onnx.helper.make_graph(
        nodes,
        "layers",
        [*graph.input, make_tensor_value_info("lengths", onnx.TensorProto.INT32, ["windows"])],
        graph.output,
        [from_array(weight, name) for name, weight in weights.items() if name in used],
    )
    return onnx.helper.make_model(batched, opset_imports=layers.opset_import, ir_version=layers.ir_version)

"""One graph in ONNX Runtime."""

import os
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

CPU, CUDA = "CPUExecutionProvider", "CUDAExecutionProvider"


class Graph:
    """One stage of the network. On a CPU it runs on the calling thread alone, and on one window at a time.

    Activations are quantised over the whole input, so batch-mates or padding would change a result.
    """

    def __init__(self, source: Path | bytes, *, optimised: bool = False, provider: str = CPU) -> None:
        level = "ORT_DISABLE_ALL" if optimised else "ORT_ENABLE_ALL"
        self._session = _session(source, level, provider)
        self._inputs = [node.name for node in self._session.get_inputs()]
        self.provider: str = self._session.get_providers()[0]  # one that cannot start gives way to the CPU

    def __call__(self, *inputs: NDArray[Any]) -> list[NDArray[Any]]:
        outputs: list[NDArray[Any]] = self._session.run(None, dict(zip(self._inputs, inputs, strict=True)))
        return outputs


def providers() -> list[str]:
    return list(_runtime().get_available_providers())


def optimise(source: Path | bytes, target: Path) -> None:
    """Write a graph with its operators fused, in ways that suit every processor."""
    _session(source, "ORT_ENABLE_EXTENDED", CPU, target)


def _session(source: Path | bytes, level: str, provider: str, target: Path | None = None) -> Any:
    onnxruntime = _runtime()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # no two inputs have the same shape
    options.log_severity_level = 3
    options.graph_optimization_level = getattr(onnxruntime.GraphOptimizationLevel, level)
    options.optimized_model_filepath = str(target or "")
    # On a CPU this fused operator is four times slower than its two parts.
    slow = ["SkipLayerNormFusion"] if provider == CPU else []
    if provider == CUDA:
        with redirect_stdout(sys.stderr):  # it prints what it cannot find, and results may be going there
            onnxruntime.preload_dlls()  # CUDA and cuDNN, where pip installed them
    # Its fallback would go on with the CPU after a GPU's failure, and say so on standard output.
    return onnxruntime.InferenceSession(
        source, options, providers=[provider], disabled_optimizers=slow, enable_fallback=False
    )


def _runtime() -> Any:
    """ONNX Runtime is slow to import, so that waits until a graph is opened."""
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # read at import; the API's switch comes too late
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # in case another library imported it first
    return onnxruntime

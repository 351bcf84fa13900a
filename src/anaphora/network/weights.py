"""The weights that a graph holds, as floats again."""

from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx.numpy_helper import to_array

QUANTISED = "_quantized"  # what the quantiser adds to a matrix's name


def float_weights(graph: onnx.GraphProto) -> dict[str, NDArray[Any]]:
    """By name. An int8 matrix comes under the name that it had as a float one."""
    weights = {tensor.name: to_array(tensor) for tensor in graph.initializer}
    for name in [name.removesuffix(QUANTISED) for name in weights if name.endswith(QUANTISED)]:
        matrix, zero, scale = (weights.pop(name + part) for part in (QUANTISED, "_zero_point", "_scale"))
        weights[name] = (matrix.astype(np.float32) - zero) * scale
    return weights

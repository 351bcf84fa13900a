"""Products with a matrix that does not learn, in int8, which takes a CPU half the time."""

from typing import Any

import torch
from torch import Tensor

_CAPABILITIES = torch.cpu.get_capabilities()
BFLOAT16 = bool(_CAPABILITIES.get("avx512_bf16"))  # elsewhere it is emulated, and slow
INT8 = bool(_CAPABILITIES.get("avx2"))
FLOAT = torch.bfloat16 if BFLOAT16 else torch.float32  # of what is multiplied, and of the products
LARGEST = 127 if _CAPABILITIES.get("avx512_vnni") else 63  # weight. Without VNNI, larger ones saturate sums.


class Int8Matrix:
    """Each of its rows has a scale, and so has each row of what it multiplies."""

    def __init__(self, weight: Tensor) -> None:
        self._scales = weight.abs().amax(1).clamp(min=1e-12) / LARGEST
        self._zeros = torch.zeros(len(weight), dtype=torch.long)
        rounded = (weight / self._scales[:, None]).round().to(torch.int8).contiguous()
        self._packed = torch.ops.onednn.qlinear_prepack(rounded, None)

    def __call__(self, rows: Tensor) -> Tensor:
        """[rows, inputs] gives [rows, outputs], both in `FLOAT`."""
        factors = 126 / rows.abs().amax(1, keepdim=True).clamp(min=1e-20)
        unsigned = (rows * factors).round_().to(torch.int8).view(torch.uint8).bitwise_xor_(128)
        products: Tensor = torch.ops.onednn.qlinear_pointwise(
            unsigned,
            1.0,
            128,
            self._packed,
            self._scales,
            self._zeros,
            None,
            1.0,
            0,
            rows.dtype,
            "none",
            [],
            "",
        )
        return products.div_(factors)

    def __deepcopy__(self, _: object) -> "Int8Matrix":
        return self  # it never changes, and a packed matrix cannot be copied


class Int8Product(torch.autograd.Function):
    """Gradients go back through the `transposed` matrix."""

    @staticmethod
    def forward(context: Any, rows: Tensor, matrix: Int8Matrix, transposed: Int8Matrix | None) -> Tensor:
        context.transposed = transposed
        return matrix(rows)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None, None]:
        return context.transposed(gradients[0]), None, None

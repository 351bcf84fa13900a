"""Low-rank adapters (Hu et al. 2022): a frozen matrix, plus the product of two thin ones that learn."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from anaphora.training.model.frozen import FLOAT, INT8, Int8Matrix, Int8Product

LEAST_WIDTH = 256  # of a matrix that int8 is worth its rounding for


class Smoothed(nn.Linear):
    """A linear layer whose input is scaled first, channel by channel."""

    smoothing: Tensor

    def forward(self, input: Tensor) -> Tensor:
        return super().forward(input * self.smoothing)


class Adapted(nn.Module):
    """Stands in for a linear layer. With rank 0 it is only frozen.

    A few of RoBERTa's channels dwarf the others, which int8 would then round away. So the first input
    sets `smoothing`, which shrinks those channels, and the matrix grows to match (Xiao et al. 2023).
    """

    smoothing: Tensor | None

    def __init__(self, linear: nn.Linear, rank: int) -> None:
        super().__init__()
        self.linear = linear.requires_grad_(False)
        self.in_features, self.rank = linear.in_features, rank
        self.register_buffer("smoothing", None, persistent=False)
        bound = linear.in_features**-0.5
        self.down = nn.Parameter(torch.empty(rank, linear.in_features).uniform_(-bound, bound), bool(rank))
        self.up = nn.Parameter(torch.zeros(linear.out_features, rank), bool(rank))
        self._int8: tuple[Int8Matrix, Int8Matrix | None] | None = None

    def forward(self, states: Tensor) -> Tensor:
        rows = states.flatten(0, -2)
        if self.smoothing is None:
            self.smoothing = self._prepare(rows.detach().float())
        if self._int8:
            rows = rows.to(FLOAT)
            product = Int8Product.apply(rows * self.smoothing.to(FLOAT), *self._int8)  # type: ignore[no-untyped-call]
            outputs: Tensor = product.add_(self.linear.bias.to(FLOAT))
        else:
            outputs = self.linear(rows)
        if self.rank:
            outputs.addmm_(functional.linear(rows, self.down), self.up.T.to(outputs.dtype))
        return outputs.view(*states.shape[:-1], -1)

    @torch.no_grad()
    def merged(self) -> Smoothed:
        """One layer that does the same. Adapters ship in float16, so they are rounded to that first."""
        smoothing = torch.ones(self.in_features) if self.smoothing is None else self.smoothing
        layer = Smoothed(self.in_features, self.linear.out_features, device="meta")
        weight = self.linear.weight + self.up.half().float() @ self.down.half().float()
        layer.weight, layer.bias = nn.Parameter(weight / smoothing), self.linear.bias
        layer.register_buffer("smoothing", smoothing)
        return layer

    def _prepare(self, rows: Tensor) -> Tensor:
        """The smoothing for inputs like these, in values that bfloat16 holds exactly."""
        peaks = rows.abs().amax(0).clamp(min=1e-6)
        smoothing = (peaks.median() / peaks).clamp(max=1).sqrt().bfloat16().float()
        if INT8 and rows.is_cpu and self.in_features >= LEAST_WIDTH:
            weight = self.linear.weight / smoothing
            self._int8 = Int8Matrix(weight), Int8Matrix(weight.T) if self.rank else None
        return smoothing

"""Low-rank adapters (Hu et al. 2022): a frozen matrix, plus the product of two thin ones that learn."""

import torch
from torch import Tensor, nn
from torch.nn import functional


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

    def forward(self, states: Tensor) -> Tensor:
        if self.smoothing is None:
            peaks = states.detach().float().flatten(0, -2).abs().amax(0).clamp(min=1e-6)
            self.smoothing = (peaks.median() / peaks).clamp(max=1).sqrt()
        outputs: Tensor = self.linear(states)
        if self.rank:
            return outputs + functional.linear(functional.linear(states, self.down), self.up)
        return outputs

    @torch.no_grad()
    def merged(self) -> Smoothed:
        """One layer that does the same. Adapters ship in float16, so they are rounded to that first."""
        smoothing = torch.ones(self.in_features) if self.smoothing is None else self.smoothing
        layer = Smoothed(self.in_features, self.linear.out_features, device="meta")
        weight = self.linear.weight + self.up.half().float() @ self.down.half().float()
        layer.weight, layer.bias = nn.Parameter(weight / smoothing), self.linear.bias
        layer.register_buffer("smoothing", smoothing)
        return layer

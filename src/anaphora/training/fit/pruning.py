"""Thin the encoder: take out the attention heads and neurons that do least for the time that they take.

This is the Optimal Brain Surgeon (Hassibi and Stork, 1993), with the loss's curvature factored for each
matrix as in K-FAC (Martens and Grosse, 2015). The weights that stay move to make up for those that go.
"""

from collections.abc import Iterable

import torch
from torch import Tensor, nn
from torch.nn import functional

from anaphora.training.data.batches import Batch
from anaphora.training.fit.losses import batch_losses
from anaphora.training.model.encoder import Layer
from anaphora.training.model.network import Model

NEURONS = 64  # go together, since int8 kernels like round sizes
HEAD_TIME = 2.5  # what a head takes on a CPU, where that many neurons take 1
DAMPING = 1e-3


class Outlet:
    """The matrix that a layer's heads, or its neurons, write through. Each of those owns some columns."""

    def __init__(self, linear: nn.Linear, head_size: int | None = None) -> None:
        self.linear, self.head_size = linear, head_size
        self.time = HEAD_TIME if head_size else 1.0
        self.kept = torch.arange(linear.in_features, device=linear.weight.device)
        # The bias is a last column, whose input is always 1.
        self.weights = torch.cat([linear.weight, linear.bias[:, None]], 1).detach().double()
        self.inputs = linear.weight.new_zeros(linear.in_features + 1, linear.in_features + 1)
        self.gradients = linear.weight.new_zeros(linear.out_features, linear.out_features)
        self._hook = linear.register_forward_hook(self._watch)

    def _watch(self, _: nn.Module, inputs: tuple[Tensor], output: Tensor) -> None:
        rows = functional.pad(inputs[0].detach().flatten(0, 1).float(), (0, 1), value=1)
        self.inputs.addmm_(rows.T, rows)
        output.register_hook(self._watch_gradient)

    def _watch_gradient(self, gradient: Tensor) -> None:
        rows = gradient.flatten(0, 1).float()
        self.gradients.addmm_(rows.T, rows)

    def stop_watching(self) -> None:
        self._hook.remove()
        self.inputs.diagonal().add_(DAMPING * self.inputs.diagonal()[:-1].mean())
        self.inverse = torch.linalg.inv(self.inputs.double())
        self._choose()

    def _choose(self) -> None:
        """Find the columns to go next, and the loss that this would add for each unit of time saved."""
        harms = self.weights.T @ self.gradients.double() @ self.weights
        if self.head_size:
            groups = self.kept.split(self.head_size)
        else:
            alone = (harms.diagonal() / self.inverse.diagonal())[self.kept]
            groups = (self.kept[alone.argsort()[:NEURONS]],)
        costs = [
            torch.linalg.solve(self.inverse[group][:, group], harms[group][:, group]).trace()
            for group in groups
        ]
        cost, best = torch.stack(costs).min(0)
        self.next = groups[best]
        self.cost = cost.item() / self.time if len(self.next) < len(self.kept) else torch.inf

    def cut(self) -> None:
        shift = torch.linalg.solve(self.inverse[self.next][:, self.next], self.inverse[self.next])
        self.weights -= self.weights[:, self.next] @ shift
        self.inverse -= self.inverse[:, self.next] @ shift
        self.kept = self.kept[~torch.isin(self.kept, self.next)]
        self._choose()

    def time_left(self) -> float:
        return self.time * len(self.kept) / (self.head_size or NEURONS)

    def write(self) -> None:
        self.linear.weight = nn.Parameter(self.weights[:, :-1].float())
        self.linear.bias = nn.Parameter(self.weights[:, -1].float())


def prune(model: Model, batches: Iterable[Batch], share: float) -> None:
    """Leave heads and neurons that take `share` of their present time. `batches` show what each is worth."""
    layers = [layer for layer in model.encoder.layers if isinstance(layer, Layer)]
    pairs = [(Outlet(layer.merge, layer.head_size), Outlet(layer.contract)) for layer in layers]
    outlets = [outlet for pair in pairs for outlet in pair]
    model.eval()
    for batch in batches:
        batch_losses(model, batch).total().backward()
        model.zero_grad()
    for outlet in outlets:
        outlet.stop_watching()

    allowed = share * sum(outlet.time_left() for outlet in outlets)
    while sum(outlet.time_left() for outlet in outlets) > allowed:
        cheapest = min(outlets, key=lambda outlet: outlet.cost)
        if cheapest.cost == torch.inf:
            break
        cheapest.cut()
    for layer, (heads, neurons) in zip(layers, pairs, strict=True):
        heads.write()
        neurons.write()
        layer.narrow(heads.kept, neurons.kept)

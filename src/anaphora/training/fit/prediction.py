"""Run the network over a batch. The heads are written for one window, and are mapped over its rows."""

from collections.abc import Callable, Iterable
from typing import Any

import torch
from numpy.typing import NDArray
from torch import Tensor

from anaphora.network.features import Fact
from anaphora.training.data.rows import Anchors, Rows
from anaphora.training.model.frozen import BFLOAT16
from anaphora.training.model.network import Model


class Prediction:
    """The tagger's scores, with a row for each word. `arcs` chooses among the columns of the word's row."""

    def __init__(self, model: Model, rows: Rows) -> None:
        self.model, self.device = model, model.encoder.positions.device
        pieces, traits, positions, piece_windows, edges, self.windows, *places = self.tensors(rows)
        self.rows, self.columns = places
        has_bfloat16 = torch.cuda.is_bf16_supported(False) if self.device.type == "cuda" else BFLOAT16
        with torch.autocast(self.device.type, torch.bfloat16, enabled=has_bfloat16):
            states = model.encoder.read_rows(pieces, traits, positions, piece_windows, edges)
        self.states = model.dropout(states.float())  # [rows, columns, width]
        self.tags, self.opens, self.arcs, self.anchors = map(
            self.by_word, torch.vmap(model.tagger)(self.states)
        )

    def tensor(self, array: NDArray[Any]) -> Tensor:
        return torch.from_numpy(array).to(self.device, non_blocking=True)

    def tensors(self, arrays: Iterable[Any]) -> list[Tensor]:
        return list(map(self.tensor, arrays))

    def by_word(self, in_rows: Tensor) -> Tensor:
        return _picker(self.rows, self.columns)(in_rows)

    def in_rows(self, by_word: Tensor) -> Tensor:
        return torch.zeros_like(self.windows).index_put_((self.rows, self.columns), by_word)

    def deprels(self, heads: Tensor) -> Tensor:
        """Scores [words, deprels], given the column of each word's head."""
        return self.by_word(torch.vmap(self.model.labeller)(self.states, self.in_rows(heads)))

    def mentions(self, anchors: Anchors) -> tuple[Tensor, ...]:
        """For each mention: scores for the columns of its bounds and for its type, and its vector."""
        columns, schemes, rows, seats = self.tensors(anchors)
        is_elsewhere = self.windows.gather(1, columns)[:, :, None] != self.windows[:, None]
        outputs = torch.vmap(self.model.mentions)(self.states, columns, schemes, is_elsewhere)
        return tuple(map(_picker(rows, seats), outputs))

    def links(self, vectors: Tensor, facts: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The linker's outputs for the mentions of several passages, each of which ranks its own from 0."""
        passages = (facts[:, Fact.RANK] == 0).cumsum(0)
        outputs: tuple[Tensor, Tensor, Tensor] = self.model.linker(
            vectors, facts, vectors, facts, passages[:, None] == passages
        )
        return outputs


def _picker(rows: Tensor, columns: Tensor) -> Callable[[Tensor], Tensor]:
    """Like `table[rows, columns]`, whose gradient is far slower."""
    return lambda table: table.flatten(0, 1).index_select(0, rows * table.shape[1] + columns)

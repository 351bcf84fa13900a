"""The linker's probabilities for one document, a block of mentions at a time."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from anaphora.network.candidates import RECENT, Candidates
from anaphora.network.sessions import Network
from anaphora.parallel import ordered_map

BLOCK = 192  # mentions scored in one call
TOGETHER = 1 + RECENT // BLOCK  # blocks that need not wait for each other: all their mentions are recent


class BlockScores(NamedTuple):
    """Each mention's shortlist, and their probabilities with that of "no antecedent" last."""

    block: range
    shortlists: NDArray[np.int32]
    chances: NDArray[np.float32]


class Scorer:
    """It remembers its answers, so that an explanation does not run the network again."""

    def __init__(
        self, network: Network, vectors: NDArray[np.float32], facts: NDArray[np.int32], workers: int
    ) -> None:
        self._network, self._vectors, self.facts, self._workers = network, vectors, facts, workers
        self._scores: list[BlockScores] | None = None

    def scores(self, candidates: Candidates) -> Iterator[BlockScores]:
        """Add each block's mentions to the `candidates` before asking for the next."""
        if self._scores is not None:
            yield from self._scores
            return
        count, found = len(self.facts), []
        blocks = [range(start, min(start + BLOCK, count)) for start in range(0, count, BLOCK)]
        for first in range(0, len(blocks), TOGETHER):
            asked = [(block, candidates.of(block)) for block in blocks[first : first + TOGETHER]]
            for scores in ordered_map(self._score, asked, min(self._workers, len(asked))):
                found.append(scores)
                yield scores
        self._scores = found
        self._vectors = self._vectors[:0].copy()  # they are most of the memory that a result holds

    def _score(self, asked: tuple[range, NDArray[np.int64]]) -> BlockScores:
        block, columns = asked
        rows = slice(block.start, block.stop)
        shortlists, scores = self._network.linker(
            self._vectors[rows], self.facts[rows], self._vectors[columns], self.facts[columns]
        )
        scores = np.concatenate([scores, np.zeros((len(block), 1), np.float32)], 1)
        weights = np.exp(scores - scores.max(1, keepdims=True))
        return BlockScores(
            block, columns[shortlists].astype(np.int32), weights / weights.sum(1, keepdims=True)
        )

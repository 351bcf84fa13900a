"""The linker's probabilities for one document, a block of mentions at a time."""

import numpy as np
from numpy.typing import NDArray

from anaphora.network.candidates import Candidates
from anaphora.network.sessions import Network

BLOCK = 192  # mentions scored in one call

Scores = tuple[NDArray[np.int32], NDArray[np.float32]]


class Scorer:
    """It remembers its answers, so that an explanation does not run the network again."""

    def __init__(self, network: Network, vectors: NDArray[np.float32], facts: NDArray[np.int32]) -> None:
        self._network, self._vectors, self.facts = network, vectors, facts
        self._scores: dict[int, Scores] = {}

    def blocks(self) -> list[range]:
        count = len(self.facts)
        return [range(start, min(start + BLOCK, count)) for start in range(0, count, BLOCK)]

    def score(self, block: range, candidates: Candidates) -> Scores:
        """Each mention's shortlist, and their probabilities with that of "no antecedent" last."""
        if block.start not in self._scores:
            rows, columns = slice(block.start, block.stop), candidates.of(block)
            shortlists, scores = self._network.linker(
                self._vectors[rows], self.facts[rows], self._vectors[columns], self.facts[columns]
            )
            scores = np.concatenate([scores, np.zeros((len(block), 1), np.float32)], 1)
            weights = np.exp(scores - scores.max(1, keepdims=True))
            self._scores[block.start] = (
                columns[shortlists].astype(np.int32),
                weights / weights.sum(1, keepdims=True),
            )
            if block.stop == len(self.facts):  # the vectors are most of the memory that a result holds
                self._vectors = self._vectors[:0].copy()
        return self._scores[block.start]

"""The linker's probabilities for one document, a block of mentions at a time."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from anaphora.network.candidates import RECENT, Candidates
from anaphora.network.sessions import Network
from anaphora.parallel import ordered_map

BLOCK = 192  # mentions scored in one call
TOGETHER = 1 + RECENT // BLOCK  # blocks that need not wait for each other: all their mentions are recent


class Encoded(NamedTuple):
    """A network, with its vector for each mention."""

    network: Network
    vectors: NDArray[np.float32]


class BlockScores(NamedTuple):
    """Each mention's shortlist, and their probabilities with that of "no antecedent" last.

    With two networks these are the mean of theirs, and `first` holds the first one's, in the same places.
    """

    block: range
    shortlists: NDArray[np.int32]
    chances: NDArray[np.float32]
    first: NDArray[np.float32] | None = None


class Scorer:
    """It remembers its answers, so that an explanation does not run a network again."""

    def __init__(self, networks: Sequence[Encoded], facts: NDArray[np.int32], workers: int) -> None:
        self._networks, self.facts, self._workers = networks, facts, workers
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
        self._networks = ()  # their vectors are most of the memory that a result holds

    def _score(self, asked: tuple[range, NDArray[np.int64]]) -> BlockScores:
        opinions = [self._opinion(encoded, *asked) for encoded in self._networks]
        return opinions[0] if len(opinions) == 1 else _mean(*opinions)

    def _opinion(self, encoded: Encoded, block: range, columns: NDArray[np.int64]) -> BlockScores:
        rows = slice(block.start, block.stop)
        shortlists, scores = encoded.network.linker(
            encoded.vectors[rows], self.facts[rows], encoded.vectors[columns], self.facts[columns]
        )
        scores = np.concatenate([scores, np.zeros((len(block), 1), np.float32)], 1)
        weights = np.exp(scores - scores.max(1, keepdims=True))
        return BlockScores(
            block, columns[shortlists].astype(np.int32), weights / weights.sum(1, keepdims=True)
        )


def _mean(first: BlockScores, second: BlockScores) -> BlockScores:
    """The two shortlists stand side by side. A mention that is on both counts in each for that network."""
    blank = np.zeros(first.shortlists.shape, np.float32)
    of_first = np.hstack([first.chances[:, :-1], blank, first.chances[:, -1:]])
    of_second = np.hstack([blank, second.chances])
    return BlockScores(
        first.block, np.hstack([first.shortlists, second.shortlists]), (of_first + of_second) / 2, of_first
    )

"""From the mention head's scores to mentions, in the same way in training and in use."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from anaphora.text.runs import runs_of

CANDIDATE = -0.8  # the anchor score from which a word may be linked. It takes 0 to stand as a singleton.
COORDINATION = -4.0  # the same for *and*, since corpora mark a coordination only where it is referred to


class Extent(NamedTuple):
    """A mention as word indices. The network knows a mention by its anchor, which no other shares."""

    anchor: int
    start: int
    end: int


def candidate_anchors(scores: NDArray[np.float32], is_conjunction: NDArray[np.bool_]) -> NDArray[np.int64]:
    """The words that score high enough to be offered to the linker."""
    return (scores > np.where(is_conjunction, COORDINATION, CANDIDATE)).nonzero()[0]


def best_extents(
    anchors: NDArray[np.int64],
    starts: NDArray[np.float32],
    ends: NDArray[np.float32],
    sentences: NDArray[np.int64],
    offset: int,
) -> list[Extent]:
    """Each anchor's best first and last word within its sentence.

    `starts` and `ends` are scores [anchors, words], and `sentences` numbers each word's sentence from 1.
    Indices come in counted from the start of a window, and go out with its `offset` added.
    """
    runs = runs_of(sentences)
    extents = []
    for row, (anchor, number) in enumerate(zip(anchors.tolist(), sentences[anchors].tolist(), strict=True)):
        sentence = runs[number - 1]
        first = sentence.start + int(starts[row, sentence.start : anchor + 1].argmax())
        last = anchor + int(ends[row, anchor : sentence.stop].argmax())
        extents.append(Extent(offset + anchor, offset + first, offset + last + 1))
    return extents

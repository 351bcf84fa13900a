"""A guided network links the mentions that the default one finds, and both score their antecedents.

The small network has learned trees and mentions from far more text than the large one, for a
fifteenth of its time. Their errors in linking differ, so together they beat either.
"""

import numpy as np
from numpy.typing import NDArray

from anaphora.core.progress import Progress
from anaphora.core.schemes import Scheme
from anaphora.network.reader import WINDOW_PIECES, Reading
from anaphora.network.sessions import Network
from anaphora.parallel import ordered_map


def mention_vectors(
    network: Network, reading: Reading, scheme: Scheme, workers: int, progress: Progress | None
) -> NDArray[np.float32]:
    """A network's vectors for the mentions of another's reading. Windows without any are not read."""
    pieces = network.vocabulary.pieces(reading.words)
    opens_sentence = np.zeros(len(reading.words), np.int8)
    opens_sentence[[sentence.tokens.start for sentence in reading.document.sentences]] = 1
    windows = list(pieces.cut(opens_sentence, WINDOW_PIECES))
    anchors = np.array([found.extent.anchor for found in reading.mentions], np.int64)
    scheme_id = np.array([network.labels.schemes.index(scheme)])

    def read(window: range) -> list[NDArray[np.float32]]:
        first, stop = anchors.searchsorted([window.start, window.stop])
        if first == stop:
            return []
        states, *_ = network.tagger(*pieces.window(window))
        *_, vectors = network.mentions(states, anchors[first:stop] - window.start, scheme_id)
        return [vectors]

    parts = []
    for window, vectors in zip(windows, ordered_map(read, windows, min(workers, len(windows))), strict=True):
        parts += vectors
        if progress:
            progress(len(window) / len(reading.words))
    return np.concatenate(parts) if parts else np.zeros((0, 0), np.float32)

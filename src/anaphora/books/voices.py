"""How like a character's known speeches a quotation sounds, by the words that a book gives each of them."""

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]


def likeness(
    words: Ints, turns: Ints, owners: Ints, candidates: Ints, smoothing: float
) -> NDArray[np.float64]:
    """For each word and candidate, the log of how much likelier they are to say it than anyone is.

    `words` are numbered by spelling. Each has its turn, its speaker or -1, and a row of `candidates`.
    A word's own turn is left out of the counts, so that a tag does not vouch for itself.
    """
    if not len(words):
        return np.zeros(candidates.shape)
    size, is_known = words.max() + 1, owners >= 0
    usual = (np.bincount(words)[words] / len(words))[:, None]
    is_own = (candidates == owners[:, None]) & is_known[:, None]
    in_turn = turns * size + words
    said = _counts((owners * size + words)[is_known], candidates * size + words[:, None])
    said -= is_own * _counts(in_turn, in_turn)[:, None]
    total = _counts(owners[is_known], candidates) - is_own * _counts(turns, turns)[:, None]
    return np.asarray(np.log((said + smoothing * usual) / ((total + smoothing) * usual)))


def _counts(among: Ints, wanted: Ints) -> Ints:
    ordered = np.sort(among)
    return ordered.searchsorted(wanted, "right") - ordered.searchsorted(wanted)

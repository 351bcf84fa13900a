"""Coreference metrics. Each reduces a document to four counts, which add up over a corpus."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from math import comb
from statistics import fmean
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from anaphora.evaluation.assignment import Pair, best_pairs
from anaphora.evaluation.confusion import Score, ratio

Fractions = tuple[float, float, float, float]  # precision's numerator and denominator, then recall's
BlancRule = Literal["conll", "corefud"]


class Overlap(NamedTuple):
    """All that the metrics need: the size of each entity, and how many mentions each pair shares.

    Below, `k` and `r` index the key's entities and the response's, and `n` is the count that they share.
    """

    key: Sequence[int]
    response: Sequence[int]
    shared: Counter[Pair]

    def swapped(self) -> "Overlap":
        return Overlap(self.response, self.key, Counter({(r, k): n for (k, r), n in self.shared.items()}))


def _both_ways(recall: Callable[[Overlap], tuple[float, float]]) -> Callable[[Overlap], Fractions]:
    """A metric whose precision is its recall with the sides swapped."""
    return lambda overlap: (*recall(overlap.swapped()), *recall(overlap))


@_both_ways
def mentions(overlap: Overlap) -> tuple[float, float]:
    return overlap.shared.total(), sum(overlap.key)


@_both_ways
def muc(overlap: Overlap) -> tuple[float, float]:
    """Vilain et al. (1995). An entity keeps one link fewer than the mentions in each of its pieces."""
    return sum(n - 1 for n in overlap.shared.values()), sum(size - 1 for size in overlap.key)


@_both_ways
def b_cubed(overlap: Overlap) -> tuple[float, float]:
    """Bagga & Baldwin (1998)."""
    return sum(n * n / overlap.key[k] for (k, _), n in overlap.shared.items()), sum(overlap.key)


def ceaf_m(overlap: Overlap) -> Fractions:
    """Luo (2005), counting mentions."""
    total = sum(overlap.shared[pair] for pair in best_pairs(overlap.shared))
    return total, sum(overlap.response), total, sum(overlap.key)


def ceaf_e(overlap: Overlap) -> Fractions:
    """Luo (2005), counting entities."""
    likeness = {
        (k, r): 2 * n / (overlap.key[k] + overlap.response[r]) for (k, r), n in overlap.shared.items()
    }
    total = sum(likeness[pair] for pair in best_pairs(likeness))
    return total, len(overlap.response), total, len(overlap.key)


@_both_ways
def lea(overlap: Overlap) -> tuple[float, float]:
    """Moosavi & Strube (2016). A singleton has one link, to itself."""
    resolved = 0.0
    for (k, r), n in overlap.shared.items():
        size = overlap.key[k]
        if size > 1:
            resolved += size * comb(n, 2) / comb(size, 2)
        elif overlap.response[r] == 1:
            resolved += 1
    return resolved, sum(overlap.key)


@_both_ways
def coreference_links(overlap: Overlap) -> tuple[float, float]:
    """One half of BLANC (Luo et al. 2014)."""
    return _pairs(overlap.shared.values()), _pairs(overlap.key)


@_both_ways
def non_coreference_links(overlap: Overlap) -> tuple[float, float]:
    """The other half: pairs of shared mentions, less those that either side puts together."""
    by_key: Counter[int] = Counter()
    by_response: Counter[int] = Counter()
    for (k, r), n in overlap.shared.items():
        by_key[k] += n
        by_response[r] += n
    together = _pairs(by_key.values()) + _pairs(by_response.values()) - _pairs(overlap.shared.values())
    return comb(by_key.total(), 2) - together, comb(sum(overlap.key), 2) - _pairs(overlap.key)


def _pairs(sizes: Iterable[int]) -> int:
    return sum(comb(size, 2) for size in sizes)


_COUNTED = {"muc": muc, "bcub": b_cubed, "ceafm": ceaf_m, "ceafe": ceaf_e, "lea": lea, "mentions": mentions}
TITLES = {
    "muc": "MUC",
    "bcub": "B-cubed",
    "ceafm": "CEAF-m",
    "ceafe": "CEAF-e",
    "blanc": "BLANC",
    "lea": "LEA",
    "conll": "CoNLL",
    "mentions": "Mentions",
}


def count(overlap: Overlap) -> NDArray[np.float64]:
    """One document's counts for every metric."""
    metrics = [*_COUNTED.values(), coreference_links, non_coreference_links]
    return np.array([metric(overlap) for metric in metrics], float)


def scores(counts: NDArray[np.float64], blanc: BlancRule = "conll") -> dict[str, Score]:
    """Every metric, from the counts of one document or their sum over many.

    BLANC leaves out a kind of link that the key lacks. By the `corefud` rule the response must lack it too.
    """
    *rows, coreferent, non_coreferent = counts.tolist()
    named = {name: _score(row) for name, row in zip(_COUNTED, rows, strict=True)}
    halves = []
    for row in (coreferent, non_coreferent):
        _, response_links, _, key_links = row
        if key_links or (blanc == "corefud" and response_links):
            halves.append(_score(row))
    named["blanc"] = _mean(halves)
    named["conll"] = _mean([named["muc"], named["bcub"], named["ceafe"]])
    return {name: named[name] for name in TITLES}


def _score(fractions: Sequence[float]) -> Score:
    precise, proposed, recalled, expected = fractions
    return Score.of(ratio(precise, proposed), ratio(recalled, expected))


def _mean(parts: Sequence[Score]) -> Score:
    return Score(*map(fmean, zip(*parts, strict=True))) if parts else Score(0.0, 0.0, 0.0)

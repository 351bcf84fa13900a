"""Intervals and tests for any figure that is a function of counts summed over documents."""

from collections.abc import Callable, Mapping

import numpy as np
from numpy.typing import NDArray

Counts = NDArray[np.float64]
Figures = Callable[[Counts], Mapping[str, float]]

SAMPLES = 1000
SEED = 0


def intervals(counts: Counts, figures: Figures) -> dict[str, tuple[float, float]]:
    """95% percentile bootstrap intervals. The rows of `counts`, one for each document, are resampled."""
    random = np.random.default_rng(SEED)
    samples = [figures(counts[random.integers(len(counts), size=len(counts))].sum(0)) for _ in range(SAMPLES)]
    # A sample that misses all documents of a genre has no figure for it.
    values = {name: [sample[name] for sample in samples if name in sample] for name in figures(counts.sum(0))}
    bounds = {name: np.percentile(own, [2.5, 97.5]) for name, own in values.items()}
    return {name: (float(low), float(high)) for name, (low, high) in bounds.items()}


def paired_test(one: Counts, other: Counts, figures: Figures) -> dict[str, float]:
    """Two-sided p-values by approximate randomisation: the two systems swap documents at random."""
    random = np.random.default_rng(SEED)
    first, second, difference = one.sum(0), other.sum(0), other - one

    def gaps(shift: Counts | float) -> dict[str, float]:
        own, theirs = figures(first + shift), figures(second - shift)
        return {name: abs(own[name] - theirs.get(name, 0)) for name in own}

    seen = gaps(0)
    samples = [gaps(difference[random.random(len(one)) < 0.5].sum(0)) for _ in range(SAMPLES)]
    return {
        name: (1 + sum(sample.get(name, 0) >= gap - 1e-12 for sample in samples)) / (1 + SAMPLES)
        for name, gap in seen.items()
    }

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
    samples = []
    for _ in range(SAMPLES):
        documents = random.integers(len(counts), size=len(counts))
        samples.append(figures(counts[documents].sum(0)))
    bounds = {}
    for name in figures(counts.sum(0)):
        # A sample that misses all documents of a genre has no figure for it.
        values = [sample[name] for sample in samples if name in sample]
        low, high = np.percentile(values, [2.5, 97.5])
        bounds[name] = float(low), float(high)
    return bounds


def paired_test(one: Counts, other: Counts, figures: Figures) -> dict[str, float]:
    """Two-sided p-values by approximate randomisation: the two systems swap documents at random."""
    random = np.random.default_rng(SEED)
    first, second, difference = one.sum(0), other.sum(0), other - one

    def gaps(shift: Counts | float) -> dict[str, float]:
        first_figures, second_figures = figures(first + shift), figures(second - shift)
        return {name: abs(value - second_figures.get(name, 0)) for name, value in first_figures.items()}

    samples = []
    for _ in range(SAMPLES):
        swapped = random.random(len(one)) < 0.5
        samples.append(gaps(difference[swapped].sum(0)))
    p_values = {}
    for name, observed in gaps(0).items():
        as_wide = sum(sample.get(name, 0) >= observed - 1e-12 for sample in samples)
        p_values[name] = (1 + as_wide) / (1 + SAMPLES)
    return p_values

"""Stretches of words that share a number, such as their sentence's or their quotation's."""

from itertools import pairwise, starmap

import numpy as np
from numpy.typing import NDArray


def runs_of(numbers: NDArray[np.integer]) -> list[range]:
    changes = (numbers[1:] != numbers[:-1]).nonzero()[0] + 1
    return list(starmap(range, pairwise([0, *changes.tolist(), len(numbers)]))) if len(numbers) else []

"""The best one-to-one pairing, where few of the possible pairs are worth anything."""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np

Pair = tuple[int, int]

DENSE_CELLS = 4_000_000


def best_pairs(weights: Mapping[Pair, float]) -> list[Pair]:
    """The pairs with the greatest total weight. Each group of connected pairs is solved by itself."""
    return [pair for group in _connected(weights) for pair in _solve(group)]


def _connected(weights: Mapping[Pair, float]) -> list[dict[Pair, float]]:
    """The groups of pairs that share rows or columns, by union and find."""
    leaders: dict[int, int] = {}  # rows as they are, columns complemented

    def leader(node: int) -> int:
        while leaders.setdefault(node, node) != node:
            leaders[node] = leaders[leaders[node]]
            node = leaders[node]
        return node

    for row, column in weights:
        leaders[leader(row)] = leader(~column)
    groups: defaultdict[int, dict[Pair, float]] = defaultdict(dict)
    for pair, weight in weights.items():
        groups[leader(pair[0])][pair] = weight
    return list(groups.values())


def _solve(weights: dict[Pair, float]) -> list[Pair]:
    if len({row for row, _ in weights}) == 1 or len({column for _, column in weights}) == 1:
        return [max(sorted(weights), key=weights.__getitem__)]
    rows, at_row = np.unique([row for row, _ in weights], return_inverse=True)
    columns, at_column = np.unique([column for _, column in weights], return_inverse=True)
    values = np.fromiter(weights.values(), float)
    # SciPy takes half a second to import, and many scores never need it.
    if len(rows) * len(columns) <= DENSE_CELLS:
        from scipy.optimize import linear_sum_assignment

        dense = np.zeros((len(rows), len(columns)))
        dense[at_row, at_column] = values
        chosen = linear_sum_assignment(dense, maximize=True)
    else:
        from scipy.sparse import coo_array, eye_array, hstack
        from scipy.sparse.csgraph import min_weight_full_bipartite_matching

        # Every row must be matched, so each gets a spare column. Whole numbers keep the solver from cycling.
        real = coo_array((1 + np.round(values * 1e9), (at_row, at_column)))
        chosen = min_weight_full_bipartite_matching(
            hstack([real, eye_array(len(rows))], "csr"), maximize=True
        )
    pairs = ((int(rows[i]), int(columns[j])) for i, j in zip(*chosen, strict=True) if j < len(columns))
    return [pair for pair in pairs if pair in weights]

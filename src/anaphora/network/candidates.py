"""A bounded set of candidate antecedents, so that a novel takes linear time."""

from collections import Counter
from heapq import nlargest

import numpy as np
from numpy.typing import NDArray

from anaphora.network.features import Fact

RECENT = 600  # mentions, all of which are candidates
CAST = 32  # the most mentioned entities stay candidates for good
NAMESAKES = 3  # entities remembered for each word of a name


class Candidates:
    """The recent mentions, the names of the main entities, and earlier names like the ones at hand."""

    def __init__(self, facts: NDArray[np.int32], is_name: list[bool]) -> None:
        keys = facts[:, [Fact.HEAD, Fact.CORE, Fact.TEXT]].tolist()
        self._keys = [set(row) - {0} if named else set() for row, named in zip(keys, is_name, strict=True)]
        self._namesakes: dict[int, dict[int, int]] = {}  # key, then entity, to its latest such mention
        self._sizes: Counter[int] = Counter()
        self._latest_name: dict[int, int] = {}
        self._cast: set[int] = set()

    def of(self, block: range) -> NDArray[np.int64]:
        """The candidates for a run of mentions, in order. They include the run itself."""
        self._cast = set(nlargest(CAST, sorted(self._cast), key=self._sizes.__getitem__))
        older = {self._latest_name[entity] for entity in self._cast}
        for key in set().union(*self._keys[block.start : block.stop]):
            older.update(self._namesakes.get(key, {}).values())
        recent = range(max(0, block.start - RECENT), block.stop)
        return np.array([*sorted(i for i in older if i < recent.start), *recent], np.int64)

    def add(self, mention: int, entity: int) -> None:
        self._sizes[entity] += 1
        for key in self._keys[mention]:
            self._latest_name[entity] = mention
            self._cast.add(entity)
            namesakes = self._namesakes.setdefault(key, {})
            namesakes[entity] = mention
            if len(namesakes) > NAMESAKES:
                del namesakes[
                    min((other for other in namesakes if other != entity), key=self._sizes.__getitem__)
                ]

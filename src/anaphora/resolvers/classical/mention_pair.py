"""Soon et al. (2001): link each mention to the nearest earlier one that a classifier accepts.

1. Shortlist the earlier mentions, nearest first (`shortlists.py`).
2. Describe each pair as the pronoun classifiers do, and by its strings, names and classes (`features.py`).
3. Add up the weights of those values, which gives the log-odds that the two corefer (`linear.py`).
4. Take the first candidate above the threshold. Without one, the mention starts an entity.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from anaphora.resolvers.classical.base import SentencesBack
from anaphora.resolvers.classical.features import PAIR_FEATURES, Shortlist
from anaphora.resolvers.classical.learned import LearnedResolver
from anaphora.resolvers.classical.shortlists import PAIR_WINDOW, pair_shortlists
from anaphora.resolvers.classical.state import State


@dataclass(kw_only=True, eq=False)
class MentionPair(LearnedResolver):
    name = "mention-pair"
    features = PAIR_FEATURES

    window: SentencesBack = PAIR_WINDOW
    threshold: float = 0.5

    def shortlists(self, state: State) -> Iterator[Shortlist]:
        return pair_shortlists(state, self.window)

    def choose(self, probabilities: NDArray[np.float64]) -> int | None:
        accepted = np.flatnonzero(probabilities > self.threshold)
        return int(accepted[0]) if len(accepted) else None

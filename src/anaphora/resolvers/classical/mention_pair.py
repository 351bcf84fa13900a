"""Soon et al. (2001): link each mention to the nearest earlier one that a classifier accepts."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from anaphora.resolvers.classical.base import Window
from anaphora.resolvers.classical.features import PAIR_FEATURES, Question
from anaphora.resolvers.classical.learned import LearnedResolver
from anaphora.resolvers.classical.questions import PAIR_WINDOW, pair_questions
from anaphora.resolvers.classical.state import State


@dataclass(kw_only=True, eq=False)
class MentionPair(LearnedResolver):
    name = "mention-pair"
    features = PAIR_FEATURES

    window: Window = PAIR_WINDOW
    threshold: float = 0.5

    def questions(self, state: State) -> Iterator[Question]:
        return pair_questions(state, self.window)

    def choose(self, probabilities: NDArray[np.float64]) -> int | None:
        accepted = np.flatnonzero(probabilities > self.threshold)
        return int(accepted[0]) if len(accepted) else None

"""Soon et al. (2001): link each mention to the nearest earlier one that a classifier accepts."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from anaphora.discourse import Discourse
from anaphora.learned.features import PAIR_FEATURES, Question
from anaphora.learned.questions import PAIR_WINDOW, pair_questions
from anaphora.resolvers.classical import Window
from anaphora.resolvers.learned import LearnedResolver


@dataclass(kw_only=True, eq=False)
class MentionPair(LearnedResolver):
    name = "mention-pair"
    features = PAIR_FEATURES

    window: Window = PAIR_WINDOW
    threshold: float = 0.5

    def questions(self, discourse: Discourse) -> Iterator[Question]:
        return pair_questions(discourse, self.window)

    def choose(self, probabilities: NDArray[np.float64]) -> int | None:
        accepted = np.flatnonzero(probabilities > self.threshold)
        return int(accepted[0]) if len(accepted) else None

"""Pronoun classifiers: score each of Hobbs's proposals, and take the likeliest."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from anaphora.resolvers.classical.base import Window
from anaphora.resolvers.classical.features import PRONOUN_FEATURES, Question
from anaphora.resolvers.classical.learned import LearnedResolver
from anaphora.resolvers.classical.questions import PRONOUN_WINDOW, pronoun_questions
from anaphora.resolvers.classical.state import State


@dataclass(kw_only=True, eq=False)
class Classifier(LearnedResolver):
    """Naive Bayes and the log-linear model differ only in how their weights are learned."""

    features = PRONOUN_FEATURES

    window: Window = PRONOUN_WINDOW

    def run(self, state: State) -> None:
        state.form_classes()
        super().run(state)

    def questions(self, state: State) -> Iterator[Question]:
        return pronoun_questions(state, self.window)

    def choose(self, probabilities: NDArray[np.float64]) -> int:
        return int(probabilities.argmax())  # of equals the first, which has the smaller Hobbs distance


class NaiveBayes(Classifier):
    name = "naive-bayes"


class LogLinear(Classifier):
    name = "log-linear"

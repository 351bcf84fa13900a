"""Pronoun classifiers: score each of Hobbs's proposals, and take the likeliest."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from anaphora.discourse import Discourse
from anaphora.learned.features import PRONOUN_FEATURES, Question
from anaphora.learned.questions import PRONOUN_WINDOW, pronoun_questions
from anaphora.resolvers.classical import Window
from anaphora.resolvers.learned import LearnedResolver


@dataclass(kw_only=True, eq=False)
class Classifier(LearnedResolver):
    """Naive Bayes and the log-linear model differ only in how their weights are learned."""

    features = PRONOUN_FEATURES

    window: Window = PRONOUN_WINDOW

    def run(self, discourse: Discourse) -> None:
        discourse.form_classes()
        super().run(discourse)

    def questions(self, discourse: Discourse) -> Iterator[Question]:
        return pronoun_questions(discourse, self.window)

    def choose(self, probabilities: NDArray[np.float64]) -> int:
        return int(probabilities.argmax())  # of equals the first, which has the smaller Hobbs distance


class NaiveBayes(Classifier):
    name = "naive-bayes"


class LogLinear(Classifier):
    name = "log-linear"

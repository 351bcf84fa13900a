"""Pronoun classifiers: score each of Hobbs's proposals, and take the likeliest.

1. Shortlist what Hobbs's walk proposes (`shortlists.py`).
2. Describe each candidate by agreement, distance, role and form (`features.py`).
3. Add up the weights of those values, which gives the log-odds that the two corefer (`linear.py`).
4. Take the likeliest candidate, however unlikely.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from anaphora.resolvers.classical.base import SentencesBack
from anaphora.resolvers.classical.features import PRONOUN_FEATURES, Shortlist
from anaphora.resolvers.classical.learned import Choice, LearnedResolver
from anaphora.resolvers.classical.shortlists import PRONOUN_WINDOW, pronoun_shortlists
from anaphora.resolvers.classical.state import State


@dataclass(kw_only=True, eq=False)
class Classifier(LearnedResolver):
    """Naive Bayes and the log-linear model differ only in how their weights are learned."""

    features = PRONOUN_FEATURES

    window: SentencesBack = PRONOUN_WINDOW

    def run(self, state: State) -> None:
        state.form_classes()
        super().run(state)

    def shortlists(self, state: State) -> Iterator[Shortlist]:
        return pronoun_shortlists(state, self.window)

    def choices(self, state: State) -> Iterator[Choice]:
        for scored in self.scored(state):  # of equals the first wins, which has the smaller Hobbs distance
            yield Choice(scored, int(scored.probabilities.argmax()) if scored.candidates else None, {})


class NaiveBayes(Classifier):
    name = "naive-bayes"


class LogLinear(Classifier):
    name = "log-linear"

"""What the learned resolvers share: scoring each anaphor's candidates with a linear model."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from anaphora.core.steps import Row
from anaphora.grammar.markable import Markable
from anaphora.network.folders import is_named
from anaphora.network.sessions import Network, open_network
from anaphora.resolvers.classical.base import ClassicalResolver
from anaphora.resolvers.classical.features import Codes, Describer, FeatureValues, Shortlist, Shortlisted
from anaphora.resolvers.classical.linear import LinearModel, read_coefficients
from anaphora.resolvers.classical.state import State

BATCH = 128  # anaphors scored at once
SHOWN = 3  # candidates whose features an explanation lists


class Scored(NamedTuple):
    """A shortlist, with a row of features and a probability for each candidate."""

    anaphor: Markable
    candidates: Sequence[Shortlisted]
    rows: Codes
    probabilities: NDArray[np.float64]


class Choice(NamedTuple):
    """Which of the candidates is the antecedent, and what kept any others from it, by their places."""

    scored: Scored
    best: int | None
    obstacles: Mapping[int, str]


@dataclass(kw_only=True, eq=False)
class LearnedResolver(ClassicalResolver):
    """Here `model` is a folder that `anaphora train` wrote for the same algorithm, or a network's name."""

    features: ClassVar[FeatureValues]

    def __post_init__(self) -> None:
        super().__post_init__()
        folder = None if is_named(self.model) else self.model
        self.linear = LinearModel(read_coefficients(self.name, folder), self.features)

    @abstractmethod
    def shortlists(self, state: State) -> Iterator[Shortlist]:
        """Each anaphor in order, with its candidates."""

    @abstractmethod
    def choices(self, state: State) -> Iterator[Choice]:
        """One for each of `scored`. Each is carried out before the next is asked for."""

    def run(self, state: State) -> None:
        pending = self.choices(state)
        choice = next(pending, None)
        for markable in state.markables:
            if choice and choice.scored.anaphor is markable:
                self._decide(state, choice)
                choice = next(pending, None)
            else:
                self.left_open(state, markable)

    def _open_network(self) -> Network:
        return open_network(self.model if is_named(self.model) else None, self.device)

    def scored(self, state: State) -> Iterator[Scored]:
        describer = Describer(state)
        shortlists = self.shortlists(state)
        while batch := list(islice(shortlists, BATCH)):
            rows = describer.rows(batch, self.features)
            probabilities = self.linear.probabilities(rows)
            start = 0
            for anaphor, candidates in batch:
                stop = start + len(candidates)
                yield Scored(anaphor, candidates, rows[start:stop], probabilities[start:stop])
                start = stop

    def _decide(self, state: State, choice: Choice) -> None:
        anaphor, candidates, _, probabilities = choice.scored
        if choice.best is not None:
            chosen, probability = candidates[choice.best].markable, float(probabilities[choice.best])
            state.decide(anaphor, chosen, self._rows(choice), probability=probability, in_full=True)
        elif anaphor.pronoun:
            state.decide(anaphor, None, self._rows(choice), in_full=True)

    def _rows(self, choice: Choice) -> Iterator[Row]:
        scored, best, obstacles = choice
        likeliest = np.argsort(-scored.probabilities, kind="stable")[:SHOWN].tolist()
        for i in dict.fromkeys([*([] if best is None else [best]), *list(obstacles)[:1], *likeliest]):
            mention = scored.candidates[i].markable.mention
            probability = float(scored.probabilities[i])
            outcome = "chosen" if i == best else obstacles.get(i, "passed over")
            summary: Row = {"candidate": mention, "probability": probability, "outcome": outcome}
            yield {**summary, "feature": "bias", "value": None, "log-odds": self.linear.bias}
            for feature, (value, share) in self.linear.contributions(scored.rows[i]).items():
                yield {"feature": feature, "value": value, "log-odds": share}

"""Lappin & Leass (1994): each class of mentions has a salience, which halves with every sentence.

For each sentence:

1. Halve every weight.
2. Enter the names and descriptions. Each adds the weights of its salience factors to its class.

Then for each pronoun in it:

3. Collect the classes of the last few sentences.
4. Filter them by agreement, binding and the threshold.
5. For this pronoun alone, reward a parallel role and penalise cataphora.
6. Take the most salient, and of equals the nearest.
7. Enter the pronoun, which adds to the salience of the class that it joined.

The factors are in `salience.py`, since every algorithm binds its reflexives by them.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from anaphora.core.steps import Row, Terms
from anaphora.grammar.markable import Markable
from anaphora.grammar.roles import COMPLEMENTS, role_of
from anaphora.resolvers.classical.base import RuleBasedResolver, SentencesBack, bind, outcome
from anaphora.resolvers.classical.salience import WEIGHTS, Factor, factors_of
from anaphora.resolvers.classical.state import State


@dataclass(kw_only=True, eq=False)
class LappinLeass(RuleBasedResolver):
    """`weights` replace some of the published ones. Without `accumulate`, a new mention overwrites."""

    name = "lappin-leass"

    window: SentencesBack = 4
    threshold: float = 0
    accumulate: bool = True
    weights: dict[Factor, float] = field(default_factory=dict)
    prepositions: tuple[str, ...] = COMPLEMENTS

    def run(self, state: State) -> None:
        state.form_classes()
        table = _SalienceTable(self, state)
        for sentence, markables in enumerate(state.sentences):
            table.sentence = sentence  # 1: a weight is halved when it is read
            for markable in markables:  # 2
                if markable.is_referent and not markable.pronoun:
                    table.enter(markable)
            for markable in markables:
                if markable.is_anaphor and markable.is_reflexive:
                    bind(state, markable, lambda binder: table.weight(state.entity(binder)))
                elif self.left_open(state, markable):
                    table.resolve(markable)  # 3 to 6
                if markable.is_anaphor:  # 7
                    table.enter(markable)
            state.note("salience", sentence, map(table.row, table.recent()))


@dataclass
class _EquivalenceClass:
    """As of the sentence of its `latest` mention: `weight` is what it `carried` there, plus its `factors`."""

    latest: Markable
    carried: float = 0
    weight: float = 0
    factors: set[Factor] = field(default_factory=set)


class _Weighed(NamedTuple):
    """A class, by its latest mention, as one pronoun sees it."""

    candidate: Markable
    obstacle: str | None
    weight: float
    parallelism: float
    cataphora: float

    @property
    def total(self) -> float:
        return self.weight + self.parallelism + self.cataphora

    def row(self, chosen: Markable | None, terms: Terms) -> Row:
        return {
            "candidate": self.candidate.mention,
            "factors": terms,
            "weight": self.weight,
            "parallelism": self.parallelism or None,
            "cataphora": self.cataphora or None,
            "total": self.total,
            "outcome": outcome(self.obstacle, self.candidate is chosen),
        }


class _SalienceTable:
    """The class of each entity, at the sentence that the algorithm has reached."""

    def __init__(self, options: LappinLeass, state: State) -> None:
        self.options = options
        self.state = state
        self.weights = WEIGHTS | options.weights
        self.classes: dict[int, _EquivalenceClass] = {}
        self.sentence = 0

    def weight(self, entity: int) -> float:
        if entity not in self.classes:
            return 0
        halvings = self.sentence - self.classes[entity].latest.sentence
        return self.classes[entity].weight * 0.5**halvings

    def terms(self, entity: int) -> Terms:
        """The parts of a class's weight: half of what it was a sentence ago, and the factors since."""
        entry = self.classes[entity]
        if entry.latest.sentence < self.sentence:
            return {"carried": self.weight(entity)}
        earned: Terms = {factor: weight for factor, weight in self.weights.items() if factor in entry.factors}
        return {"carried": entry.carried} | earned if entry.carried else earned

    def enter(self, markable: Markable) -> None:
        """A class earns each factor at most once in a sentence."""
        entity = self.state.entity(markable)
        entry = self.classes.setdefault(entity, _EquivalenceClass(markable))
        if entry.latest.sentence < self.sentence:
            entry.weight = entry.carried = self.weight(entity) if self.options.accumulate else 0
            entry.factors = set()
        earned = factors_of(self.state, markable, self.options.prepositions) - entry.factors
        entry.weight += sum(self.weights[factor] for factor in sorted(earned))
        entry.factors |= earned
        if markable.index > entry.latest.index:
            entry.latest = markable

    def resolve(self, pronoun: Markable) -> None:
        state = self.state
        banned = state.banned(pronoun)
        role = self._role(pronoun)
        compared = []
        for entity in self.recent():  # 3
            weight = self.weight(entity)
            candidate = self.classes[entity].latest
            obstacle = state.mismatch(pronoun, candidate) or banned.get(entity)  # 4
            if weight <= self.options.threshold:
                obstacle = "below the threshold"
            if obstacle and not state.recording:
                continue
            is_parallel = role not in ("other", "adverbial") and role == self._role(candidate)  # 5
            parallelism = self.weights["parallelism"] if is_parallel else 0
            cataphora = self.weights["cataphora"] if candidate.words.start > pronoun.head else 0
            compared.append(_Weighed(candidate, obstacle, weight, parallelism, cataphora))

        def merit(weighed: _Weighed) -> tuple[float, int, bool]:
            comes_before = weighed.candidate.head < pronoun.head
            return weighed.total, -_distance(pronoun, weighed.candidate), comes_before

        surviving = [weighed for weighed in compared if not weighed.obstacle]
        best = max(surviving, key=merit).candidate if surviving else None  # 6
        rows = (weighed.row(best, self.terms(state.entity(weighed.candidate))) for weighed in compared)
        state.decide(pronoun, best, rows)

    def recent(self) -> list[int]:
        """The entities mentioned within the window, in the order of the text."""
        earliest = max(0, self.sentence - self.options.window)
        sentences = self.state.sentences[earliest : self.sentence + 1]
        entities = self.state.entities
        mentioned = [entities[markable.index] for markables in sentences for markable in markables]
        return [entity for entity in dict.fromkeys(mentioned) if entity in self.classes]

    def row(self, entity: int) -> Row:
        return {
            "entity": self.state.markables[entity].mention,
            "latest": self.classes[entity].latest.mention,
            "factors": self.terms(entity),
            "weight": self.weight(entity),
        }

    def _role(self, markable: Markable) -> str:
        if self.options.prepositions == COMPLEMENTS:
            return markable.role
        return role_of(self.state.tree, markable.head, self.options.prepositions)


def _distance(pronoun: Markable, other: Markable) -> int:
    """In tokens, to the nearer end of the other mention."""
    return max(other.words.start - pronoun.head, pronoun.head - other.words[-1], 0)

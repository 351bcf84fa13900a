"""Lappin & Leass (1994): each class of mentions has a salience, which halves with every sentence."""

from dataclasses import dataclass, field

from anaphora.core.steps import Row
from anaphora.grammar.markable import Markable
from anaphora.grammar.roles import COMPLEMENTS, role_of
from anaphora.resolvers.classical.base import RuleBasedResolver, Window, bind, outcome
from anaphora.resolvers.classical.salience import WEIGHTS, Factor, factors_of
from anaphora.resolvers.classical.state import State


@dataclass(kw_only=True, eq=False)
class LappinLeass(RuleBasedResolver):
    """`weights` replace some of the published ones. Without `accumulate`, a new mention overwrites."""

    name = "lappin-leass"

    window: Window = 4
    threshold: float = 0
    accumulate: bool = True
    weights: dict[Factor, float] = field(default_factory=dict)
    prepositions: tuple[str, ...] = COMPLEMENTS

    def run(self, state: State) -> None:
        state.form_classes()
        model = _Model(self, state)
        for sentence, markables in enumerate(state.sentences):
            model.sentence = sentence  # 1: a weight is halved when it is read
            for markable in markables:  # 2
                if markable.is_referent and not markable.pronoun:
                    model.enter(markable)
            for markable in markables:
                if markable.is_anaphor and markable.is_reflexive:
                    bind(state, markable, lambda binder: model.weight(state.entity(binder)))
                elif self.left_open(state, markable):
                    model.resolve(markable)
                if markable.is_anaphor:  # 7
                    model.enter(markable)
            state.note("salience", sentence, map(model.row, model.recent()))


@dataclass
class _Class:
    latest: Markable
    weight: float = 0
    factors: set[Factor] = field(default_factory=set)  # earned in the sentence of `latest`


class _Model:
    def __init__(self, options: LappinLeass, state: State) -> None:
        self.options, self.state = options, state
        self.weights = WEIGHTS | options.weights
        self.classes: dict[int, _Class] = {}
        self.sentence = 0

    def weight(self, entity: int) -> float:
        own = self.classes.get(entity)
        return own.weight * 0.5 ** (self.sentence - own.latest.sentence) if own else 0

    def enter(self, markable: Markable) -> None:
        """A class earns each factor at most once in a sentence."""
        entity = self.state.entity(markable)
        own = self.classes.setdefault(entity, _Class(markable))
        if own.latest.sentence < self.sentence:
            own.weight, own.factors = self.weight(entity) if self.options.accumulate else 0, set()
        earned = factors_of(self.state, markable, self.options.prepositions) - own.factors
        own.weight += sum(self.weights[factor] for factor in sorted(earned))
        own.factors |= earned
        own.latest = max(own.latest, markable, key=lambda each: each.index)

    def recent(self) -> list[int]:
        """The classes mentioned within the window, in the order of the text."""
        sentences = self.state.sentences[max(0, self.sentence - self.options.window) : self.sentence + 1]
        entities = {self.state.entities[markable.index]: None for own in sentences for markable in own}
        return [entity for entity in entities if entity in self.classes]

    def resolve(self, pronoun: Markable) -> None:
        state = self.state
        banned, role = state.banned(pronoun), self._role(pronoun)
        compared = []
        for entity in self.recent():  # 3
            weight, candidate = self.weight(entity), self.classes[entity].latest
            obstacle = state.mismatch(pronoun, candidate) or banned.get(entity)  # 4
            obstacle = "below the threshold" if weight <= self.options.threshold else obstacle
            if obstacle and not state.recording:
                continue
            is_parallel = role == self._role(candidate) not in ("other", "adverbial")
            bonus = self.weights["parallelism"] * is_parallel  # 5
            penalty = self.weights["cataphora"] * (candidate.words.start > pronoun.head)
            compared.append((candidate, obstacle, weight, bonus, penalty))
        scores = {  # 6
            candidate: (sum(terms), -_distance(pronoun, candidate), candidate.head < pronoun.head)
            for candidate, obstacle, *terms in compared
            if not obstacle
        }
        best = max(scores, key=scores.__getitem__, default=None)
        rows = (
            {
                "candidate": candidate.mention,
                "weight": weight,
                "parallelism": bonus or None,
                "cataphora": penalty or None,
                "total": weight + bonus + penalty,
                "outcome": outcome(obstacle, candidate is best),
            }
            for candidate, obstacle, weight, bonus, penalty in compared
        )
        state.decide(pronoun, best, rows)

    def row(self, entity: int) -> Row:
        return {
            "entity": self.state.markables[entity].mention,
            "latest": self.classes[entity].latest.mention,
            "weight": self.weight(entity),
        }

    def _role(self, markable: Markable) -> str:
        if self.options.prepositions == COMPLEMENTS:
            return markable.role
        return role_of(self.state.tree, markable.head, self.options.prepositions)


def _distance(pronoun: Markable, other: Markable) -> int:
    """In tokens, to the nearer end of the other mention."""
    return max(other.words.start - pronoun.head, pronoun.head - other.words[-1], 0)

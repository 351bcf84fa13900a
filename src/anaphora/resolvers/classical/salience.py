"""The salience factors of Lappin & Leass (1994)."""

from collections.abc import Collection
from typing import Literal

from anaphora.grammar.markable import Markable
from anaphora.grammar.roles import COMPLEMENTS, in_adverbial, role_of
from anaphora.resolvers.classical.state import State

Factor = Literal[
    "recency", "subject", "existential", "object", "oblique", "head", "non-adverbial",
    "parallelism", "cataphora",
]  # fmt: skip

WEIGHTS: dict[Factor, float] = {
    "recency": 100,
    "subject": 80,
    "existential": 70,
    "object": 50,
    "oblique": 40,
    "head": 80,
    "non-adverbial": 50,
    "parallelism": 35,
    "cataphora": -175,
}


def factors_of(state: State, markable: Markable, prepositions: Collection[str] = COMPLEMENTS) -> set[Factor]:
    factors: set[Factor] = {"recency"}
    role = role_of(state.tree, markable.head, prepositions)
    if role != "other" and role != "adverbial":
        factors.add(role)
    if not _is_embedded(state, markable):
        factors.add("head")
    if not in_adverbial(state.tree, markable.head, prepositions):
        factors.add("non-adverbial")
    return factors


def _is_embedded(state: State, markable: Markable) -> bool:
    """Whether a mention lies inside another noun phrase."""
    first_of_sentence = state.sentences[markable.sentence][0]
    earlier = state.markables[first_of_sentence.index : markable.index]
    return any(markable.head in outer.words and outer.mention.form != "clause" for outer in earlier)


def salience(state: State, markable: Markable) -> float:
    """What one mention earns at the published weights."""
    return sum(WEIGHTS[factor] for factor in factors_of(state, markable))

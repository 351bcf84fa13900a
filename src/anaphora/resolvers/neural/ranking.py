"""The second pass: a log-linear choice among whole entities and a new one."""

from collections.abc import Mapping, Sequence
from functools import cache
from math import exp

import msgspec
from msgspec import Struct, field

from anaphora.grammar.markable import Markable
from anaphora.network.folders import SHIPPED
from anaphora.network.labels import Labels

Features = dict[str, float]
Weights = Mapping[str, Mapping[str, float]]  # by kind of anaphor, and then by feature

NETWORK = "network"  # the feature that holds the logarithm of the network's probability
SETTLED = "settled name"  # the kind for a name whose entity a rule gives, so that only its odds are asked
PRONOUN_KINDS = ("he or she", "it", "they", "i", "we", "you", "demonstrative")
NOUN_KINDS = ("proper", "definite", "indefinite", "clause", SETTLED)
PLAIN_SUMS: Weights = {kind: {NETWORK: 1} for kind in (*PRONOUN_KINDS, *NOUN_KINDS)}


class Option(Struct, gc=False):
    """An entity, by its likeliest mention, or a new one.

    `network` sums the network's probabilities over its mentions, and `best` is the highest of them.
    """

    entity: int
    antecedent: int
    network: float = 0
    best: float = 0
    features: Features = field(default_factory=dict)
    veto: str | None = None
    probability: float = 0


class Contest(Struct, frozen=True, gc=False):
    """What one mention chose among."""

    kind: str
    options: Sequence[Option]
    new: Option


def kind_of(markable: Markable) -> str:
    """Each kind of anaphor has its weights. A neopronoun has those of *she*."""
    if markable.pronoun:
        return markable.pronoun.family if markable.pronoun.family in PRONOUN_KINDS else "he or she"
    form = markable.mention.form or "indefinite"
    return "demonstrative" if form == "pronoun" else form


def rank(options: Sequence[Option], weights: Mapping[str, float]) -> None:
    """Give each option its probability."""
    scores = []
    for option in options:
        score = 0.0
        for name, value in option.features.items():
            score += weights.get(name, 0) * value
        scores.append(score)
    highest = max(scores)
    odds = [exp(score - highest) for score in scores]
    total = sum(odds)
    for option, share in zip(options, odds, strict=True):
        option.probability = share / total


def weights_of(labels: Labels) -> Weights:
    """A folder that has no weights takes the default model's."""
    return labels.ranking or _default_weights()


@cache
def _default_weights() -> Weights:
    return msgspec.json.decode((SHIPPED / "model.json").read_bytes(), type=Labels).ranking or PLAIN_SUMS

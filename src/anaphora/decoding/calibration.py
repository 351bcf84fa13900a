"""Turn the decoder's probabilities into ones that mean what they say, for each kind of link."""

from collections.abc import Mapping
from math import exp, log

from anaphora.document import Mention
from anaphora.grammar.mentions import pronoun_of

Curves = Mapping[str, tuple[float, float]]  # a slope and an intercept, on log-odds

_EDGE = 1e-4


def kind_of(anaphor: Mention, antecedents: int) -> str:
    if antecedents > 1:
        return "split"
    if (pronoun := pronoun_of(anaphor)) is None:
        return "name" if anaphor.form == "proper" else "description"
    return "he or she" if pronoun.family in ("he", "she") else pronoun.family


def log_odds(probability: float) -> float:
    bounded = min(max(probability, _EDGE), 1 - _EDGE)
    return log(bounded / (1 - bounded))


def calibrated(curves: Curves, anaphor: Mention, antecedents: int, probability: float) -> float:
    slope, intercept = curves.get(kind_of(anaphor, antecedents), (1, 0))
    return max(_EDGE, round(1 / (1 + exp(-slope * log_odds(probability) - intercept)), 4))

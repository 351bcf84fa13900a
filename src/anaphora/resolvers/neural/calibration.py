"""Turn the decoder's probabilities into ones that mean what they say."""

from collections.abc import Mapping
from math import exp, log

from anaphora.core.document import Mention
from anaphora.core.entities import Link
from anaphora.core.pronouns import pronoun_of
from anaphora.grammar.dependencies import Dependencies

EDGE = 1e-4  # how near 0 or 1 a probability may come
FAR = 600  # words, past which distance tells no more


def evidence(tree: Dependencies, link: Link) -> dict[str, float]:
    """What a link's log-odds are a weighted sum of."""
    anaphor, antecedent = link.anaphor, link.antecedents[-1]
    bounded = min(max(link.probability or 0, EDGE), 1 - EDGE)
    kind, odds = _kind(anaphor), log(bounded / (1 - bounded))
    side = "pronoun" if pronoun_of(anaphor) else "noun"
    return {
        kind: 1,
        f"{kind}: log-odds": odds,
        f"{side}: distance": log(1 + min(abs(tree.head_of(anaphor) - tree.head_of(antecedent)), FAR) / 6),
        f"{side}: to a {antecedent.form}": 1,
    }


def calibrated(weights: Mapping[str, float], tree: Dependencies, link: Link) -> float:
    """A split antecedent's probability comes from its rule, and stays."""
    probability = link.probability or 0
    if weights and len(link.antecedents) == 1:
        probability = 1 / (
            1 + exp(-sum(weights.get(name, 0) * value for name, value in evidence(tree, link).items()))
        )
    return min(max(round(probability, 4), EDGE), 1 - EDGE)


def _kind(anaphor: Mention) -> str:
    if (pronoun := pronoun_of(anaphor)) is None:
        return "name" if anaphor.form == "proper" else "description"
    return "he or she" if pronoun.family in ("he", "she") else pronoun.family

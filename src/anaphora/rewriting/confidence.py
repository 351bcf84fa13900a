"""How likely a name is to be right for a mention, from all that a result knows of the entity and its rivals.

It is a logistic model, which `anaphora.training.fit.confidence` fits. It reads only entities and links, so it
serves stored results, and any network whose links are calibrated.
"""

import json
import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from anaphora.core.document import Mention
from anaphora.core.entities import Entity, Link
from anaphora.core.pronouns import pronoun_of
from anaphora.rewriting.trust import Tie

EDGE = 1e-3  # how near 0 or 1 a probability is taken to come
FEW = 5  # pronouns: in a text with no more, an entity's share of them tells little
RECENT = 600  # characters before a mention in which another name is a rival
MOST_NAMES = 30  # that are counted

Evidence = dict[str, float]


class _Profile(NamedTuple):
    """What holds of an entity as a whole."""

    families: Counter[str]  # of its third-person pronouns
    heads: Counter[str]  # of its names and descriptions


class Confidence:
    def __init__(self, entities: Sequence[Entity], links: Sequence[Link]) -> None:
        self._entities = {mention.span: entity for entity in entities for mention in entity.mentions}
        self._is_calibrated = any(link.probability is not None for link in links)
        self._by_id = {entity.id: entity for entity in entities}
        self._profiles: dict[int, _Profile] = {}
        self._totals: Counter[str] = Counter()  # of the text's pronouns, by family
        self._names: list[tuple[int, int]] = []  # where each name or description starts, and its entity
        for entity in entities:
            for mention in entity.mentions:
                if mention.form == "pronoun":
                    self._totals[_family(mention)] += 1
                else:
                    self._names.append((mention.start, entity.id))
        self._names.sort()

    def of(self, mention: Mention, tie: Tie) -> float:
        """The links of a rule-based algorithm have no probabilities, and are all taken as sure."""
        if not self._is_calibrated or not tie.steps:
            return 1.0
        if not is_learned(mention):
            return tie.confidence
        return min(probability_of(self.evidence(mention, tie), _weights()), 1 - EDGE)

    def evidence(self, mention: Mention, tie: Tie) -> Evidence:
        """What the log-odds that a third-person pronoun's tie is right are a weighted sum of."""
        entity, source = self._entities[mention.span], tie.source
        profile, family = self._profile(entity), _family(mention)
        kind = family if family in ("it", "they") else "he or she"
        doubt = math.log(max(tie.weakest, EDGE)) - math.log(max(tie.product, EDGE**3))
        namesakes = profile.heads[_head(source)]
        return {
            "bias": 1.0,
            kind: 1.0,
            "weakest link": _log_odds(tie.weakest),
            "own link": _log_odds(tie.last),
            f"{kind}: doubt of the other links": math.log1p(max(doubt, 0)),
            "share of the entity's pronouns": profile.families[family] / profile.families.total(),
            "share of the entity's names": namesakes / max(profile.heads.total(), 1),
            "mentions with this name": math.log1p(min(namesakes, MOST_NAMES)),
            f"{kind}: share of the text's pronouns": profile.families[family] / (self._totals[family] + FEW),
            "rivals": math.log1p(self._rivals(mention, entity)),
            f"{source.form} name": 1.0,
            "type does not fit": float(not _fits(family, entity)),
        }

    def _profile(self, entity: Entity) -> _Profile:
        if entity.id not in self._profiles:
            families = Counter(_family(mention) for mention in entity.mentions if is_learned(mention))
            heads = Counter(_head(mention) for mention in entity.mentions if mention.form != "pronoun")
            self._profiles[entity.id] = _Profile(families, heads)
        return self._profiles[entity.id]

    def _rivals(self, mention: Mention, entity: Entity) -> int:
        """The other entities that were named shortly before a pronoun, and that it could stand for."""
        family = _family(mention)
        stop = bisect_left(self._names, (mention.start, -1))
        start = max(bisect_left(self._names, (mention.start - RECENT, -1)), stop - MOST_NAMES)
        count = 0
        for number in {number for _, number in self._names[start:stop]} - {entity.id}:
            rival = self._by_id[number]
            families = self._profile(rival).families
            count += family in families if families else family != "they" and _fits(family, rival)
        return count


def is_learned(mention: Mention) -> bool:
    """Whether the model covers a mention. Any other has the confidence of its path of links."""
    pronoun = pronoun_of(mention)
    return pronoun is not None and pronoun.person == 3


def probability_of(evidence: Evidence, weights: Mapping[str, float]) -> float:
    return 1 / (1 + math.exp(-sum(weights.get(name, 0) * value for name, value in evidence.items())))


@cache
def _weights() -> dict[str, float]:
    return dict(json.loads(Path(__file__).with_name("confidence.json").read_bytes()))


def _family(mention: Mention) -> str:
    pronoun = pronoun_of(mention)
    return pronoun.family if pronoun else ""


def _fits(family: str, entity: Entity) -> bool:
    if family == "they":
        return True
    if family == "it":
        return entity.type != "person"
    return entity.type in ("person", "animal")


def _head(mention: Mention) -> str:
    """The last word of a proper name, which *Sue Berg* shares with *Ms. Berg*, or else the head."""
    if mention.form == "proper" or mention.head is None:
        return "".join(mention.text.lower().split()[-1:])
    return mention.text[mention.head[0] - mention.start : mention.head[1] - mention.start].lower()


def _log_odds(probability: float) -> float:
    bounded = min(max(probability, EDGE), 1 - EDGE)
    return math.log(bounded / (1 - bounded))

"""Decode the network's antecedent scores by entity, from left to right.

A mention's probabilities are summed over each entity, since three likely mentions of Sue should beat one
slightly likelier mention of Mary. Clashes of agreement and binding then count against an entity.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from anaphora.document import Mention
from anaphora.grammar.agreement import clash, profile_of
from anaphora.grammar.binding import Binding
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.mentions import pronoun_of
from anaphora.network.candidates import Candidates
from anaphora.network.features import Fact
from anaphora.network.reader import Reading
from anaphora.network.sessions import Network
from anaphora.resolvers.assembly import Decision

BLOCK = 192  # mentions scored in one call
NEGLIGIBLE = 1e-5
NEIGHBOURS = 24  # earlier mentions that are checked for binding

P = dict(  # noqa
    temp=1.0,
    new_he=0.1,
    new_it=0.5,
    new_they=0.3,
    new=1.0,
    new_name=1.0,
    ruled=0.001,
    guess=0.05,
    number=0.05,
    they=0.3,
    bind=0.01,
    adjunct=0.3,
    inside=0.1,
    refl=0.01,
    sex=0.01,
)


def link(
    network: Network, reading: Reading, tree: Dependencies, mentions: Sequence[Mention], scheme: str | None
) -> list[Decision]:
    """A decision for each mention of the reading."""
    decoder = Decoder(tree, mentions, reading.facts[:, Fact.SENTENCE].tolist())
    candidates = Candidates(reading.facts, [mention.form == "proper" for mention in mentions])
    for start in range(0, len(mentions), BLOCK):
        block = range(start, min(start + BLOCK, len(mentions)))
        rows, columns = slice(block.start, block.stop), candidates.of(block)
        shortlists, scores = network.linker(
            reading.vectors[rows], reading.facts[rows], reading.vectors[columns], reading.facts[columns]
        )
        scores = np.pad(scores.astype(np.float64), ((0, 0), (0, 1))) / P["temp"]  # "no antecedent" scores 0
        weights = np.exp(scores - scores.max(1, keepdims=True))
        for mention, shortlist, (*own, new) in zip(
            block, columns[shortlists].tolist(), weights.tolist(), strict=True
        ):
            options = [
                (other, weight) for other, weight in zip(shortlist, own, strict=True) if weight > NEGLIGIBLE
            ]
            candidates.add(mention, decoder.decide(options, new).entity)
    return decoder.decisions


class Decoder:
    """Puts each mention in turn into an earlier entity or a new one."""

    def __init__(self, tree: Dependencies, mentions: Sequence[Mention], sentences: Sequence[int]) -> None:
        self.mentions, self.sentences = mentions, sentences
        self.binding = Binding(tree)
        self.heads = [tree.head_of(mention) for mention in mentions]
        self.pronouns = [pronoun_of(mention) for mention in mentions]
        self.profiles = [profile_of(tree, mention) for mention in mentions]
        self.sexes: defaultdict[int, Counter[str]] = defaultdict(Counter)
        self.decisions: list[Decision] = []

    def decide(self, options: Sequence[tuple[int, float]], new: float) -> Decision:
        """Decide the next mention, given weights for some earlier ones and for starting an entity."""
        mention = len(self.decisions)
        totals: defaultdict[int, float] = defaultdict(float)
        best: dict[int, tuple[float, int]] = {}
        for other, weight in options:
            weight *= self._agreement(mention, other)
            entity = self.decisions[other].entity
            totals[entity] += weight
            best[entity] = max(best.get(entity, (0, 0)), (weight, other))
        for entity, factor in self._structure(mention, totals).items():
            totals[entity] *= factor
        for entity in totals:
            totals[entity] *= self._entity_agreement(mention, entity)
        new *= self._novelty(mention)

        entity = max(totals, key=totals.__getitem__, default=mention)
        if totals.get(entity, 0) > new:
            decision = Decision(
                entity, best[entity][1], round(totals[entity] / (new + sum(totals.values())), 4)
            )
        else:
            decision = Decision(mention)
        self.decisions.append(decision)
        profile = self.profiles[mention]
        if profile.sex:
            self.sexes[decision.entity][profile.sex] += 1 if profile.guessed else 2
        return decision

    def _novelty(self, mention: int) -> float:
        pronoun = self.pronouns[mention]
        if pronoun and pronoun.person == 3:
            return P["new_" + pronoun.family.replace("she", "he")]
        return P["new_name" if self.mentions[mention].form == "proper" else "new"]

    def _agreement(self, mention: int, other: int) -> float:
        own, theirs = self.profiles[mention], self.profiles[other]
        if not (self.pronouns[mention] or self.pronouns[other]):
            return 1
        match clash(own._replace(person=3), theirs._replace(person=3)):
            case "number":
                plural = mention if own.number == "plural" else other
                return P["they"] if self.pronouns[plural] else P["number"]
            case "gender":
                return P["guess"] if own.guessed or theirs.guessed else P["ruled"]
        return 1

    def _entity_agreement(self, mention: int, entity: int) -> float:
        profile = self.profiles[mention]
        if not profile.sex or entity not in self.sexes:
            return 1
        sexes = self.sexes[entity]
        margin = sexes.total() - 2 * sexes[profile.sex]
        return 1 if margin < 2 else P["guess"] if profile.guessed else P["sex"]

    def _structure(self, mention: int, totals: dict[int, float]) -> dict[int, float]:
        factors: dict[int, float] = {}
        if not totals:
            return factors
        pronoun, head, own = self.pronouns[mention], self.heads[mention], self.mentions[mention]
        binders = set()
        for other in range(max(0, mention - NEIGHBOURS), mention):
            entity = self.decisions[other].entity
            if entity not in totals or self.sentences[other] != self.sentences[mention]:
                continue
            theirs = self.mentions[other]
            ban = None
            if (
                theirs.start < own.start < theirs.end < own.end
                or own.start < theirs.start < own.end < theirs.end
            ):
                factors[entity] = 0
            elif pronoun and pronoun.reflexive:
                if self.binding.binds(self.heads[other], head) and self._agreement(mention, other) == 1:
                    binders.add(entity)
            elif pronoun:
                ban = self.binding.ban(head, self.heads[other], bool(self.pronouns[other]))
            elif (earlier := self.pronouns[other]) and not earlier.reflexive and own.form == "proper":
                ban = self.binding.ban(self.heads[other], head, False)
            if ban:
                f = (
                    P["adjunct"]
                    if ban == "adjunct domain"
                    else P["inside"]
                    if ban.startswith("inside")
                    else P["bind"]
                )
                factors[entity] = min(factors.get(entity, 1), f)
        if binders:
            for entity in totals.keys() - binders:
                factors.setdefault(entity, P["refl"])
        return factors

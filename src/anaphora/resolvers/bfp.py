"""Brennan, Friedman & Pollard (1987): read an utterance's pronouns so as to get the best transition."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from anaphora.centering.anchors import Anchor, Anchors
from anaphora.centering.parameters import Parameters
from anaphora.centering.realisation import Ranker
from anaphora.centering.search import Exhausted
from anaphora.centering.transitions import Centers, centers_of, cost
from anaphora.centering.utterances import Utterance, utterances_of
from anaphora.discourse import Discourse, Markable
from anaphora.explanation import Row
from anaphora.resolvers.classical import RuleBasedResolver, outcome


@dataclass(kw_only=True, eq=False)
class BFP(Parameters, RuleBasedResolver):
    name = "bfp"

    def run(self, discourse: Discourse) -> None:
        discourse.form_classes()
        reader = _Reader(self, discourse)
        for utterance in reader.realisations:
            reader.read(utterance)


class _Reader:
    def __init__(self, options: BFP, discourse: Discourse) -> None:
        self.options, self.discourse = options, discourse
        ranker, utterances = Ranker(discourse, options), utterances_of(discourse, options)
        self.realisations = {utterance: ranker.realisations(utterance) for utterance in utterances}
        self.following = {utterance.previous: utterance for utterance in reversed(utterances)}
        self.centers: dict[Utterance | None, Centers] = {}

    def read(self, utterance: Utterance) -> None:
        discourse, previous = self.discourse, self.centers.get(utterance.previous)
        anchors = self._anchors(utterance, previous, {})  # 1 and 2
        try:
            listed, reason = list(anchors), "no-candidate"
            ranked = sorted(
                (anchor for anchor in listed if not anchor.filter),  # 3
                key=lambda anchor: (cost(anchor.centers, self.options.preference), anchor.ranks),  # 4
            )
            if self.options.span == "triples":
                ranked = self._looking_ahead(utterance, ranked)
        except Exhausted:
            listed, ranked, reason = [], [], "search-limit"
        best = ranked[0] if ranked else None
        discourse.note("anchors", utterance.sentence, self._rows(anchors, listed, ranked))
        for markable in sorted(utterance.markables, key=lambda markable: markable.is_reflexive):
            if self.options.left_open(discourse, markable):
                entity = best.entities.get(markable) if best else None
                discourse.decide(
                    markable, None if entity is None else anchors.mentions[entity], reason=reason
                )
        self.centers[utterance] = centers_of(self.realisations[utterance], discourse.entity, previous)

    def _anchors(
        self, utterance: Utterance, previous: Centers | None, supposed: Mapping[Markable, int]
    ) -> Anchors:
        pronouns = [m for m in utterance.markables if m.is_anaphor and not m.is_reflexive]
        before = self.realisations[utterance.previous] if utterance.previous else []
        return Anchors(self.discourse, self.realisations[utterance], pronouns, previous, before, supposed)

    def _looking_ahead(self, utterance: Utterance, ranked: list[Anchor]) -> list[Anchor]:
        """Rank the best anchor of each Cb and transition by its cost plus the least that can follow it."""
        following, preference = self.following.get(utterance), self.options.preference
        if following is None or len(ranked) < 2:
            return ranked

        def total(anchor: Anchor) -> int:
            after = self._anchors(following, anchor.centers, anchor.entities)
            costs = (cost(own.centers, preference) for own in after if not own.filter)
            return cost(anchor.centers, preference) + min(costs, default=cost(Centers([]), preference))

        leaders: dict[tuple[int | None, str | None], Anchor] = {}
        for anchor in ranked:
            leaders.setdefault((anchor.centers.cb, anchor.centers.transition), anchor)
        ahead = sorted(leaders.values(), key=total)
        return ahead + [anchor for anchor in ranked if anchor not in ahead]

    def _rows(self, anchors: Anchors, listed: list[Anchor], ranked: list[Anchor]) -> Iterable[Row]:
        markables = self.discourse.markables
        for anchor in (*ranked, *(anchor for anchor in listed if anchor.filter)):
            centers = anchor.centers
            yield {
                "pronouns": tuple(pronoun.mention for pronoun in anchors.pronouns),
                "assignment": tuple(markables[entity].mention for entity in anchor.entities.values()),
                "cf": tuple(markables[entity].mention for entity in centers.cf),
                "cb": None if centers.cb is None else markables[centers.cb].mention,
                "transition": centers.transition,
                "cheap": centers.is_cheap,
                "outcome": outcome(anchor.filter, bool(ranked) and anchor is ranked[0]),
            }

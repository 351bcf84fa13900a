"""Brennan, Friedman & Pollard (1987): read an utterance's pronouns so as to get the best transition."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import NamedTuple

from anaphora.centering.parameters import Parameters
from anaphora.centering.realisation import Ranker, Realisation
from anaphora.centering.transitions import Centers, centers_of, cost
from anaphora.centering.utterances import Utterance, utterances_of
from anaphora.core.steps import Row
from anaphora.grammar.agreement import clash
from anaphora.grammar.markable import Markable
from anaphora.grammar.roles import RANKS
from anaphora.resolvers.classical.base import RuleBasedResolver, outcome
from anaphora.resolvers.classical.state import State

EFFORT = 400_000  # choices tried for one utterance; a dozen co-arguments take under a tenth of it

LISTED_IN_FULL = 64  # assignments; past this, only those that could win are built


@dataclass(kw_only=True, eq=False)
class BFP(Parameters, RuleBasedResolver):
    name = "bfp"

    def run(self, state: State) -> None:
        state.form_classes()
        reader = _Reader(self, state)
        for utterance in reader.realisations:
            reader.read(utterance)


class Anchor(NamedTuple):
    """`ranks` places each pronoun's entity in the previous Cf. `filter` names what discards it."""

    ranks: tuple[int, ...]
    entities: dict[Markable, int]
    centers: Centers
    filter: str | None


class Anchors:
    """Of one utterance. `supposed` gives entities to earlier pronouns that are not decided yet."""

    def __init__(
        self,
        state: State,
        realisations: Sequence[Realisation],
        pronouns: Sequence[Markable],
        previous: Centers | None,
        before: Sequence[Realisation],
        supposed: Mapping[Markable, int],
    ) -> None:
        self.state, self.realisations, self.previous = state, realisations, previous
        self.supposed = supposed
        self.cf = previous.cf if previous else []
        in_order = sorted((own.markable for own in before), key=lambda markable: markable.index)
        self.mentions = {self._entity(markable): markable for markable in in_order}  # each entity's latest
        self.domains: dict[Markable, list[int]] = {}
        for pronoun in sorted(pronouns, key=lambda pronoun: RANKS[pronoun.role]):
            profiles = (self.mentions[entity].profile for entity in self.cf)
            if agreeing := [rank for rank, own in enumerate(profiles) if not clash(pronoun.profile, own)]:
                self.domains[pronoun] = agreeing
        self.pronouns = list(self.domains)
        self._obstacles: list[dict[int, str]] = []
        self._rivals: list[dict[int, str]] = [{} for _ in self.pronouns]
        self._find_obstacles()

    def __iter__(self) -> Iterator[Anchor]:
        if prod(map(len, self.domains.values())) <= LISTED_IN_FULL:
            return map(self._anchor, product(*self.domains.values()))
        return iter({anchor.ranks: anchor for anchor in self._contenders()}.values())

    def _anchor(self, ranks: tuple[int, ...]) -> Anchor:
        entities = {pronoun: self.cf[rank] for pronoun, rank in zip(self.pronouns, ranks, strict=True)}
        centers = centers_of(self.realisations, lambda m: entities.get(m, self._entity(m)), self.previous)
        filters = [own[rank] for own, rank in zip(self._obstacles, ranks, strict=True) if rank in own]
        for rank, rivals in zip(ranks, self._rivals, strict=True):
            filters += [reason for rival, reason in rivals.items() if ranks[rival] == rank]
        return Anchor(
            ranks, entities, centers, filters[0] if filters else "Rule 1" if centers.breaks_rule1 else None
        )

    def _contenders(self) -> Iterator[Anchor]:
        """A transition depends only on the Cb and on whether it is the Cp. Give the best anchor of each."""
        search = Search([list(rivals) for rivals in self._rivals])
        allowed = [
            sum(1 << rank for rank in domain if rank not in obstacles)
            for domain, obstacles in zip(self.domains.values(), self._obstacles, strict=True)
        ]
        cp = self.realisations[0].markable
        for cb in range(len(self.cf)):
            for mask in (1 << cb, ~(1 << cb)) if cp in self.domains else (-1,):
                domains = [
                    own >> cb << cb & (mask if pronoun is cp else -1)
                    for pronoun, own in zip(self.pronouns, allowed, strict=True)
                ]
                if (ranks := search.first(domains)) is None:
                    continue
                yield (anchor := self._anchor(ranks))
                if anchor.filter or anchor.centers.cb != self.cf[cb]:  # then some pronoun must take the Cb
                    for i in (i for i, domain in enumerate(domains) if domain >> cb & 1):
                        if ranks := search.first([*domains[:i], 1 << cb, *domains[i + 1 :]]):
                            yield self._anchor(ranks)

    def _find_obstacles(self) -> None:
        """What binding and selection rule out for each pronoun, alone and together with another."""
        state, places = self.state, {pronoun: i for i, pronoun in enumerate(self.pronouns)}
        for i, (pronoun, domain) in enumerate(self.domains.items()):
            banned = {}
            for other, reason in state.bans(pronoun):
                if other in places:
                    self._rivals[min(i, places[other])][max(i, places[other])] = reason
                else:
                    banned[self._entity(other)] = reason
            reasons = (
                banned.get(self.cf[rank]) or state.unselected(pronoun, self.mentions[self.cf[rank]])
                for rank in domain
            )
            self._obstacles.append({rank: why for rank, why in zip(domain, reasons, strict=True) if why})

    def _entity(self, markable: Markable) -> int:
        return self.supposed.get(markable, self.state.entity(markable))


class _Reader:
    def __init__(self, options: BFP, state: State) -> None:
        self.options, self.state = options, state
        ranker, utterances = Ranker(state, options), utterances_of(state, options)
        self.realisations = {utterance: ranker.realisations(utterance) for utterance in utterances}
        self.following = {utterance.previous: utterance for utterance in reversed(utterances)}
        self.centers: dict[Utterance | None, Centers] = {}

    def read(self, utterance: Utterance) -> None:
        state, previous = self.state, self.centers.get(utterance.previous)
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
        state.note("anchors", utterance.sentence, self._rows(anchors, listed, ranked))
        for markable in sorted(utterance.markables, key=lambda markable: markable.is_reflexive):
            if self.options.left_open(state, markable):
                entity = best.entities.get(markable) if best else None
                state.decide(markable, None if entity is None else anchors.mentions[entity], reason=reason)
        self.centers[utterance] = centers_of(self.realisations[utterance], state.entity, previous)

    def _anchors(
        self, utterance: Utterance, previous: Centers | None, supposed: Mapping[Markable, int]
    ) -> Anchors:
        pronouns = [m for m in utterance.markables if m.is_anaphor and not m.is_reflexive]
        before = self.realisations[utterance.previous] if utterance.previous else []
        return Anchors(self.state, self.realisations[utterance], pronouns, previous, before, supposed)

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
        markables = self.state.markables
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


class Exhausted(Exception):
    """The search would take too long."""


class Search:
    """`rivals` lists, for each pronoun, the later ones that cannot share its entity."""

    def __init__(self, rivals: Sequence[Sequence[int]]) -> None:
        self.rivals = rivals
        self.effort = EFFORT

    def first(self, domains: Sequence[int]) -> tuple[int, ...] | None:
        """Each domain is a set of entities as bits. Earlier pronouns get lower bits where they can."""
        if not all(domains):
            return None
        stack: list[tuple[int, dict[int, int]]] = [(domains[0], {})]  # choices left, and what is taken
        chosen: list[int] = []
        dead_ends = set()
        while stack:
            at, (choices, taken) = len(stack) - 1, stack[-1]
            if not choices:
                dead_ends.add((at, frozenset(taken.items())))
                stack.pop()
                continue
            self.effort -= 1 + (len(taken) + len(self.rivals[at])) // 16
            if self.effort < 0:
                raise Exhausted
            bit = choices & -choices
            stack[-1], chosen[at:] = (choices ^ bit, taken), [bit.bit_length() - 1]
            if len(chosen) == len(domains):
                return tuple(chosen)
            after = {pronoun: bits for pronoun, bits in taken.items() if pronoun > at}
            for rival in self.rivals[at]:
                after[rival] = after.get(rival, 0) | bit
            if (at + 1, frozenset(after.items())) not in dead_ends:
                stack.append((domains[at + 1] & ~after.get(at + 1, 0), after))
        return None

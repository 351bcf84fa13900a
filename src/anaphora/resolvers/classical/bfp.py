"""Brennan, Friedman & Pollard (1987): read an utterance's pronouns so as to get the best transition.

An anchor is one reading of an utterance: an entity for each pronoun, and the Cf and Cb that follow.
For each utterance:

1. Construct the anchors. A pronoun may be any entity of the previous Cf that it agrees with.
2. Filter them by contra-indexing, which is binding, and by Rule 1.
3. Classify each by its transition, and rank them by Rule 2. The best gives the pronouns their entities.

Where no anchor passes, the paper gives no answer. Then as many pronouns as can be are read without the rest.

Anchors multiply with every pronoun, so the end of this file has a search that builds only those that can win.
"""

from collections.abc import Iterator, Mapping, Sequence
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

LISTED_IN_FULL = 64  # anchors; past this, only those that could win are built
EFFORT = 400_000  # choices tried for one utterance; a dozen co-arguments take under a tenth of it
MOST_RETRIED = 16  # pronouns of an utterance that has no anchor, the most prominent first

Assignment = tuple[int, ...]  # for each pronoun, the rank of its entity in the previous Cf


@dataclass(kw_only=True, eq=False)
class BFP(Parameters, RuleBasedResolver):
    name = "bfp"

    def run(self, state: State) -> None:
        state.form_classes()
        interpreter = _Interpreter(self, state)
        for utterance in interpreter.utterances:
            interpreter.interpret(utterance)


class Anchor(NamedTuple):
    """`obstacle` names the filter that discards it, if one does."""

    assignment: Assignment
    entities: dict[Markable, int]
    centers: Centers
    obstacle: str | None


class _Interpreter:
    """Goes through the utterances of one text, and remembers the centers of each."""

    def __init__(self, options: BFP, state: State) -> None:
        self.options = options
        self.state = state
        self.utterances = utterances_of(state, options)
        ranker = Ranker(state, options)
        self.realisations = {utterance: ranker.realisations(utterance) for utterance in self.utterances}
        self.following = {utterance.previous: utterance for utterance in reversed(self.utterances)}
        self.centers: dict[Utterance | None, Centers] = {}

    def interpret(self, utterance: Utterance) -> None:
        state = self.state
        previous = self.centers.get(utterance.previous)
        anchors = self._anchors(utterance, previous, supposed={})
        reason = "no-candidate"
        try:
            constructed = list(anchors)  # 1
            surviving = [anchor for anchor in constructed if not anchor.obstacle]  # 2
            if not surviving and len(anchors.pronouns) > 1:
                surviving = self._partial_anchors(utterance, previous, anchors.pronouns)
            ranked = self._ranked(utterance, surviving)  # 3
        except _SearchTooLong:
            constructed, ranked, reason = [], [], "search-limit"
        state.note("anchors", utterance.sentence, self._rows(constructed, ranked))

        entities = ranked[0].entities if ranked else {}
        reflexives_last = sorted(utterance.markables, key=lambda markable: markable.is_reflexive)
        for markable in reflexives_last:
            if self.options.left_open(state, markable):
                antecedent = anchors.latest_mentions[entities[markable]] if markable in entities else None
                state.decide(
                    markable, antecedent, anchors.fates(markable, constructed, ranked), reason=reason
                )
        self.centers[utterance] = centers_of(self.realisations[utterance], state.entity, previous)

    def _anchors(
        self,
        utterance: Utterance,
        previous: Centers | None,
        supposed: Mapping[Markable, int],
        only: Sequence[Markable] | None = None,
    ) -> "_Anchors":
        markables = only or utterance.markables
        pronouns = [markable for markable in markables if markable.is_anaphor and not markable.is_reflexive]
        before = self.realisations[utterance.previous] if utterance.previous else []
        return _Anchors(self.state, self.realisations[utterance], pronouns, previous, before, supposed)

    def _partial_anchors(
        self, utterance: Utterance, previous: Centers | None, pronouns: Sequence[Markable]
    ) -> list[Anchor]:
        """Take the pronouns by prominence, and leave out each with which no anchor would pass."""
        kept: list[Markable] = []
        surviving: list[Anchor] = []
        for pronoun in pronouns[:MOST_RETRIED]:
            anchors = self._anchors(utterance, previous, supposed={}, only=[*kept, pronoun])
            if passing := [anchor for anchor in anchors if not anchor.obstacle]:
                kept.append(pronoun)
                surviving = passing
        return surviving

    def _ranked(self, utterance: Utterance, anchors: list[Anchor]) -> list[Anchor]:
        """By transition. Between equals, the higher pronouns take the higher entities."""
        ranked = sorted(anchors, key=lambda anchor: (self._cost(anchor.centers), anchor.assignment))
        following = self.following.get(utterance)
        if self.options.span == "triples" and following and len(ranked) > 1:
            return self._looking_ahead(ranked, following)
        return ranked

    def _looking_ahead(self, ranked: list[Anchor], following: Utterance) -> list[Anchor]:
        """Rank the best anchor of each Cb and transition by its cost plus the least that can follow it."""

        def cost_of_both(anchor: Anchor) -> int:
            sequels = self._anchors(following, anchor.centers, supposed=anchor.entities)
            costs = [self._cost(sequel.centers) for sequel in sequels if not sequel.obstacle]
            return self._cost(anchor.centers) + min(costs, default=self._cost(Centers([])))

        leaders: dict[tuple[int | None, str | None], Anchor] = {}
        for anchor in ranked:
            leaders.setdefault((anchor.centers.cb, anchor.centers.transition), anchor)
        ahead = sorted(leaders.values(), key=cost_of_both)
        return ahead + [anchor for anchor in ranked if anchor not in ahead]

    def _cost(self, centers: Centers) -> int:
        return cost(centers, self.options.preference)

    def _rows(self, constructed: list[Anchor], ranked: list[Anchor]) -> Iterator[Row]:
        markables = self.state.markables
        best = ranked[0] if ranked else None
        discarded = [anchor for anchor in constructed if anchor.obstacle]
        for anchor in ranked + discarded:
            centers = anchor.centers
            yield {
                "pronouns": tuple(pronoun.mention for pronoun in anchor.entities),
                "assignment": tuple(markables[entity].mention for entity in anchor.entities.values()),
                "cf": tuple(markables[entity].mention for entity in centers.cf),
                "cb": None if centers.cb is None else markables[centers.cb].mention,
                "cp": markables[centers.cf[0]].mention if centers.cf else None,
                "transition": centers.transition,
                "cheap": centers.is_cheap,
                "outcome": outcome(anchor.obstacle, anchor is best),
            }


class _Anchors:
    """The anchors of one utterance. An entity is known by its rank in the previous Cf.

    `before` is what the previous utterance realises. `supposed` gives entities to its undecided pronouns.
    """

    def __init__(
        self,
        state: State,
        realisations: Sequence[Realisation],
        pronouns: Sequence[Markable],
        previous: Centers | None,
        before: Sequence[Realisation],
        supposed: Mapping[Markable, int],
    ) -> None:
        self.state = state
        self.realisations = realisations
        self.previous = previous
        self.supposed = supposed
        self.previous_cf = previous.cf if previous else []
        earlier = [realisation.markable for realisation in before]
        earlier.sort(key=lambda markable: markable.index)
        self.latest_mentions = {self._entity(markable): markable for markable in earlier}

        self.agreeing: dict[Markable, list[int]] = {}  # the ranks that each pronoun may take
        for pronoun in sorted(pronouns, key=lambda pronoun: RANKS[pronoun.role]):
            ranks = [
                rank
                for rank, entity in enumerate(self.previous_cf)
                if not clash(pronoun.profile, self.latest_mentions[entity].profile)
            ]
            if ranks:
                self.agreeing[pronoun] = ranks
        self.pronouns = list(self.agreeing)

        # For each pronoun, with reasons: the ranks that it cannot take, and later pronouns that must differ
        self.excluded: list[dict[int, str]] = [{} for _ in self.pronouns]
        self.rivals: list[dict[int, str]] = [{} for _ in self.pronouns]
        self._contra_index()

    def __iter__(self) -> Iterator[Anchor]:
        if prod(map(len, self.agreeing.values())) <= LISTED_IN_FULL:
            return map(self._anchor, product(*self.agreeing.values()))
        distinct = {anchor.assignment: anchor for anchor in self._contenders()}
        return iter(distinct.values())

    def fates(self, pronoun: Markable, constructed: list[Anchor], ranked: list[Anchor]) -> Iterator[Row]:
        """For `explain`: each entity of the previous Cf, and the best anchor that gives it to a pronoun."""
        best_with: dict[int | None, Anchor] = {}
        for anchor in ranked + constructed:
            best_with.setdefault(anchor.entities.get(pronoun), anchor)
        for entity in self.previous_cf:
            candidate, best = self.latest_mentions[entity], best_with.get(entity)
            obstacle = best.obstacle if best else clash(pronoun.profile, candidate.profile)
            yield {
                "candidate": candidate.mention,
                "transition": best.centers.transition if best and not obstacle else None,
                "outcome": outcome(obstacle, bool(ranked) and best is ranked[0]),
            }

    def _entity(self, markable: Markable) -> int:
        return self.supposed.get(markable, self.state.entity(markable))

    def _contra_index(self) -> None:
        """Find what binding and selection rule out for each pronoun, alone and together with another."""
        places = {pronoun: place for place, pronoun in enumerate(self.pronouns)}
        for pronoun, place in places.items():
            banned = {}
            for other, ban in self.state.bans(pronoun):
                if other in places:
                    earlier, later = sorted((place, places[other]))
                    self.rivals[earlier][later] = ban
                else:
                    banned[self._entity(other)] = ban
            for rank in self.agreeing[pronoun]:
                entity = self.previous_cf[rank]
                reason = banned.get(entity) or self.state.unselected(pronoun, self.latest_mentions[entity])
                if reason:
                    self.excluded[place][rank] = reason

    def _anchor(self, assignment: Assignment) -> Anchor:
        entities = {
            pronoun: self.previous_cf[rank] for pronoun, rank in zip(self.pronouns, assignment, strict=True)
        }
        centers = centers_of(
            self.realisations, lambda markable: entities.get(markable, self._entity(markable)), self.previous
        )
        return Anchor(assignment, entities, centers, self._obstacle(assignment, centers))

    def _obstacle(self, assignment: Assignment, centers: Centers) -> str | None:
        """The first filter that an anchor fails."""
        for rank, excluded in zip(assignment, self.excluded, strict=True):
            if rank in excluded:
                return excluded[rank]
        for rank, rivals in zip(assignment, self.rivals, strict=True):
            for rival, ban in rivals.items():
                if assignment[rival] == rank:
                    return ban
        return "Rule 1" if centers.breaks_rule1 else None

    def _contenders(self) -> Iterator[Anchor]:
        """A transition depends only on the Cb and on whether it is the Cp. Give the best anchor of each."""
        search = _Search([list(rivals) for rivals in self.rivals])
        for cb_rank, cb in enumerate(self.previous_cf):
            cb_bit = 1 << cb_rank
            for domains in self._domains(cb_rank):
                assignment = search.first(domains)
                if assignment is None:
                    continue
                anchor = self._anchor(assignment)
                yield anchor
                if not anchor.obstacle and anchor.centers.cb == cb:
                    continue
                for place, domain in enumerate(domains):  # some pronoun must take the Cb, so try each
                    if domain & cb_bit:
                        assignment = search.first([*domains[:place], cb_bit, *domains[place + 1 :]])
                        if assignment:
                            yield self._anchor(assignment)

    def _domains(self, cb_rank: int) -> Iterator[list[int]]:
        """The ranks open to each pronoun, as bits, where none outranks the Cb.

        A Cp that is a pronoun gives two cases: it is the Cb, or it is not.
        """
        domains = [
            sum(1 << rank for rank in ranks if rank >= cb_rank and rank not in excluded)
            for ranks, excluded in zip(self.agreeing.values(), self.excluded, strict=True)
        ]
        cp = self.realisations[0].markable
        if cp not in self.agreeing:
            yield domains
            return
        place = self.pronouns.index(cp)
        cb_bit = 1 << cb_rank
        for cp_domain in (domains[place] & cb_bit, domains[place] & ~cb_bit):
            yield [*domains[:place], cp_domain, *domains[place + 1 :]]


class _SearchTooLong(Exception):
    """The search has used up its `EFFORT`."""


class _Search:
    """Backtracking. `rivals` lists, for each pronoun, the later ones that cannot share its entity."""

    def __init__(self, rivals: Sequence[Sequence[int]]) -> None:
        self.rivals = rivals
        self.effort_left = EFFORT

    def first(self, domains: Sequence[int]) -> Assignment | None:
        """Each domain is a set of ranks as bits. Earlier pronouns get the better ranks where they can."""
        if not all(domains):
            return None
        # For each pronoun so far: its untried ranks, and the ranks that rivals have taken from those to come
        stack: list[tuple[int, dict[int, int]]] = [(domains[0], {})]
        assignment: list[int] = []
        dead_ends = set()
        while stack:
            place = len(stack) - 1
            untried, taken = stack.pop()
            if not untried:
                dead_ends.add((place, frozenset(taken.items())))
                continue
            self.effort_left -= 1 + (len(taken) + len(self.rivals[place])) // 16
            if self.effort_left < 0:
                raise _SearchTooLong
            lowest_bit = untried & -untried
            stack.append((untried & ~lowest_bit, taken))
            assignment[place:] = [lowest_bit.bit_length() - 1]
            if len(assignment) == len(domains):
                return tuple(assignment)
            taken_next = {later: bits for later, bits in taken.items() if later > place}
            for rival in self.rivals[place]:
                taken_next[rival] = taken_next.get(rival, 0) | lowest_bit
            if (place + 1, frozenset(taken_next.items())) not in dead_ends:
                stack.append((domains[place + 1] & ~taken_next.get(place + 1, 0), taken_next))
        return None

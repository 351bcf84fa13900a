"""The anchors of Brennan, Friedman & Pollard (1987): readings of an utterance's pronouns, filtered."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from anaphora.centering.realisation import Realisation
from anaphora.centering.search import Search
from anaphora.centering.transitions import Centers, centers_of
from anaphora.discourse import Discourse, Markable
from anaphora.grammar.agreement import clash
from anaphora.grammar.roles import RANKS

LISTED_IN_FULL = 64  # assignments; past this, only those that could win are built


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
        discourse: Discourse,
        realisations: Sequence[Realisation],
        pronouns: Sequence[Markable],
        previous: Centers | None,
        before: Sequence[Realisation],
        supposed: Mapping[Markable, int],
    ) -> None:
        self.discourse, self.realisations, self.previous = discourse, realisations, previous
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
        discourse, places = self.discourse, {pronoun: i for i, pronoun in enumerate(self.pronouns)}
        for i, (pronoun, domain) in enumerate(self.domains.items()):
            banned = {}
            for other, reason in discourse.bans(pronoun):
                if other in places:
                    self._rivals[min(i, places[other])][max(i, places[other])] = reason
                else:
                    banned[self._entity(other)] = reason
            reasons = (
                banned.get(self.cf[rank]) or discourse.unselected(pronoun, self.mentions[self.cf[rank]])
                for rank in domain
            )
            self._obstacles.append({rank: why for rank, why in zip(domain, reasons, strict=True) if why})

    def _entity(self, markable: Markable) -> int:
        return self.supposed.get(markable, self.discourse.entity(markable))

"""How surely each mention is tied to a mention that can name it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from heapq import heappop, heappush
from typing import NamedTuple

from anaphora.core.document import Mention, Span
from anaphora.core.entities import Link

SHARE = 0.5  # of the other links' doubt that counts beside the weakest link's


class Tie(NamedTuple):
    """A path of links from a source: how many, the weakest, their product and the last."""

    source: Mention
    steps: int = 0
    weakest: float = 1.0
    product: float = 1.0
    last: float = 1.0

    @property
    def confidence(self) -> float:
        """Errors along a chain go together, so this lies between its weakest link and their product."""
        return float(self.weakest ** (1 - SHARE) * self.product**SHARE)

    def extended(self, probability: float) -> "Tie":
        weakest = min(self.weakest, probability)
        return Tie(self.source, self.steps + 1, weakest, self.product * probability, probability)


class Trust:
    def __init__(self, links: Sequence[Link]) -> None:
        self._neighbours: defaultdict[Span, dict[Span, float]] = defaultdict(dict)
        for link in links:
            if len(link.antecedents) == 1:
                probability = 1.0 if link.probability is None else link.probability
                anaphor, antecedent = link.anaphor.span, link.antecedents[0].span
                self._neighbours[anaphor][antecedent] = self._neighbours[antecedent][anaphor] = probability

    def ties(self, sources: Iterable[Mention]) -> dict[Span, Tie]:
        """For each mention, the source that its links reach most surely."""
        ties: dict[Span, Tie] = {}
        # The surest path comes first, and of two that are as sure, the shorter.
        queue = sorted((-1.0, 0, source.span, source.span, Tie(source)) for source in _distinct(sources))
        while queue:
            _, _, span, _, tie = heappop(queue)
            if span in ties:
                continue
            ties[span] = tie
            for neighbour, probability in self._neighbours.get(span, {}).items():
                if neighbour not in ties:
                    longer = tie.extended(probability)
                    heappush(queue, (-longer.confidence, longer.steps, neighbour, span, longer))
        return ties


def _distinct(mentions: Iterable[Mention]) -> Iterable[Mention]:
    return {mention.span: mention for mention in mentions}.values()

"""How surely each mention is tied to a mention that can name it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from heapq import heappop, heappush
from typing import NamedTuple

from anaphora.core.document import Mention, Span
from anaphora.core.entities import Link

SHARE = 0.5  # of the other links' doubt that counts beside the weakest link's


class Tie(NamedTuple):
    source: Mention
    confidence: float


class Trust:
    def __init__(self, links: Sequence[Link]) -> None:
        self._neighbours: defaultdict[Span, list[tuple[Mention, float]]] = defaultdict(list)
        for link in links:
            if len(link.antecedents) == 1:
                probability = 1.0 if link.probability is None else link.probability
                self._neighbours[link.anaphor.span].append((link.antecedents[0], probability))
                self._neighbours[link.antecedents[0].span].append((link.anaphor, probability))

    def ties(self, sources: Iterable[Mention]) -> dict[Span, Tie]:
        """For each mention, the source that its links reach most surely.

        Errors along a chain go together, so its confidence lies between its weakest link and their product.
        """
        sources = list(sources)
        ties: dict[Span, Tie] = {}
        # The surest path comes first, and of two that are as sure, the shorter.
        queue = [(-1.0, 0, source.span, 1.0, 1.0, number) for number, source in enumerate(sources)]
        queue.sort()
        while queue:
            priority, steps, span, weakest, product, number = heappop(queue)
            if span in ties:
                continue
            ties[span] = Tie(sources[number], -priority)
            for neighbour, probability in self._neighbours.get(span, ()):
                new_weakest, new_product = min(weakest, probability), product * probability
                confidence = new_weakest ** (1 - SHARE) * new_product**SHARE
                heappush(queue, (-confidence, steps + 1, neighbour.span, new_weakest, new_product, number))
        return ties

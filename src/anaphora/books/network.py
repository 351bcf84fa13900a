"""Who talks to whom in a book, and who appears with whom."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from itertools import combinations
from typing import Any

from msgspec import Struct

from anaphora.analysis import tokenised
from anaphora.books.cast import characters_of
from anaphora.books.roster import has_capital, key_of
from anaphora.core.entities import Entity
from anaphora.core.findings import Findings
from anaphora.core.records import as_lists
from anaphora.text.paragraphs import paragraph_starts
from anaphora.text.spans import merged, overlaps

LONGEST_PARAGRAPH = 3000  # characters. A longer one counts as several.


class Node(Struct, frozen=True, omit_defaults=True):
    """A character, with its entity's id and number of mentions, and the number of quotations it speaks."""

    id: int
    name: str
    type: str | None
    count: int
    quotations: int
    known: str | None = None


class Edge(Struct, frozen=True):
    """Two characters' ids, of which `source` is the more mentioned.

    `weight` counts the paragraphs in which both appear: the narration mentions them, or they speak or are
    spoken to. `source_speaks` counts the source's quotations to the target, and `target_speaks` the reverse.
    """

    source: int
    target: int
    weight: int
    source_speaks: int
    target_speaks: int


class CharacterNetwork(Struct, frozen=True):
    """Nodes from the most mentioned down, and edges from the heaviest down."""

    nodes: tuple[Node, ...] = ()
    edges: tuple[Edge, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """Plain data, as `anaphora network` writes it."""
        return {"nodes": as_lists(self.nodes), "edges": as_lists(self.edges)}


def nodes_of(result: Findings, type: str | None) -> list[Node]:
    """Those who have a name or speak."""
    speeches = Counter(quotation.entity for quotation in result.quotations)
    return [
        Node(entity.id, entity.name, entity.type, entity.count, speeches[entity.id], entity.known)
        for entity in characters_of(result, type)
        if _has_name(entity) or speeches[entity.id]
    ]


def network_of(result: Findings, type: str | None = "person", top: int | None = None) -> CharacterNetwork:
    """The network of the `top` most mentioned characters. It needs no trees."""
    nodes = nodes_of(result, type)[: top or None]
    ranks = {node.id: rank for rank, node in enumerate(nodes)}
    together: Counter[tuple[int, int]] = Counter()
    for present in _present_by_paragraph(result, ranks) if len(nodes) > 1 else ():
        together.update(combinations(sorted(present, key=ranks.__getitem__), 2))
    told = Counter((quotation.entity, quotation.addressee) for quotation in result.quotations)
    edges = [
        Edge(source, target, weight, told[source, target], told[target, source])
        for (source, target), weight in together.items()
    ]
    edges.sort(key=lambda edge: (-edge.weight, ranks[edge.source], ranks[edge.target]))
    return CharacterNetwork(tuple(nodes), tuple(edges))


def _has_name(entity: Entity) -> bool:
    """The user may have given one that the text does not hold."""
    return bool(entity.aliases or (entity.known and key_of(entity.name) and has_capital(entity.name)))


def _present_by_paragraph(result: Findings, ids: Collection[int]) -> Iterator[set[int]]:
    """One who is only talked about is not there."""
    spoken = merged(quotation.span for quotation in result.quotations)
    appearances = [
        (mention.start, entity.id)
        for entity in result.entities
        if entity.id in ids
        for mention in entity.mentions
        if not overlaps(spoken, mention.head or mention.span)
    ]
    for quotation in result.quotations:
        for id in (quotation.entity, quotation.addressee):
            if id is not None and id in ids:
                appearances.append((quotation.start, id))
    prose = tokenised(result.document).prose
    starts = [0, *(prose.breaks if prose else sorted(paragraph_starts(result.text)))]
    present: defaultdict[tuple[int, int], set[int]] = defaultdict(set)
    for offset, id in appearances:
        start = starts[bisect_right(starts, offset) - 1]
        present[start, (offset - start) // LONGEST_PARAGRAPH].add(id)
    yield from present.values()

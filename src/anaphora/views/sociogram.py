"""A book's main character in a ring of the others, with a line between two who appear together."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from anaphora.books.network import Edge, Node, network_of
from anaphora.core.findings import Findings
from anaphora.views.safety import shortened

MOST_NODES = 15
FEWEST_NODES = 3
STRONG_TIES = 30  # drawn from the start. A character's other ties show when it is chosen.
LONGEST_LABEL = 18  # characters

WIDTH, ROW, TOP = 480, 72, 50  # pixels
REACH = 165  # from the middle to the outermost character
CLEARANCE = 48  # between the middle and a line that passes it
BEND = 0.15  # the share of its way to the middle that a line is drawn in


class Dot(NamedTuple):
    node: Node
    label: str
    x: float
    y: float
    radius: float


class Tie(NamedTuple):
    edge: Edge
    path: str
    width: float
    is_strong: bool


class Sociogram(NamedTuple):
    width: int
    height: int
    dots: dict[int, Dot]
    ties: list[Tie]

    @property
    def has_talk(self) -> bool:
        return any(tie.edge.source_speaks or tie.edge.target_speaks for tie in self.ties)


def sociogram_of(result: Findings) -> Sociogram | None:
    """None where too few characters meet for a drawing to tell anything."""
    network = network_of(result, top=MOST_NODES)
    tied = {id for edge in network.edges for id in (edge.source, edge.target)}
    nodes = [node for node in network.nodes if node.id in tied]
    if len(nodes) < FEWEST_NODES:
        return None
    hub, *ring = _in_a_ring(nodes, network.edges)
    rows = (len(ring) + 1) // 2
    dots = {hub.id: _dot(hub, WIDTH / 2, TOP + ROW * (rows - 1) / 2, hub.count)}
    for place, node in enumerate(ring):
        side, row = (1, place) if place < rows else (-1, 2 * rows - 1 - place)
        latitude = 0.85 * (2 * row + 1 - rows) / max(1, rows - 1)  # short of the poles, where labels meet
        x = WIDTH / 2 + side * REACH * sqrt(1 - latitude**2)
        dots[node.id] = _dot(node, x, TOP + ROW * row, hub.count)
    ties = [
        Tie(
            edge,
            _curve(dots[edge.source], dots[edge.target], dots[hub.id]),
            round(1 + 8 * edge.weight / network.edges[0].weight, 1),
            rank < STRONG_TIES,
        )
        for rank, edge in enumerate(network.edges)
    ]
    return Sociogram(WIDTH, TOP + ROW * rows - 10, dots, ties)


def _in_a_ring(nodes: Sequence[Node], edges: Sequence[Edge]) -> list[Node]:
    """From the main character on, each is followed by the one left with whom it appears most."""
    weights = Counter({frozenset((edge.source, edge.target)): edge.weight for edge in edges})
    ring, left = [nodes[0]], list(nodes[1:])
    while left:
        ring.append(max(left, key=lambda node: weights[frozenset((ring[-1].id, node.id))]))
        left.remove(ring[-1])
    return ring


def _dot(node: Node, x: float, y: float, most_mentions: int) -> Dot:
    radius = 5 + 13 * sqrt(node.count / most_mentions)
    return Dot(node, shortened(node.name, LONGEST_LABEL), round(x), round(y), round(radius, 1))


def _curve(source: Dot, target: Dot, hub: Dot) -> str:
    """A line from the hub is straight. Any other bends inwards, but keeps clear of the hub."""
    start, end, centre = (complex(dot.x, dot.y) for dot in (source, target, hub))
    halfway = (start + end) / 2
    peak = halfway
    if source is not hub:
        outwards = halfway - centre or (end - start) * 1j
        peak = centre + outwards / abs(outwards) * max(CLEARANCE, (1 - BEND) * abs(halfway - centre))
    control = 2 * peak - halfway
    return f"M{source.x} {source.y}Q{control.real:.0f} {control.imag:.0f} {target.x} {target.y}"

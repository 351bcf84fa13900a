"""A phrase tree as SVG."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from anaphora.core.document import Span, Token
from anaphora.grammar.phrases import Phrase
from anaphora.views.templates import rendered

LETTER, GAP, PADDING, LEVEL, TOP = 7.5, 18, 6, 34, 18  # pixels


class _Node(NamedTuple):
    label: str
    x: float
    y: int
    width: float
    span: Span | None
    children: Sequence["_Node"]


def drawn(root: Phrase, tokens: Sequence[Token], spans: Mapping[Phrase, Span]) -> str:
    """A phrase that is a mention carries its span, for marking."""
    phrases = root.breadth_first()
    leaves = [phrase for phrase in phrases if not phrase.children]
    centres = {}
    width = 0.0
    for leaf in sorted(leaves, key=lambda leaf: leaf.start):
        room = LETTER * max(3, len(tokens[leaf.start].text)) + GAP
        centres[leaf] = width + room / 2
        width += room

    nodes: dict[Phrase, _Node] = {}
    for phrase in reversed(phrases):  # children before their parent
        children = [nodes[child] for child in phrase.children]
        if children:
            below = [child.x for child in children]
            label, x = phrase.label, (min(below) + max(below)) / 2
        else:
            label, x = tokens[phrase.start].text, centres[phrase]
        y = TOP + LEVEL * phrase.depth
        nodes[phrase] = _Node(label, x, y, LETTER * len(label) + 2 * PADDING, spans.get(phrase), children)

    levels = 1 + max(phrase.depth for phrase in phrases)
    return rendered("tree.svg", nodes=nodes.values(), width=width, height=LEVEL * levels)

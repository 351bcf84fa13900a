"""A phrase tree as SVG with a walk over it, as an outline for the terminal, and in brackets."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from anaphora.core.steps import Constituent, Move
from anaphora.views.accounts.hobbs import node_labels
from anaphora.views.safety import one_line

LETTER, GAP, PADDING, LEVEL, TOP = 7.5, 18, 6, 34, 18  # pixels


class Placed(NamedTuple):
    """A node in a drawing. `parent` is a place among the others, and `marks` are its classes."""

    label: str
    x: float
    y: int
    width: float
    parent: int | None
    marks: str


class Drawing(NamedTuple):
    sentence: int
    nodes: Sequence[Placed]
    width: float
    height: int


def walk_drawn(walk: Sequence[Move]) -> list[Drawing]:
    """The trees where a walk starts and where it finds its answer, with its path and its proposals marked."""
    answers = [move for move in walk[-1:] if any(outcome == "chosen" for _, outcome in move.proposals)]
    trees = {move.sentence: move.tree for move in (*walk[:1], *answers)}
    drawings = []
    for sentence, tree in trees.items():
        marks: defaultdict[int, dict[str, None]] = defaultdict(dict)
        for move in (move for move in walk if move.sentence == sentence):
            for node in move.path[:-1]:
                marks[node]["climbed"] = None
            if move.step == 1:
                marks[move.path[0]]["start"] = None
            for node, outcome in move.proposals:
                marks[node]["winner" if outcome == "chosen" else "rejected"] = None
        drawings.append(_laid_out(sentence, tree, {node: " ".join(names) for node, names in marks.items()}))
    return drawings


def _laid_out(sentence: int, tree: Sequence[Constituent], marks: Mapping[int, str]) -> Drawing:
    """Words stand side by side, and each phrase midway between its first child and its last."""
    labels = [node.word or label for node, label in zip(tree, node_labels(tree), strict=True)]
    below: list[list[float]] = [[] for _ in tree]
    width = 0.0
    for place, node in enumerate(tree):
        if node.word is not None:
            above = "" if node.parent is None else labels[node.parent]
            room = LETTER * max(3, len(node.word), len(above)) + GAP
            below[place].append(width + room / 2)
            width += room
    nodes = []
    for place, node in reversed(list(enumerate(tree))):  # children before their parent
        x = round((min(below[place]) + max(below[place])) / 2, 1)
        if node.parent is not None:
            below[node.parent].append(x)
        kind = "phrase" if node.word is None else "word"
        box = LETTER * len(labels[place]) + 2 * PADDING
        y = TOP + LEVEL * node.depth
        nodes.append(Placed(labels[place], x, y, box, node.parent, f"{kind} {marks.get(place, '')}".strip()))
    return Drawing(sentence, nodes[::-1], width, LEVEL * (1 + max(node.depth for node in tree)))


def outlined(tree: Sequence[Constituent]) -> str:
    """A line for each phrase, under its parent. Words that follow each other in a phrase share a line."""
    lines: list[tuple[int, list[str]]] = []
    open_to = None  # the phrase whose words may go on the last line
    for place, (node, label) in enumerate(zip(tree, node_labels(tree), strict=True)):
        if node.word is None:
            lines.append((node.depth, [label]))
            open_to = place
        elif lines and node.parent == open_to:
            lines[-1][1].append(node.word)
        else:
            lines.append((node.depth, [node.word]))
            open_to = node.parent
    return "".join(f"{'│ ' * depth}{one_line(' '.join(words))}\n" for depth, words in lines)


def bracketed(tree: Sequence[Constituent]) -> str:
    """As in the Penn Treebank, with each NP and S numbered."""
    parts = []
    depths_after = [node.depth for node in tree[1:]] + [0]
    for node, label, after in zip(tree, node_labels(tree), depths_after, strict=True):
        if node.word is None:
            parts.append(f"({label}")
        else:
            word = node.word.replace("(", "-LRB-").replace(")", "-RRB-")
            parts.append(f"({label} {word}{')' * (1 + node.depth - after)}")
    return " ".join(parts)

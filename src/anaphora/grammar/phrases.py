"""Phrase trees, normalised for the algorithms that walk them."""

import re
from collections.abc import Iterator

from anaphora.core.document import Tree

CLAUSES = ("S", "SINV", "SQ")

_CATEGORY = re.compile(r"-[A-Z]+-|[^-=]*")


class Phrase:
    """A node with its parent and its words. A word's own node has its tag for a label, and no children."""

    __slots__ = ("children", "depth", "label", "parent", "start", "stop")

    def __init__(self, label: str, children: "list[Phrase]", word: int = 0) -> None:
        self.label = label
        self.children = children
        self.parent: Phrase | None = None
        self.depth = 0
        self.start: int = min([child.start for child in children]) if children else word
        self.stop: int = max([child.stop for child in children]) if children else word + 1

    @property
    def is_coordinated(self) -> bool:
        return any(child.label in ("CC", "CONJP") for child in self.children[1:])

    def breadth_first(self) -> "list[Phrase]":
        """This phrase and all below it, level by level and from left to right."""
        phrases = [self]
        for phrase in phrases:
            phrases += phrase.children
        return phrases

    def climb(self) -> "Iterator[Phrase]":
        """The phrases above this one, nearest first."""
        phrase = self.parent
        while phrase:
            yield phrase
            phrase = phrase.parent


def category(label: str) -> str:
    """NP from NP-SBJ-1."""
    return label if label.isalpha() else next(_CATEGORY.finditer(label))[0]


def bottom_up(tree: Tree) -> list[Tree]:
    """Every node of a tree, each after its children."""
    trees = [tree]
    for node in trees:
        trees += [child for child in node.children if isinstance(child, Tree)]
    return trees[::-1]


def normalised(tree: Tree) -> Phrase:
    """Strip function tags and empty elements, give each possessive pronoun an NP, and flatten noun phrases.

    Every kind of clause becomes S. An NP that merely holds the determiner and noun of a larger one goes.
    """
    built: dict[int, Phrase] = {}
    for node in bottom_up(tree):
        label = category(node.label)
        children = []
        for child in node.children:
            if isinstance(child, int):
                children.append(Phrase(label, [], child))
            elif id(child) in built:  # an empty element is not
                children.append(built[id(child)])
        if not children:
            continue
        is_tagged_word = len(node.children) == 1 and isinstance(node.children[0], int)
        if is_tagged_word and label != "NP":
            built[id(node)] = Phrase("NP", children) if label == "PRP$" else children[0]
            continue
        phrase = Phrase("S" if label in CLAUSES else label, children)
        first = children[0]
        if label == first.label == "NP" and first.children:
            is_possessor = len(children) > 1 and first.children[-1].label in ("POS", "PRP$")
            if not (is_possessor or phrase.is_coordinated):
                children[:1] = first.children
        built[id(node)] = phrase
    root = built[id(tree)]
    for phrase in root.breadth_first():
        for below in phrase.children:
            below.parent = phrase
            below.depth = phrase.depth + 1
    return root

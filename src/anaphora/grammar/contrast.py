"""Modifiers that tell two things of one kind apart: *the red valve* and *the blue valve*."""

from anaphora.grammar.dependencies import Dependencies

Modifiers = frozenset[tuple[str, str]]  # relations and words

_RELATIONS = ("amod", "compound", "nummod", "nmod", "nmod:poss")


def modifiers_of(tree: Dependencies, head: int) -> Modifiers:
    return frozenset((tree.deprels[word], tree.lower(word)) for word in tree.dependents(head, *_RELATIONS))


def contrasts(one: Modifiers, other: Modifiers) -> bool:
    """Whether each noun has a modifier of one kind that the other lacks."""
    kinds = {relation for relation, _ in one - other}
    return any(relation in kinds for relation, _ in other - one)

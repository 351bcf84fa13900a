"""Modifiers that tell two things of one kind apart: *the red valve* and *the blue valve*."""

from collections.abc import Sequence

from anaphora.grammar.dependencies import Dependencies

_SCALES = """
    red orange yellow green blue purple pink brown black white grey gray|left right middle|front back rear
    |upper lower|top bottom|inner outer|north south east west|northern southern eastern western|old new
    |older younger|eldest youngest|elder younger|big small|large small|bigger smaller|larger smaller|hot cold
    |tall short|long short|male female|primary secondary|former latter|internal external|input output
    |first second third fourth fifth sixth seventh eighth ninth tenth
"""
_RIVALS: dict[str, set[str]] = {}
for _scale in map(str.split, _SCALES.split("|")):
    for _word in _scale:
        _RIVALS.setdefault(_word, set()).update(set(_scale) - {_word})


def contrasts(one: Sequence[str], other: Sequence[str]) -> bool:
    """Whether two sets of one noun's modifiers exclude each other, or hold other numbers."""
    own, theirs = set(one).difference(other), set(other).difference(one)
    are_numbered = any(map(str.isdecimal, own)) and any(map(str.isdecimal, theirs))
    return are_numbered or any(not theirs.isdisjoint(_RIVALS.get(word, ())) for word in own)


def modifiers_of(tree: Dependencies, head: int) -> tuple[str, ...]:
    return tuple(map(tree.lower, tree.dependents(head, "amod", "compound", "nummod", "flat", "dep")))

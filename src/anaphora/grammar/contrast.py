"""Modifiers that tell two things of one kind apart: *the red valve* and *the blue valve*."""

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


def contrasts(tree: Dependencies, one: int, other: int) -> bool:
    """Whether two head words are the same noun, with modifiers that exclude each other or other numbers."""
    if tree.lower(one) != tree.lower(other):
        return False
    own, theirs = (_modifiers(tree, head) for head in (one, other))
    own, theirs = own - theirs, theirs - own
    are_numbered = any(map(str.isdecimal, own)) and any(map(str.isdecimal, theirs))
    return are_numbered or any(not theirs.isdisjoint(_RIVALS.get(word, ())) for word in own)


def _modifiers(tree: Dependencies, head: int) -> set[str]:
    return {tree.lower(i) for i in tree.dependents(head, "amod", "compound", "nummod", "flat", "dep")}

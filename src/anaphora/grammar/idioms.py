"""Set phrases in which a pronoun stands for nothing that a name could: *did their best*, *as it relates*.

A frame is a few words with a slot for the pronoun, such as `did _ best`. `anaphora.training.idioms` counts
which frames take a pronoun and hardly anything else.
"""

from collections.abc import Sequence
from functools import cache

from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.stems import stems
from anaphora.grammar.tables import read_table

POSSESSIVES = ("my", "our", "your", "his", "her", "its", "their")
PAUSE = ","  # stands for any punctuation, and for the edge of a sentence
REACH = 2  # words on each side of the slot

# How many words a frame of *it* has before its slot, and how many after. A possessive's has one and one.
IT_SHAPES = ((0, 2), (1, 1), (2, 0), (1, 2), (2, 1))


def is_idiomatic(tree: Dependencies, word: int, is_possessive: bool) -> bool:
    """Whether a possessive or an *it* stands in a set phrase."""
    if not is_possessive and tree.lower(word) != "it":
        return False
    sentence = tree.sentence_of(word)
    window = [
        normal(tree.lower(i)) if i in sentence else PAUSE for i in range(word - REACH, word + REACH + 1)
    ]
    if is_possessive:
        before, noun = window[REACH - 1], window[REACH + 1]
        nouns = {noun, noun.removesuffix("s")}  # changed their minds
        return any(frame_of([form], "_'s", [one]) in _table() for form in stems(before) for one in nouns)
    for left, right in IT_SHAPES:
        if frame_of(window[REACH - left : REACH], "_", window[REACH + 1 : REACH + 1 + right]) in _table():
            return True
    return False


def normal(word: str) -> str:
    """A word in lower case as the table spells it."""
    return word.replace("’", "'") if word[-1].isalnum() else PAUSE


def frame_of(before: Sequence[str], slot: str, after: Sequence[str]) -> str:
    return "+".join([*before, slot, *after])


@cache
def _table() -> dict[str, str]:
    return read_table("idioms.txt.gz")

"""What kind of thing a noun names, by the hypernyms of its first sense in WordNet."""

from functools import cache, lru_cache
from typing import Literal, cast

from anaphora.core.document import Token
from anaphora.grammar.gender import first_names
from anaphora.grammar.stems import stems
from anaphora.grammar.tables import read_table

NounClass = Literal[
    "female", "male", "person", "animal", "plant", "food", "organization", "place", "building",
    "vehicle", "time", "number", "substance", "object", "event", "abstract",
]  # fmt: skip

# In the table of first names, and no nouns, but far likelier to be the word
_ALSO_WORDS = {
    "Her", "You", "She", "Thy", "Mine", "Any", "Yea", "Aye", "Nay", "Hey", "Amen", "Aloha", "Anyone",
}  # fmt: skip


def noun_class(token: Token) -> NounClass | None:
    if token.upos == "NUM":
        return "number"
    return _lookup(token.text.capitalize()) if token.upos == "PROPN" else _lookup(token.text.lower())


def is_capitalised(word: str) -> bool:
    """Whether WordNet knows a word only with a capital, as it does *French*."""
    return _lookup(word.capitalize()) is not None and _lookup(word.lower()) is None


def is_plainly_a_name(word: str) -> bool:
    """Whether a word is a first name and no common word, whatever a tagger says of *Mia* or *Lena*."""
    return (
        word[0].isupper()
        and len(word) > 2
        and word in first_names()
        and _lookup(word.lower()) is None
        and word not in _ALSO_WORDS
    )


@lru_cache(maxsize=1 << 14)
def _lookup(word: str) -> NounClass | None:
    table = _table()
    forms = stems(word) if word.islower() else (word,)
    for form in forms:
        if form in table:
            return cast(NounClass, table[form])
    return None


@cache
def _table() -> dict[str, str]:
    """`anaphora.training.nouns` makes it."""
    return read_table("nouns.txt.gz")

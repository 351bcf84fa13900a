"""Facts about each mention, as a row of integers. The linker compares two rows to describe a pair."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import lru_cache
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from anaphora.core.pronouns import PRONOUNS
from anaphora.grammar.gender import title_gender, word_gender
from anaphora.network.spans import Extent
from anaphora.network.windows import plain
from anaphora.text.words import Words

Fact = IntEnum(
    "Fact",
    "RANK ANCHOR START END SENTENCE PARENT QUOTATION SPEAKER GENDER PRONOUN HEAD TEXT INITIALS CORE",
    start=0,
)
CORE_WORDS = 4  # from the column CORE on: the last word of the phrase's core first, padded with 0
FACTS = Fact.CORE + CORE_WORDS

_EMPTY = {"the", "a", "an", "this", "that", "these", "those", "'s", "of", "and"}
_GENDERS = {"masculine": 1, "feminine": 2}


def describe(
    extents: Iterable[Extent], words: Words, sentences: Sequence[int], heads: Sequence[int]
) -> NDArray[np.int32]:
    """A row of `Fact`s for each mention. `sentences` and `heads` have a value for each word."""
    quotations, speakers = words.quotations.tolist(), words.speakers.tolist()
    rows = []
    for rank, (anchor, start, end) in enumerate(extents):
        first = max(start, anchor - 8)
        surface = _surface(tuple(words.texts[first : min(end, anchor + 8)]), anchor - first)
        place = sentences[anchor], heads[anchor], quotations[anchor], speakers[anchor]
        rows.append((rank, anchor, start, end, *place, *surface))
    return np.array(rows, np.int32).reshape(-1, FACTS)


@lru_cache(maxsize=1 << 12)
def _surface(texts: tuple[str, ...], anchor: int) -> tuple[int, ...]:
    """The facts from GENDER on. The core runs to the anchor, and on to the end of a name."""
    stop = anchor + 1
    while stop < len(texts) and not texts[anchor].islower() and texts[stop][:1].isupper():
        stop += 1
    keys = [_key(text) for text in texts]
    core = [key for key, text in zip(keys[:stop], texts, strict=False) if key and not title_gender(text)]
    core = [*core[::-1], *[0] * CORE_WORDS][:CORE_WORDS]
    before = texts[anchor - 1] if anchor else ""
    gender = title_gender(before) or word_gender(texts[anchor])
    capitals = "".join(text[0] for text, key in zip(texts, keys, strict=True) if key and text[0].isupper())
    return (
        _GENDERS.get(gender or "", 0),
        len(texts) == 1 and texts[0].lower() in PRONOUNS,
        _hash(_family(texts[anchor])),
        _hash(str([key for key in keys if key] or texts[anchor].lower())),
        _hash(capitals.lower()) if len(capitals) > 1 else 0,
        *core,
    )


def _family(word: str) -> str:
    lower = plain(word[:100]).lower()
    return pronoun.family if (pronoun := PRONOUNS.get(lower)) else lower.removesuffix(".") or lower


@lru_cache(maxsize=1 << 14)
def _key(word: str) -> int:
    """A number for a word that carries meaning, and 0 for any other."""
    family = _family(word)
    return _hash(family) if family[:1].isalnum() and family not in _EMPTY else 0


def _hash(text: str) -> int:
    return crc32(text.encode(errors="replace")) >> 1 | 1

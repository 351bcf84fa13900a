"""Who writes each part of a book that several people tell: *Dr. Seward's Diary*, *Letter, Lucy to Mina*."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from anaphora.books.quotes import Quote
from anaphora.grammar.markable import Markable
from anaphora.text.words import Words

LONGEST_HEADING = 40  # words
INTERRUPTION = 6  # words, such as a date, outside the quotation marks of a letter
SPOKEN_OF = 3  # times that the narration names a part's writer, from which someone else has taken over

_PAPER = r"(?:journal|diary|letter|narrative|story|log|memorandum|report|statement|telegram|note|account)"
_BEFORE_WRITER = re.compile(
    rf"(?:(?:\w+ ){{0,4}}{_PAPER}s? (?:\( .* \) )?(?:,|(?:, )?(?:\w+ )?(?:from|by|of))"
    r"|(?:\w+ ){0,3}(?:contributed|told|related|narrated|continued|resumed|written) by) (?:the )?"
)
_AFTER_WRITER = re.compile(
    rf"(?:['’]s? )(?:\w+ )?{_PAPER} (?:\W+ )*(?:continued |resumed |concluded )?(?:\W+ )*"
)
_CHAPTER = re.compile(r"^(?:chapter \w+ |[ivxlc\d]+ )?(?:[^\w ]+ )*")
_CLAUSE_WORDS = {"i", "he", "she", "it", "we", "they", "a", "was", "is", "had", "has", "were", "came"}


class Part(NamedTuple):
    """Some words of a book, and the mention in their heading of who writes them."""

    words: range
    writer: Markable
    text_start: int  # the first word after the heading


def parts_of(words: Words, people: Sequence[Markable]) -> list[Part]:
    """Each runs to the next such heading. `people` are the mentions of people by name, in order."""
    starts = [0, *np.flatnonzero(words.opens_paragraph).tolist(), len(words)]
    paragraph_of = words.opens_paragraph.cumsum().tolist()
    headings: dict[int, tuple[Markable, int]] = {}
    for person in people:
        start, stop = starts[paragraph_of[person.head]], starts[paragraph_of[person.head] + 1]
        if stop - start <= LONGEST_HEADING and _is_writer(words, person, range(start, stop)):
            headings.setdefault(start, (person, stop))
    bounds = pairwise([*headings, len(words)])
    return [Part(range(start, stop), *headings[start]) for start, stop in bounds]


def told_by_writer(part: Part, chapters: Sequence[int], namings: Sequence[int]) -> Iterator[range]:
    """The chapters of a part, up to the first whose narration speaks of the writer as of someone else.

    `chapters` are the first words of chapters, and `namings` the places where narration names the writer.
    """
    inside = [start for start in chapters if start in part.words[1:]]
    for start, stop in pairwise([part.words.start, *inside, part.words.stop]):
        first, last = np.searchsorted(namings, [start + LONGEST_HEADING, stop])
        if last - first >= SPOKEN_OF and start != part.words.start:
            return
        yield range(start, stop)


def sign_letters(parts: Sequence[Part], quotes: Sequence[Quote]) -> None:
    """A heading is the tag of the quoted paragraphs that stand right under it."""
    starts = [quote.words.start for quote in quotes]
    for part in parts:
        first, stop = (bisect_left(starts, word) for word in (part.writer.words.stop, part.words.stop))
        reach = part.text_start + INTERRUPTION
        for quote in quotes[first:stop]:
            if quote.words.start > reach:
                break
            quote.tag = quote.tag or part.writer
            reach = quote.words.stop + INTERRUPTION


def _is_writer(words: Words, person: Markable, paragraph: range) -> bool:
    if words.quotations[person.head]:
        return False
    name_ends = next(
        (word for word in person.words if word > person.head and words.texts[word][0] in "'’"),
        person.words.stop,
    )
    before = _CHAPTER.sub("", _spaced(words.texts[paragraph.start : person.words.start]))
    if not before:
        return bool(_AFTER_WRITER.fullmatch(_spaced(words.texts[name_ends : paragraph.stop])))
    is_clause = any(text.lower() in _CLAUSE_WORDS for text in words.texts[paragraph.start : paragraph.stop])
    return not is_clause and bool(_BEFORE_WRITER.fullmatch(before))


def _spaced(texts: Sequence[str]) -> str:
    return "".join(f"{text.lower()} " for text in texts if text != "_")

"""A text cut into the paragraphs and headings that the viewer shows or hides.

Every cut is at the start of a line and no character is dropped, so the cuts cannot be seen.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

from anaphora.books.chapters import Chapter
from anaphora.core.document import Document, Span
from anaphora.text.paragraphs import WRAPPED, paragraph_starts

WIDEST = 130  # characters in a line that was wrapped
LONGEST = 3000  # characters, above which wrapped lines are taken for several paragraphs

_BREAK_IN_SENTENCE = re.compile(r"[a-z,][ \t]?(?:\r\n?|\n)[ \t]{0,16}[a-z]")
_CLOSED = re.compile(r"""[.!?]["”’')\]]?\s*$""")


class Passage(NamedTuple):
    """`width` is that of its lines, if they end only because they were full. A page may join those."""

    start: int
    end: int
    chapter: int | None = None  # for a heading, the index of its chapter
    width: int = 0


def passages_of(document: Document, chapters: Sequence[Chapter]) -> list[Passage]:
    """Together they are the whole text."""
    text = document.text
    lines = _lines(text)
    if not lines:
        return [Passage(0, len(text))]
    ends = [end for _, end in lines]
    firsts = {0}  # indices into `lines`
    long_lines = sum(end - start > WIDEST for start, end in lines)
    is_wrapped = len(_BREAK_IN_SENTENCE.findall(text)) > long_lines
    if is_wrapped:
        turns = [turn.label[0] if turn.label else turn.start for turn in document.turns or ()]
        firsts.update(bisect_right(ends, offset) for offset in (*paragraph_starts(text), *turns))
        firsts.update(list(_within_long_paragraphs(text, lines, firsts)))
    else:
        firsts.update(range(len(lines)))

    headings = {}
    for number, chapter in enumerate(chapters):
        first = bisect_right(ends, chapter.start)
        stop = _end_of_heading(text, lines, first, chapter)
        headings[first] = number
        firsts.difference_update(range(first, stop))
        firsts.update((first, stop))

    starts = [0, *(start for start, _ in lines[1:]), len(text)]
    passages = []
    for first, stop in pairwise(sorted({*firsts, len(lines)})):
        width = _wrapped_width(text, lines[first:stop]) if is_wrapped else 0
        passages.append(Passage(starts[first], starts[stop], headings.get(first), width))
    return passages


def _lines(text: str) -> list[Span]:
    """Those that are not blank."""
    return [line.span() for line in re.finditer(r"[^\r\n]+", text) if not line[0].isspace()]


def _within_long_paragraphs(text: str, lines: Sequence[Span], firsts: set[int]) -> Iterator[int]:
    """Where no blank line parts the paragraphs, any line that ends a sentence may end one."""
    for first, stop in pairwise(sorted({*firsts, len(lines)})):
        if lines[stop - 1][1] - lines[first][0] > LONGEST:
            width = median_low(end - start for start, end in lines[first:stop])
            for number, (start, end) in enumerate(lines[first:stop], first):
                if end - start < width and _CLOSED.search(text, start, end):
                    yield number + 1


def _end_of_heading(text: str, lines: Sequence[Span], first: int, chapter: Chapter) -> int:
    """A title may stand on the lines after its number."""
    stop = first + 1
    while stop < len(lines) and lines[stop][1] <= chapter.end:
        if " ".join(text[slice(*lines[stop])].split()).rstrip(".") not in chapter.title:
            break
        stop += 1
    return stop


def _wrapped_width(text: str, lines: Sequence[Span]) -> int:
    """0 for short lines, and for verse, in which none starts with a small letter."""
    if len(lines) < 2:
        return 0
    width = median_low(end - start for start, end in lines[:-1])
    is_verse = len(lines) > 2 and not any(text[start:end].lstrip()[0].islower() for start, end in lines)
    return 0 if is_verse or width <= WRAPPED else width

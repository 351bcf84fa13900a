"""Project Gutenberg's header, credits and licence, which are no part of a book."""

import regex

from anaphora.core.document import Span
from anaphora.text.patterns import Pattern
from anaphora.text.spans import merged

LONGEST_HEADER = 30_000  # characters. Until 2001 the licence came first.

_OWN_LINE = r"(?<![^\n\r>\ufeff])[ \t]{0,40}+"
_REST_OF_PARAGRAPH = r"(?:[^\n\r<]|(?>\r\n|[\n\r])(?![ \t]*+[\n\r])){0,1000}+"
_CREDITS = r"(?:Produced|(?:This )?E-?(?:text|book) (?:was )?(?:prepared|produced)|Transcribed)\b"
_EDITION = r"TH(?:E|IS) (?:COPYRIGHTED )?PROJECT GUTENBERG"
_MARK = Pattern(
    rf"""(?i){_OWN_LINE}(?:(?P<start>\*\*\* ?START OF {_EDITION}[^*]{{0,300}}+\*++"""
    r"""|\*END[* ]THE SMALL PRINT![^\n\r]*+)"""
    rf"""(?:\s++{_CREDITS}{_REST_OF_PARAGRAPH})?"""
    rf"""|\*\*\* ?END OF {_EDITION}|End of (?:the |this )?Project Gutenberg(?:['’]s| E-?(?:book|text)))"""
)
_TITLE_LINE = Pattern(
    r"\ufeff?\s*+(?:The )?Project Gutenberg(?:'s| e-?(?:book|text)(?: of|,)) "
    r"[^\n\r]{1,200}, by [^\n\r]{1,80}+",
    regex.IGNORECASE,
)


def boilerplate(source: str) -> tuple[Span, ...]:
    """What lies outside the marks of a book's start and end. A file may hold several books."""
    if "Gutenberg" not in source and "GUTENBERG" not in source:
        return ()
    spans = [title.span()] if (title := _TITLE_LINE.match(source)) else []
    book_end: int | None = None
    for mark in _MARK.finditer(source):
        if not mark["start"]:
            book_end = mark.start() if book_end is None else book_end
        elif book_end is not None:
            spans.append((book_end, mark.end()))
            book_end = None
        else:
            spans.append((0 if mark.start() < LONGEST_HEADER else mark.start(), mark.end()))
    if book_end is not None:
        spans.append((book_end, len(source)))
    return merged(spans)

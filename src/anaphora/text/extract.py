"""Put a source's prose together piece by piece, and remember where each piece came from."""

import html
from array import array
from itertools import repeat

import regex

from anaphora.core.document import Prose, Span
from anaphora.text.patterns import Pattern
from anaphora.text.spans import merged

REFERENCE = Pattern(r"&(?:\#\d{1,8}|\#[xX][0-9a-fA-F]{1,8}|[A-Za-z][A-Za-z0-9]{1,31});?")
_REFERENCE_OR_SPACE = Pattern(rf"{REFERENCE.pattern}|[ \t\n\r\f]{{2,}}+|[\t\n\r\f]")


class Extract:
    """Takes pieces of a text from left to right. What is not taken is left out.

    The text may itself be prose from an earlier step. The result still maps to the first source.
    """

    def __init__(self, origin: Prose) -> None:
        self.origin = origin
        self.source = origin.text
        self.done = 0  # nothing before this offset is taken any more
        self._fixed = list(origin.fixed)
        self.html = list(origin.html)
        self._code = list(origin.code)
        self._pieces: list[str] = []
        self._starts = array("i")
        self._ends = array("i")

    def keep(self, start: int, end: int) -> None:
        start = max(start, self.done)
        if start < end:
            self._pieces.append(self.source[start:end])
            self._starts.extend(self.origin.starts[start:end])
            self._ends.extend(self.origin.ends[start:end])
            self.done = end

    def keep_decoded(self, start: int, end: int) -> None:
        """Keep text as a browser shows it: references are decoded, and a run of white space is one space."""
        for match in _REFERENCE_OR_SPACE.finditer(self.source, max(start, self.done), max(end, self.done)):
            self.keep(start, match.start())
            if match[0].isspace():
                self.put(" ", match.span())
            else:
                self.decode(match.span())
        self.keep(start, end)

    def decode(self, span: Span) -> None:
        """Take a character reference. A few need no semicolon, so text may follow one, as in `&copy2024`."""
        start, end = span
        written = self.source[start:end]
        decoded = html.unescape(written)
        if decoded == written:
            self.keep(start, end)
            return
        rest = len(decoded) - 1 if written.endswith(decoded[1:]) and decoded else 0
        self.put(decoded[: len(decoded) - rest], (start, end - rest))
        self.keep(end - rest, end)

    def put(self, text: str, span: Span) -> None:
        """Take other text in place of a span, which is not empty."""
        if span[0] >= self.done:
            start, end = self.origin.to_source(span)
            self._add(text, start, end)
            self.done = span[1]

    def put_code(self, word: str, span: Span) -> None:
        if span[0] >= self.done:
            self._code.append(self.origin.to_source(span))
            self.put(word, span)

    def fix(self, start: int, end: int) -> None:
        """Keep edits out of a span."""
        if start < end:
            self._fixed.append(self.origin.to_source((start, end)))

    def skip_to(self, offset: int) -> None:
        self.done = max(self.done, offset)

    def separate(self, space: str) -> None:
        """Add white space that the source has no characters for."""
        if self._pieces:
            self._add(space, self._ends[-1], self._ends[-1])

    def end_paragraph(self) -> None:
        if self._pieces and self._pieces[-1] != "\n\n":
            self.separate("\n\n")

    def prose(self) -> Prose:
        text, notation = "".join(self._pieces), self.origin.notation
        code, fixed = tuple(sorted(self._code)), merged(self._fixed)
        return Prose(text, notation, self._starts, self._ends, code, fixed, tuple(self.html))

    def _add(self, text: str, start: int, end: int) -> None:
        if text:
            self._pieces.append(text)
            self._starts.extend(repeat(start, len(text)))
            self._ends.extend(repeat(end, len(text)))


def with_changes(prose: Prose, changes: list[tuple[Span, str]]) -> Prose:
    """The prose with some spans of its text replaced. Of two that overlap, the first counts."""
    if not changes:
        return prose
    extract = Extract(prose)
    for span, text in sorted(changes):
        extract.keep(0, span[0])
        extract.put(text, span)
    extract.keep(0, len(prose.text))
    return extract.prose()


def with_line_feeds(text: str) -> str:
    """The text with `\\n` for every line end, and at the same length."""
    return text.replace("\r\n", " \n").replace("\r", "\n")


def with_plain_spaces(text: str) -> str:
    """As `with_line_feeds`, and without the no-break spaces and marks of direction of chats."""
    return with_line_feeds(text).replace("\u00a0", " ").replace("\u202f", " ").replace("\u200e", " ")


def line_starts(text: str) -> list[int]:
    return [0, *(match.end() for match in regex.finditer("\n", text))]

"""Write words into a source in the source's own notation."""

import html
from functools import cached_property

import regex

from anaphora.core.document import Prose, Span
from anaphora.text.extract import REFERENCE
from anaphora.text.patterns import Pattern
from anaphora.text.plain import ADDRESS
from anaphora.text.spans import overlaps
from anaphora.text.subtitles import is_webvtt

_MARKDOWN_SIGN = Pattern(
    r"""[\\`*\[\]<|~] | (?<![^\W_])_ | _(?![^\W_]) | &(?=\#?\w++;)
    | \A[>+\#-](?!\S) | (?<=\A\d{1,9})[.)](?!\S)          # these would start a block""",
    regex.VERBOSE,
)
_PIECE_OF_CODE = Pattern(rf"(`++).+?(?<!`)\1(?!`)|<[^<>\s]++>|{ADDRESS.pattern}")
_REFERENCE_OR_ESCAPE = Pattern(rf"{REFERENCE.pattern}|\\_")


class Spelling:
    """Tells where a source may be edited, and how to spell an edit there."""

    def __init__(self, source: str, prose: Prose) -> None:
        self.source, self.prose = source, prose

    def is_editable(self, span: Span) -> bool:
        """Whether a span is prose and nothing else, so that replacing it loses no markup."""
        prose = self.prose
        if overlaps(prose.fixed, span) or overlaps(prose.code, span):
            return False
        start, end = prose.from_source(span)
        if start == end or prose.to_source((start, end)) != span:
            return False
        return self._is_whole(start, end)

    def written(self, words: str, span: Span) -> str:
        """Prose as it must be written in place of a span. Code stays code."""
        notation = self.prose.notation
        if notation == "plain":
            return words
        is_html = notation != "markdown" or overlaps(self.prose.html, span)
        pieces: list[str] = []
        done = 0
        for match in _PIECE_OF_CODE.finditer(words):
            if match[0] in self._code:
                pieces += (
                    self._escaped(words[done : match.start()], is_html),
                    self._as_code(match[0], is_html),
                )
                done = match.end()
        return "".join([*pieces, self._escaped(words[done:], is_html)])

    def _is_whole(self, start: int, end: int) -> bool:
        """Whether no markup lies among some characters of the prose. A broken word is still whole."""
        for i in range(start + 1, end):
            between = self.source[self.prose.ends[i - 1] : self.prose.starts[i]]
            if between.strip("-\u00ad \t\r\n"):
                return False
        return True

    def _escaped(self, words: str, is_html: bool) -> str:
        pieces = list(words)
        if not is_html:
            for sign in _MARKDOWN_SIGN.finditer(words):
                pieces[sign.start()] = "\\" + sign[0]
        elif self.prose.notation != "subtitles" or is_webvtt(self.source):  # SRT has no escapes
            pieces = [html.escape(character, quote=False) for character in words]
        for i, character in enumerate(words):
            habit = self._habits.get(character)
            if habit and (habit.startswith("&") or not is_html):
                pieces[i] = habit
        return "".join(pieces)

    def _as_code(self, word: str, is_html: bool) -> str:
        written = self._code[word]
        if written.startswith("<") and word.startswith("`"):  # an element
            return " ".join(written.split())
        if not is_html:
            return written if "\n" not in written and "\r" not in written else word
        if self.prose.notation == "markdown" and word.startswith("`"):
            return f"<code>{html.escape(word.strip('`'), quote=False)}</code>"
        return self._escaped(word, is_html)

    @cached_property
    def _code(self) -> dict[str, str]:
        """How the source writes each piece of code."""
        prose = self.prose
        return {prose.text[slice(*prose.from_source(span))]: self.source[slice(*span)] for span in prose.code}

    @cached_property
    def _habits(self) -> dict[str, str]:
        """The characters that the source escapes more often than not, such as `é` in a page of ASCII."""
        escapes: dict[str, list[str]] = {}
        for match in _REFERENCE_OR_ESCAPE.finditer(self.source):
            start, end = self.prose.from_source(match.span())
            is_character = end - start == 1 and self.prose.to_source((start, end)) == match.span()
            if is_character and (match[0].endswith(";") or match[0].startswith("\\")):
                escapes.setdefault(self.prose.text[start], []).append(match[0])
        return {
            character: found[0]
            for character, found in escapes.items()
            if not character.isspace() and 2 * len(found) > self.prose.text.count(character)
        }

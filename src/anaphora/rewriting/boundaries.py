"""Where a chunk may end: before a heading or a paragraph if it can, and within a word only if it must."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise

from anaphora.core.document import Document, Sentence, Span
from anaphora.core.entities import Edit
from anaphora.rewriting.constructs import constructs_of
from anaphora.text.patterns import Pattern
from anaphora.text.spans import merged, overlaps

LEAST_FILL = 0.4  # of a chunk's room, that it fills before a better kind of place counts
LONGEST_HEADING = 12  # words
LOOK_AROUND = 200  # characters

_LINE_START = Pattern(r"(?>\r\n|[\n\r\f\x85\u2028\u2029])(?=[^\S\n\r\f]*+\S)")
_BLANK_LINE = Pattern(r"\n[^\S\n]*+\n(?=[^\S\n]*+\S)")
_BETWEEN_TAGS = Pattern(r">(?=<)")
_SPACE = Pattern(r"[^\S\u00a0\u202f](?=\S)")
_CLAUSE_END = Pattern(r"[,;:—–]\s++")
_CHARACTER = Pattern(r"\X")
_OPENING_TAG = Pattern(r"(?r)<(?!br\b|hr\b|img\b)[A-Za-z][^<>]*+(?<!/)>\s*+\Z")
_CLOSING_TAG = Pattern(r"\s*+</")
_HEADING = Pattern(r"\s*+(?:\#{1,6}\s|(?:<[A-Za-z][^<>]*+>\s*+){0,3}<[hH][1-6])")
_SENTENCE_ENDS = tuple(".!?…\"”’')")


class Boundaries:
    """No cut falls within an edit, or within a piece of markup that `size` characters can hold."""

    def __init__(self, document: Document, edits: Sequence[Edit], size: int) -> None:
        self._document, self._text = document, document.text
        self._edits = [(edit.start, edit.end) for edit in edits]
        fitting = [(start, end) for start, end in constructs_of(document) if end - start <= size]
        self._whole = merged([*fitting, *self._edits])
        # Each kind of place holds those of the kinds before it.
        self._sections: list[int] = []
        self._paragraphs: list[int] = []
        self._lines: list[int] = []  # that start a sentence
        self._sentences: list[int] = []
        self._with_lead_ins: list[int] = []
        if not document.tokens:
            return
        self._with_lead_ins += self._places_in((0, document.tokens[0].start))
        for before, after in pairwise(document.sentences):
            self._add_places_between(before, after)
        self._with_lead_ins += self._places_in((document.tokens[-1].end, len(self._text)))

    def best(self, start: int, limit: int) -> int:
        """The best end, at `limit` or before it, for a chunk."""
        filled = start + int(LEAST_FILL * (limit - start))
        choices = [
            (self._sections, filled),
            (self._paragraphs, filled),
            (self._lines, filled),
            (self._sentences, filled),
            (self._with_lead_ins, start),
        ]
        for places, floor in choices:
            count = bisect_right(places, limit)
            if count and places[count - 1] > floor:
                return places[count - 1]
        return self._within_sentence(start, filled, limit)

    def _add_places_between(self, before: Sentence, after: Sentence) -> None:
        tokens, prose = self._document.tokens, self._document.prose
        last, first = tokens[before.tokens[-1]], tokens[after.tokens[0]]
        breaks = prose.breaks if prose else ()
        is_paragraph = bisect_left(breaks, last.end) < bisect_right(breaks, first.start)
        is_heading = len(before.tokens) <= LONGEST_HEADING and not last.text.endswith(_SENTENCE_ENDS)
        leads_in = last.text == ":" or (is_paragraph and is_heading)
        for place in self._places_in((last.end, first.start)):
            self._with_lead_ins.append(place)
            is_section = is_paragraph and bool(_HEADING.match(self._text, place))
            if is_section and not (leads_in and self._follows_section(before)):
                self._sections.append(place)
            if leads_in:
                continue
            self._sentences.append(place)
            if is_paragraph or self._text[place - 1] in "\n\r":
                self._lines.append(place)
            if is_paragraph:
                self._paragraphs.append(place)

    def _follows_section(self, sentence: Sentence) -> bool:
        """Whether the last section found starts right before a sentence, which is then its heading."""
        tokens = self._document.tokens
        first = sentence.tokens.start
        return first == 0 or (bool(self._sections) and self._sections[-1] >= tokens[first - 1].end)

    def _places_in(self, gap: Span) -> list[int]:
        """Between two sentences, each of which keeps its own tags, and the marks that start its line."""
        start, end = gap
        if self._text[start:end] == " ":  # by far the commonest
            return [] if overlaps(self._whole, (end, end)) else [end]
        at_tags = [place for place in self._ends_of(_BETWEEN_TAGS, start, end) if self._is_clean(place)]
        for pattern in (_BLANK_LINE, _LINE_START, _SPACE):
            places = list(self._ends_of(pattern, start, end))
            if places or at_tags:
                return sorted([*filter(self._is_clean, places), *at_tags])
        return []

    def _within_sentence(self, start: int, filled: int, limit: int) -> int:
        """For a sentence, or a block of code, that is too long for a chunk."""
        lines = (_BLANK_LINE, _LINE_START)
        is_prose = bool(self._document.covering((filled, limit)))
        kinds = (_CLAUSE_END, *lines) if is_prose else (*lines, _CLAUSE_END)
        for floor in (filled, start):
            for pattern in (*kinds, _SPACE, _BETWEEN_TAGS):
                places = [place for place in self._ends_of(pattern, floor, limit) if self._is_clean(place)]
                if places:
                    return places[-1]
        characters = list(self._ends_of(_CHARACTER, start, limit))
        for whole in (self._whole, self._edits):
            if places := [place for place in characters if not overlaps(whole, (place, place))]:
                return places[-1]
        return limit

    def _ends_of(self, pattern: Pattern, start: int, end: int) -> Iterator[int]:
        """Where a pattern's matches end, up to `end`. It may look a little further."""
        for match in pattern.finditer(self._text, start, end + LOOK_AROUND):
            if match.end() > end:
                return
            yield match.end()

    def _is_clean(self, place: int) -> bool:
        if overlaps(self._whole, (place, place)) or _CLOSING_TAG.match(self._text, place):
            return False
        return not _OPENING_TAG.match(self._text, max(0, place - LOOK_AROUND), place)

"""CSV and TSV, streamed. Each row remembers how it was spelled, so that writing it changes one cell only."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from anaphora.core.errors import AnaphoraError, InputError
from anaphora.formats.columns import Columns, matching_columns
from anaphora.formats.parts import RESULT_COLUMN, Original, Part
from anaphora.text.encodings import BYTE_ORDER_MARK, Encoding
from anaphora.text.files import LARGEST
from anaphora.text.lines import Lines

MOST_TITLES = 20  # lines above the header

_SEPARATORS = {"csv": ",;\t|", "tsv": "\t,;|"}
_FORMULA = re.compile(r"\s*[=+\-@]")

_Line = tuple[int, str | InputError]


def as_spreadsheet_text(cell: str) -> str:
    """A cell that a spreadsheet will not take for a formula."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


class _Record(NamedTuple):
    """One or more lines. With `quoted` false, its quotation marks are only part of its text."""

    line: int
    lines: str
    cells: list[str] | InputError
    quoted: bool = True


@dataclass
class _Row(Original):
    """`text` is decoded, and `cells` are what it holds."""

    text: str
    encoding: Encoding
    cells: list[str]
    separator: str
    columns: Columns
    quoted: bool

    def with_text(self, text: str) -> bytes:
        old_text = self.cells[self.columns.text]
        if text == old_text:
            return self.saved
        if not (_FORMULA.match(old_text) and old_text.lstrip()[0] == text.lstrip()[:1]):
            text = as_spreadsheet_text(text)  # a name has come to the front
        spelled = self._spelled()
        had_quotes = spelled[self.columns.text] != old_text
        opens_quotes = self.quoted and text.startswith('"')
        needs_quotes = opens_quotes or any(mark in text for mark in (self.separator, "\r", "\n"))
        spelled[self.columns.text] = _in_quotes(text) if had_quotes or needs_quotes else text
        return self._joined(spelled)

    def with_result(self, result: str) -> bytes:
        return self._with_cell(_in_quotes(result) if result else "")

    def _with_cell(self, cell: str) -> bytes:
        spelled, width = self._spelled(), len(self.columns.names)
        spelled += [""] * (width - len(spelled))
        spelled.insert(width, cell)
        return self._joined(spelled)

    def _spelled(self) -> list[str]:
        """The cells with their quotation marks."""
        spelled, start = [], 0
        for cell in self.cells:
            has_quotes = self.quoted and self.text.startswith('"', start)
            spelled.append(_in_quotes(cell) if has_quotes else cell)
            start += len(spelled[-1]) + 1
        return spelled

    def _joined(self, spelled: list[str]) -> bytes:
        line_end = self.text[len(self.text.rstrip("\r\n")) :]
        return self.encoding.encode(self.separator.join(spelled) + line_end)


class _Header(_Row):
    def with_text(self, text: str) -> bytes:
        return self.saved

    def with_result(self, result: str) -> bytes:
        if RESULT_COLUMN in self.cells:
            raise AnaphoraError(f"{self.columns.source} has a column {RESULT_COLUMN!r} already: rename it")
        return self._with_cell(RESULT_COLUMN)


def read_delimited(lines: Lines, format: str, text_field: str) -> Iterator[Part]:
    """A part for each row, the header and whatever stands above it included."""
    csv.field_size_limit(max(csv.field_size_limit(), LARGEST))
    records = _Records(lines)
    titles, separator = _find_header(records, _SEPARATORS[format], text_field)
    columns = None
    for record in records.read(separator):
        saved = lines.as_saved(record.lines)
        content, original = None, Original(saved)
        try:
            if record.line > titles:
                text, encoding = lines.decoded(record.lines, record.line)
                cells = _decoded_cells(record, text, separator)
                if columns is None:
                    columns = Columns(cells, text_field, lines.source, record.line)
                    records.width = len(cells)
                    original = _Header(saved, text, encoding, cells, separator, columns, record.quoted)
                elif any(cell.strip() for cell in cells):
                    content = columns.document(_fitted(cells, columns, record.line), format, record.line)
                    original = _Row(saved, text, encoding, cells, separator, columns, record.quoted)
        except InputError as error:
            if columns is None:
                raise
            yield Part(error, len(saved), format, original)
        else:
            yield Part(content, len(saved), format, original)


class _Records:
    """Lines can be put back, so that a quotation mark that is never closed takes no other row with it."""

    def __init__(self, lines: Lines) -> None:
        self.source = lines.source
        self.width = 0  # the number of columns, once it is known
        self._lines = iter(lines)
        self._put_back: deque[_Line] = deque()

    def take(self, taken: list[_Line]) -> Iterator[str]:
        """The next lines, each also added to `taken`. It stops at one that is too long."""
        while numbered := (self._put_back.popleft() if self._put_back else next(self._lines, None)):
            taken.append(numbered)
            line = numbered[1]
            if isinstance(line, InputError):
                return
            yield line.removeprefix(BYTE_ORDER_MARK) if len(taken) == 1 else line

    def put_back(self, lines: list[_Line]) -> None:
        self._put_back.extendleft(reversed(lines))

    def peek(self, separator: str) -> list[str]:
        """The cells of the next record, if this is the separator."""
        taken: list[_Line] = []
        cells = next(csv.reader(islice(self.take(taken), MOST_TITLES), delimiter=separator), [])
        self.put_back(taken)
        return cells

    def read(self, separator: str) -> Iterator[_Record]:
        while True:
            taken: list[_Line] = []
            try:
                cells = next(csv.reader(self.take(taken), delimiter=separator, strict=True), None)
            except csv.Error:
                cells = None
            if not taken:
                return
            yield self._record(taken, cells, separator)

    def _record(self, taken: list[_Line], cells: list[str] | None, separator: str) -> _Record:
        number, first_line = taken[0]
        if isinstance(first_line, InputError):
            return _Record(number, "", first_line)
        lines = [line for _, line in taken if isinstance(line, str)]
        # Many programs write TSV with no quoting at all, so a cell may just start with a quotation mark.
        if separator == "\t" and (cells is None or self._are_rows(lines)):
            self.put_back(taken[1:])
            return _Record(number, first_line, _split_at_tabs(first_line), quoted=False)
        if cells is None:
            self.put_back(taken[1:])
            cause = 'a quoted cell does not end where it should: inside one, write " as ""'
            return _Record(number, first_line, InputError(self.source, cause, number))
        return _Record(number, "".join(lines), cells)

    def _are_rows(self, lines: list[str]) -> bool:
        """Whether each of several lines has all of a TSV file's columns."""
        if len(lines) < 2 or self.width < 2:
            return False
        return all(line.count("\t") == self.width - 1 for line in lines)


def _find_header(records: _Records, separators: str, text_field: str) -> tuple[int, str]:
    """The number of lines above the header, and the separator. Titles have fewer cells than the header."""
    passed: list[_Line] = []
    titles: list[dict[str, list[str]]] = []  # the cells of each line, under each separator
    try:
        while len(titles) < MOST_TITLES:
            splits = {separator: records.peek(separator) for separator in separators}
            for separator in sorted(separators, key=lambda separator: -len(splits[separator])):
                names = splits[separator]
                is_below_titles = all(_is_title(title[separator], names) for title in titles)
                if is_below_titles and matching_columns(names, text_field):
                    return len(titles), separator
            if next(records.take(passed), None) is None:
                break
            titles.append(splits)
    finally:
        records.put_back(passed)
    # No line has the column, so the error is to list those of the first that looks like a header.
    for number, splits in enumerate(titles):
        separator = max(separators, key=lambda separator: len(splits[separator]))
        if _filled(splits[separator]) > 1:
            return number, separator
    return 0, separators[0]


def _is_title(cells: list[str], header: list[str]) -> bool:
    return len(cells) < len(header) or _filled(cells) < min(2, _filled(header))


def _filled(cells: list[str]) -> int:
    return sum(1 for cell in cells if cell.strip())


def _decoded_cells(record: _Record, text: str, separator: str) -> list[str]:
    if isinstance(record.cells, InputError):
        raise record.cells
    if text == record.lines:
        return record.cells
    if not record.quoted:
        return _split_at_tabs(text)
    return next(csv.reader([text], delimiter=separator), [])


def _fitted(cells: list[str], columns: Columns, line: int) -> list[str]:
    """A cell for each column. Blank cells at the end of a row may be missing, or be too many."""
    width = len(columns.names)
    if len(cells) <= columns.text or _filled(cells[width:]):
        cause = (
            f"the header has {width} columns and this row has {len(cells)}:"
            " put quotation marks around a cell that holds a separator or a line break"
        )
        raise InputError(columns.source, cause, line)
    return cells + [""] * (width - len(cells))


def _split_at_tabs(line: str) -> list[str]:
    return line.rstrip("\r\n").split("\t")


def _in_quotes(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"'

"""CSV and TSV, streamed. Each row remembers how it was spelled, so that writing it changes one cell only."""

import csv
from collections.abc import Iterator
from dataclasses import dataclass

from anaphora.core.errors import AnaphoraError, InputError
from anaphora.formats.columns import Columns
from anaphora.formats.parts import RESULT_COLUMN, Original, Part
from anaphora.text.encodings import Encoding
from anaphora.text.files import LARGEST
from anaphora.text.lines import Lines
from anaphora.text.tables import (
    FORMULA,
    SEPARATORS,
    Record,
    Records,
    as_spreadsheet_text,
    filled,
    find_header,
    split_at_tabs,
)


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
        if not (FORMULA.match(old_text) and old_text.lstrip()[0] == text.lstrip()[:1]):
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
    records = Records(lines)
    titles, separator = find_header(records, SEPARATORS[format], text_field)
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


def _decoded_cells(record: Record, text: str, separator: str) -> list[str]:
    if isinstance(record.cells, InputError):
        raise record.cells
    if text == record.lines:
        return record.cells
    if not record.quoted:
        return split_at_tabs(text)
    return next(csv.reader([text], delimiter=separator), [])


def _fitted(cells: list[str], columns: Columns, line: int) -> list[str]:
    """A cell for each column. Blank cells at the end of a row may be missing, or be too many."""
    width = len(columns.names)
    if len(cells) <= columns.text or filled(cells[width:]):
        cause = (
            f"the header has {width} columns and this row has {len(cells)}:"
            " put quotation marks around a cell that holds a separator or a line break"
        )
        raise InputError(columns.source, cause, line)
    return cells + [""] * (width - len(cells))


def _in_quotes(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"'

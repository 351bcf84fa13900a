"""The records of a delimited table as people save it: any separator, and perhaps titles above the header."""

import csv
import re
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from anaphora.core.errors import InputError
from anaphora.text.encodings import BYTE_ORDER_MARK
from anaphora.text.lines import Lines

LISTED = 30  # columns named in an error
MOST_TITLES = 20  # lines above the header

SEPARATORS = {"csv": ",;\t|", "tsv": "\t,;|"}
FORMULA = re.compile(r"\s*[=+\-@]")

_Line = tuple[int, str | InputError]


def matching_columns(names: Sequence[str], wanted: str) -> list[int]:
    """Case and surrounding spaces count only where they tell columns apart."""
    exact = [index for index, name in enumerate(names) if name == wanted]
    return exact or [
        index for index, name in enumerate(names) if name.strip().casefold() == wanted.casefold()
    ]


def listed(names: Sequence[str]) -> str:
    shown = ", ".join(repr(name[:40]) for name in names[:LISTED]) or "none"
    return f"{shown} and {len(names) - LISTED} more" if len(names) > LISTED else shown


def from_spreadsheet_text(cell: str) -> str:
    """A cell without the mark that `as_spreadsheet_text` puts before it."""
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell, 1) else cell


def as_spreadsheet_text(cell: str) -> str:
    """A cell that a spreadsheet will not take for a formula."""
    return f"'{cell}" if FORMULA.match(cell) else cell


class Record(NamedTuple):
    """One or more lines. With `quoted` false, its quotation marks are only part of its text."""

    line: int
    lines: str
    cells: list[str] | InputError
    quoted: bool = True


class Records:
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

    def read(self, separator: str) -> Iterator[Record]:
        while True:
            taken: list[_Line] = []
            try:
                cells = next(csv.reader(self.take(taken), delimiter=separator, strict=True), None)
            except csv.Error:
                cells = None
            if not taken:
                return
            yield self._record(taken, cells, separator)

    def _record(self, taken: list[_Line], cells: list[str] | None, separator: str) -> Record:
        number, first_line = taken[0]
        if isinstance(first_line, InputError):
            return Record(number, "", first_line)
        lines = [line for _, line in taken if isinstance(line, str)]
        # Many programs write TSV with no quoting at all, so a cell may just start with a quotation mark.
        if separator == "\t" and (cells is None or self._are_rows(lines)):
            self.put_back(taken[1:])
            return Record(number, first_line, split_at_tabs(first_line), quoted=False)
        if cells is None:
            self.put_back(taken[1:])
            cause = 'a quoted cell does not end where it should: inside one, write " as ""'
            return Record(number, first_line, InputError(self.source, cause, number))
        return Record(number, "".join(lines), cells)

    def _are_rows(self, lines: list[str]) -> bool:
        """Whether each of several lines has all of a TSV file's columns."""
        if len(lines) < 2 or self.width < 2:
            return False
        return all(line.count("\t") == self.width - 1 for line in lines)


def find_header(records: Records, separators: str, text_field: str) -> tuple[int, str]:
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
        if filled(splits[separator]) > 1:
            return number, separator
    return 0, separators[0]


def _is_title(cells: list[str], header: list[str]) -> bool:
    return len(cells) < len(header) or filled(cells) < min(2, filled(header))


def filled(cells: list[str]) -> int:
    return sum(1 for cell in cells if cell.strip())


def split_at_tabs(line: str) -> list[str]:
    return line.rstrip("\r\n").split("\t")

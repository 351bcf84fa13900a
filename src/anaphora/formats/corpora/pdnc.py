"""The Project Dialogism Novel Corpus: whole novels, with their characters and each quotation's speaker."""

import ast
import csv
import io
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from anaphora.core.document import Document, Span
from anaphora.core.errors import InputError
from anaphora.grammar.gender import is_title
from anaphora.text.files import name_of, read_text

TEXT, CHARACTERS, QUOTATIONS = "novel_text.txt", "character_info.csv", "quotation_info.csv"
NOBODY = ("_unknowable", "_group")

_WORD_BEFORE = re.compile(r"(\w+)(\.?)\s+$")
_CAPITAL_AFTER = re.compile(r"[ \n][A-Z][a-z]")


class Speech(NamedTuple):
    """A quotation, in the parts that its tags cut it into. `kind` is explicit, anaphoric or implicit."""

    parts: list[Span]
    speaker: str
    addressees: list[str]
    kind: str


@dataclass(frozen=True)
class Novel:
    """Characters go by their main names.

    `annotated` are the names in quotations that the corpus gives to one character. `listed` are the other
    places where a name from its list of characters stands by itself.
    """

    document: Document
    speeches: list[Speech]
    annotated: dict[Span, str]
    listed: dict[Span, str]


def novel_folders(folder: Path) -> list[Path]:
    """Of a clone, its `data` folder, or one novel's."""
    for pattern in (QUOTATIONS, f"*/{QUOTATIONS}", f"data/*/{QUOTATIONS}"):
        if files := sorted(folder.glob(pattern)):
            return [file.parent for file in files]
    return []


def pdnc(folder: Path) -> list[Novel]:
    return [_novel(novel) for novel in novel_folders(folder)]


def _novel(folder: Path) -> Novel:
    text = read_text(folder / TEXT).replace("\r\n", "\n")  # as a clone on Windows has them
    bearers = _bearers(folder / CHARACTERS)
    speeches, annotated = [], {}
    for row in _rows(folder / QUOTATIONS):
        parts = row.value("quoteByteSpans", list[Span])
        wordings = [text[start:end].split() for start, end in parts]
        if wordings != [part.split() for part in row.value("subQuotationList", list[str])]:
            raise row.error(f"the quotation is not at its place in {TEXT}")
        speaker, *addressees = (
            bearers.get(name, name) for name in (row.cell("speaker"), *row.value("addressees", list[str]))
        )
        if speaker not in NOBODY:
            addressees = [name for name in addressees if name not in NOBODY]
            speeches.append(Speech(parts, speaker, addressees, row.cell("quoteType").lower()))
        for (start, end), referents in _mentions(row):
            if len(referents) == 1 and " ".join(text[start:end].split()) in bearers:
                annotated[start, end] = bearers.get(referents[0], referents[0])
    annotated = {span: name for span, name in annotated.items() if name not in NOBODY}
    listed = {span: name for span, name in _occurrences(text, bearers) if span not in annotated}
    return Novel(Document(text, folder.resolve().name), speeches, annotated, listed)


@dataclass(frozen=True)
class _Row:
    cells: Mapping[str, str | None]
    path: Path
    line: int

    def error(self, cause: str) -> InputError:
        return InputError(name_of(self.path), cause, self.line)

    def cell(self, column: str) -> str:
        cell = self.cells.get(column)
        if cell is None:
            raise self.error(f"the row has no {column}")
        return cell

    def value(self, column: str, type: Any) -> Any:
        """A cell that holds a Python literal."""
        try:
            return msgspec.convert(ast.literal_eval(self.cell(column)), type)
        except (SyntaxError, TypeError, ValueError, msgspec.ValidationError):
            raise self.error(f"{column} is not a list as PDNC writes it") from None


def _rows(path: Path) -> Iterator[_Row]:
    reader = csv.DictReader(io.StringIO(read_text(path), newline=""))
    try:
        for cells in reader:
            yield _Row(cells, path, reader.line_num)
    except csv.Error as error:
        raise InputError(name_of(path), f"is not CSV: {error}", reader.line_num) from None


def _mentions(row: _Row) -> Iterator[tuple[Span, list[str]]]:
    spans = row.value("mentionSpansList", list[list[Span]])
    referents = row.value("mentionEntitiesList", list[list[list[str]]])
    if list(map(len, spans)) != list(map(len, referents)):
        raise row.error("mentionSpansList and mentionEntitiesList differ in length")
    for part in zip(spans, referents, strict=True):
        yield from zip(*part, strict=True)


def _bearers(path: Path) -> dict[str, str]:
    """The main name for each name that only one character has."""
    rows = list(_rows(path))
    bearers: dict[str, set[str]] = {}
    for row in rows:
        for alias in row.value("Aliases", list[str]):
            bearers.setdefault(alias, set()).add(row.cell("Main Name"))
    bearers |= {row.cell("Main Name"): {row.cell("Main Name")} for row in rows}
    return {
        alias: min(names)
        for alias, names in bearers.items()
        if len(names) == 1 and alias.strip() and alias not in NOBODY
    }


def _occurrences(text: str, bearers: Mapping[str, str]) -> Iterator[tuple[Span, str]]:
    """Where a listed name is no part of a longer one, as *Sloane* is of *Mrs. Sloane*."""
    spellings = {" ".join(name.split()): bearer for name, bearer in bearers.items()}
    names = [r"\s+".join(map(re.escape, name.split())) for name in sorted(spellings, key=len, reverse=True)]
    for found in re.finditer(rf"\b(?:{'|'.join(names)})\b", text) if names else ():
        start, end = found.span()
        if not (_ends_in_a_name(text[max(0, start - 30) : start]) or _CAPITAL_AFTER.match(text, end)):
            yield (start, end), spellings[" ".join(found[0].split())]


def _ends_in_a_name(text: str) -> bool:
    """A title, or a word with a capital in the middle of a sentence."""
    found = _WORD_BEFORE.search(text)
    if not found or not found[1].istitle():
        return False
    return is_title(found[1]) or (not found[2] and text[: found.start()].rstrip()[-1:].islower())

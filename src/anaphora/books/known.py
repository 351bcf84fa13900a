"""Entities that the user tells of, read from a table or from plain data."""

import csv
import os
import re
import reprlib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from anaphora.books.deeds import RELATIONS
from anaphora.core.document import Mention
from anaphora.core.errors import AnaphoraError, InputError
from anaphora.core.pronouns import PRONOUNS
from anaphora.text.encodings import Encoding
from anaphora.text.files import name_of, read_text
from anaphora.text.lines import Lines
from anaphora.text.tables import (
    SEPARATORS,
    Records,
    filled,
    find_header,
    from_spreadsheet_text,
    listed,
    matching_columns,
)

Knowledge = str | os.PathLike[str] | Iterable[Mapping[str, Any]] | None  # a table's path, or its rows

FIELDS = ("id", "name", "aliases", "type", "pronouns")
TYPES = (
    "person", "organization", "place", "object", "animal", "plant", "substance", "event", "time", "abstract"
)  # fmt: skip

_COUNTS = (
    "count",
    "quotations",
    "first_chapter",
    "last_chapter",
    *RELATIONS,
    "known",
)  # what a cast has besides
_OTHER_SPELLINGS = {"organisation": "organization", "company": "organization", "location": "place"}
_PLACE = re.compile(r"\S @\d+$")
_BETWEEN_NAMES = re.compile(r"[;|\r\n]")
_COMMA = re.compile(r",(?!\s*(?:inc|ltd|llc|l\.?l?\.?p|plc|corp|co|jr|sr|esq)\b)", re.IGNORECASE)


class Identity(Struct, frozen=True, eq=False):
    """One who is known to differ from every other. Only the user's own have an `id`.

    One that a text defines has no `name` either, since its mentions give that.
    """

    name: str = ""
    id: str | None = None
    aliases: tuple[str, ...] = ()
    type: str | None = None
    pronouns: tuple[str, ...] = ()  # of the third person, by their subject forms


NOBODY = Identity()


class _Row(Struct):
    name: str
    id: str | int | None = None
    aliases: str | list[str] | None = None
    type: str | None = None
    pronouns: str | list[str] | dict[str, int] | None = None


def known_entities(known: Knowledge) -> list[Identity]:
    if known is None:
        return []
    if isinstance(known, str | os.PathLike):
        return _identities(_table_rows(Path(known)))
    if isinstance(known, Mapping) or not isinstance(known, Iterable):
        raise AnaphoraError(
            f"known cannot be {reprlib.repr(known)}: give a CSV file's path, or a list of dicts"
        )
    return _identities(_data_rows(known))


_Placed = tuple[Any, str, int | None]  # a row, with its source and line


def _data_rows(rows: Iterable[Any]) -> Iterator[_Placed]:
    for number, row in enumerate(rows):
        source = f"known[{number}]"
        for field in row if isinstance(row, Mapping) else ():
            if field not in (*FIELDS, *_COUNTS):
                raise InputError(source, f"there is no field {field!r}: choose from {', '.join(FIELDS)}")
        yield row, source, None


def _table_rows(path: Path) -> Iterator[_Placed]:
    """Columns other than ours are the user's own notes."""
    source = name_of(path)
    records = Records(Lines.of_text(read_text(path), source, Encoding()))
    try:
        titles, separator = find_header(records, SEPARATORS["csv"], "name")
    except csv.Error as error:
        raise InputError(source, f"is no table: {error}") from None
    header: list[str] = []
    columns: dict[str, int] = {}
    for record in records.read(separator):
        if record.line <= titles:
            continue
        if isinstance(record.cells, InputError):
            raise record.cells
        if not header:
            header = record.cells
            columns = _columns(header, source, record.line)
        elif filled(record.cells[len(header) :]):
            cause = (
                f"the header has {len(header)} columns and this row has {len(record.cells)}:"
                " put quotation marks around a cell that holds a separator"
            )
            raise InputError(source, cause, record.line)
        elif filled(record.cells):
            cells = record.cells + [""] * len(header)
            row = {field: from_spreadsheet_text(cells[column]) for field, column in columns.items()}
            yield row, source, record.line
    if not header:
        raise InputError(source, "is empty: it needs a header with the column 'name'", 1)


def _columns(header: list[str], source: str, line: int) -> dict[str, int]:
    columns = {}
    for field in FIELDS:
        found = matching_columns(header, field)
        if len(found) > 1:
            raise InputError(source, f"{len(found)} columns are called {field!r}: rename all but one", line)
        if found:
            columns[field] = found[0]
    if "name" not in columns:
        raise InputError(source, f"has no column 'name', only {listed(header)}", line)
    return columns


def _identities(rows: Iterable[_Placed]) -> list[Identity]:
    identities: dict[str | None, Identity] = {}
    for row, source, line in rows:
        try:
            identity = _identity(msgspec.convert(row, _Row))
        except (msgspec.ValidationError, AnaphoraError) as error:
            raise InputError(source, str(error), line) from None
        if earlier := identities.get(identity.id):
            cause = (
                f"the id {identity.id!r} is already that of {earlier.name!r}: give each row an id of its own"
            )
            raise InputError(source, cause, line)
        identities[identity.id] = identity
    return list(identities.values())


def _identity(row: _Row) -> Identity:
    """A row without an id goes by its name."""
    name = " ".join(row.name.split())
    if not name:
        raise AnaphoraError("the name is empty")
    id = "" if row.id is None else str(row.id).strip()
    id = re.sub(r"^(\d+)\.0$", r"\1", id)  # as pandas writes a column of numbers that has a gap
    type = (row.type or "").strip().lower()
    type = _OTHER_SPELLINGS.get(type, type)
    if type not in ("", *TYPES):
        raise AnaphoraError(f"unknown type {row.type!r}: choose from {', '.join(TYPES)}")
    aliases = split_names(row.aliases) if isinstance(row.aliases, str) else row.aliases or []
    return Identity(name, id or name, tuple(aliases), type or None, _families(row.pronouns or ""))


def split_names(cell: str) -> list[str]:
    """A JSON list, or names between semicolons or bars, or else between commas."""
    if cell.lstrip().startswith('["'):
        try:
            return msgspec.json.decode(cell, type=list[str])
        except msgspec.DecodeError:
            raise AnaphoraError("the aliases start like a JSON list of strings, and are none") from None
    separator = _BETWEEN_NAMES if _BETWEEN_NAMES.search(cell) else _COMMA
    return [name.strip() for name in separator.split(cell) if name.strip()]


def _families(pronouns: str | list[str] | dict[str, int]) -> tuple[str, ...]:
    """From *she/her* or a list. Of a cast's counts, only the commonest is to be trusted."""
    if isinstance(pronouns, dict):
        return _families(sorted(pronouns, key=pronouns.__getitem__, reverse=True))[:1]
    words = re.findall(r"[^\W\d]+", pronouns if isinstance(pronouns, str) else " ".join(pronouns))
    families = []
    for word in words:
        pronoun = PRONOUNS.get(word.lower())
        if pronoun is None:
            raise AnaphoraError(f"{word!r} is no pronoun: choose from he, she, it, they, xe, ze, ey")
        if pronoun.person == 3:
            families.append(pronoun.family)
    return tuple(dict.fromkeys(families))


def placed_alias(mention: Mention) -> str:
    """What ties a row to someone without a name: *her father @10234* is only the mention at that offset."""
    return f"{' '.join(mention.text.split())} @{mention.start}"


def is_placed(alias: str) -> bool:
    return bool(_PLACE.search(alias))


def usual_pronoun(counts: dict[str, int]) -> str:
    """The commonest of the third person, if there is one."""
    return "".join(_families(counts))

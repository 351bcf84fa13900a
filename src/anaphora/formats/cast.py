"""A cast as CSV, which can be corrected and read back as known entities."""

import csv
import io
from collections.abc import Iterable, Mapping
from itertools import count
from typing import Any

from anaphora.books.known import FIELDS, split_names, usual_pronoun
from anaphora.formats.jsonl import json_line
from anaphora.text.tables import as_spreadsheet_text


class CastTable:
    """One file. No two of its rows have one id, and only a known entity has one of the `known_ids`."""

    def __init__(self, known_ids: Iterable[str]) -> None:
        self._known_ids = set(known_ids)
        self._used: set[str] = set()
        self._spare_ids = map(str, count())
        self._has_header = False

    def rows(self, cast: Iterable[Mapping[str, Any]], document: str | None) -> str:
        """The rows of one document, which is named where the file may hold several."""
        rows = []
        if not self._has_header:
            rows.append(
                [*FIELDS, "count", "quotations", *(() if document is None else ("document", "known"))]
            )
        for entity in cast:
            others = [alias for alias in entity["aliases"] if alias != entity["name"]]
            row = [self._id_of(entity), entity["name"], _joined(others), entity["type"] or ""]
            row += usual_pronoun(entity["pronouns"]), str(entity["count"]), str(entity["quotations"])
            if document is not None:
                row += document, entity.get("known", "")
            rows.append(row)
        table = io.StringIO()
        csv.writer(table).writerows(map(as_spreadsheet_text, row) for row in rows)
        self._has_header = True
        return table.getvalue()

    def _id_of(self, entity: Mapping[str, Any]) -> str:
        id = str(entity.get("known", entity["id"]))
        while id in self._used or (id in self._known_ids and id != entity.get("known")):
            id = next(self._spare_ids)
        self._used.add(id)
        return id


def _joined(names: list[str]) -> str:
    """Between semicolons, unless they would then be read back as other names."""
    plain = "; ".join(names)
    return plain if not plain.startswith('["') and split_names(plain) == names else json_line(names).rstrip()

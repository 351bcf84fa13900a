"""A book's tables as CSV that a spreadsheet opens rightly. The cast's can be read back as known entities."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any

from anaphora.books.deeds import RELATIONS
from anaphora.books.known import FIELDS, NOBODY, Identity, placed_alias, split_names, usual_pronoun
from anaphora.books.network import CharacterNetwork
from anaphora.books.roster import has_capital, key_of
from anaphora.core.findings import Findings
from anaphora.formats.ids import TableIds
from anaphora.formats.jsonl import json_line
from anaphora.text.encodings import BYTE_ORDER_MARK
from anaphora.text.tables import as_spreadsheet_text

WORDS = 10  # in a cell that counts what a character does or has

_Rows = Iterable[Mapping[str, Any]]


class _Sheet:
    """One file, which may hold the rows of many documents. `known` are the user's entities, by id."""

    columns: Sequence[str]

    def __init__(self, known: Mapping[str, Identity]) -> None:
        self._known = known
        self._ids = TableIds(known)
        self._has_header = False

    def _lines(self, result: Findings, rows: _Rows) -> str:
        """Excel needs the byte order mark to read UTF-8. Text is quoted, as some also split at semicolons."""
        file = io.StringIO()
        if not self._has_header:
            file.write(BYTE_ORDER_MARK)
            csv.writer(file).writerow([*self.columns, "document"])
            self._has_header = True
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        for row in rows:
            cells = [*(row[column] for column in self.columns), result.id]
            writer.writerow(as_spreadsheet_text(cell) if isinstance(cell, str) else cell for cell in cells)
        return file.getvalue()


class CastSheet(_Sheet):
    columns = (*FIELDS, "count", "quotations", "first_chapter", "last_chapter", *RELATIONS, "known")

    def rows(self, result: Findings, cast: _Rows) -> str:
        """One who has no name to themselves is tied to their first mention.

        What the user has told of an entity is written again, so that corrections add up.
        """
        ids = self._ids.of(result)
        entities = {entity.id: entity for entity in result.entities}
        bearers = Counter(key for entity in result.entities for key in set(map(key_of, entity.aliases)))
        rows = []
        for row in cast:
            entity = entities[row["id"]]
            told = self._known.get(entity.known or "", NOBODY)
            aliases = [*filter(has_capital, entity.aliases), *told.aliases]
            if not told.aliases and all(bearers[key_of(alias)] > 1 for alias in aliases):
                aliases += map(placed_alias, entity.mentions[:1])
            cells: dict[str, object] = {
                "id": ids[entity.id],
                "aliases": _joined(list(dict.fromkeys(aliases))),
                "pronouns": "/".join(told.pronouns) or usual_pronoun(row["pronouns"]),
                "known": entity.known,
                **{relation: _counted(row[relation]) for relation in RELATIONS},
            }
            rows.append({**row, **cells})
        return self._lines(result, rows)


class QuotationSheet(_Sheet):
    columns = (
        "chapter",
        "speaker",
        "addressee",
        "text",
        "words",
        "start",
        "end",
        "speaker_id",
        "addressee_id",
    )

    def rows(self, result: Findings, quotations: _Rows) -> str:
        ids = self._ids.of(result)
        rows = (
            {**row, "speaker_id": ids.get(row["speaker_id"]), "addressee_id": ids.get(row["addressee_id"])}
            for row in quotations
        )
        return self._lines(result, rows)


class EdgeSheet(_Sheet):
    columns = ("source", "target", "weight", "source_speaks", "target_speaks", "source_id", "target_id")

    def rows(self, result: Findings, network: CharacterNetwork) -> str:
        """Gephi makes a node of each name, so namesakes get their ids too."""
        ids = self._ids.of(result)
        bearers = Counter(node.name for node in network.nodes)
        names = {
            node.id: node.name if bearers[node.name] == 1 else f"{node.name} ({ids[node.id]})"
            for node in network.nodes
        }
        rows = []
        for edge in network.to_dict()["edges"]:
            source, target = edge["source"], edge["target"]
            ends = {"source": names[source], "target": names[target]}
            rows.append(edge | ends | {"source_id": ids[source], "target_id": ids[target]})
        return self._lines(result, rows)


def _counted(words: Mapping[str, int]) -> str:
    return "; ".join(f"{word} {count}" for word, count in islice(words.items(), WORDS))


def _joined(names: list[str]) -> str:
    """Between semicolons, unless they would then be read back as other names."""
    plain = "; ".join(names)
    return plain if not plain.startswith('["') and split_names(plain) == names else json_line(names).rstrip()

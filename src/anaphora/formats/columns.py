"""What tables of every format share: a row is a document, and one of its columns holds the text."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from anaphora.core.document import Document, Source
from anaphora.core.errors import InputError
from anaphora.result import Resolution
from anaphora.text.tables import listed, matching_columns


class Columns:
    """A table's header. `line` is where it stands."""

    def __init__(self, names: Sequence[str], text_field: str, source: str, line: int | None = None) -> None:
        found = matching_columns(names, text_field)
        if len(found) > 1:
            raise InputError(
                source, f"{len(found)} columns are called {text_field!r}: rename all but one", line
            )
        if not found:
            cause = f"has no column {text_field!r}: with --text-field, choose from {listed(names)}"
            raise InputError(source, cause, line)
        self.source = source
        self.names = _told_apart(names)
        self.text = found[0]
        self.id = next((index for index in matching_columns(names, "id") if index != self.text), None)
        # A result has a `text` and an `id` of its own. Every other column is carried through.
        self._carried = [index for index in range(len(names)) if index != self.id]
        if text_field == "text":
            self._carried.remove(self.text)

    def document(self, cells: Sequence[Any], format: str, line: int) -> Resolution:
        """A row's document. A cell without a value gives an empty one."""
        fields = {self.names[index]: cells[index] for index in self._carried}
        id = None if self.id is None or cells[self.id] == "" else cells[self.id]
        if not isinstance(id, str | int | None):
            id = str(id)
        source = Source(self.source, format, line, fields=fields)
        title, author = title_and_author(fields, self.names[self.text])
        return Resolution(Document(cells[self.text] or "", id, source=source, title=title, author=author))


def title_and_author(fields: Mapping[str, Any], text_field: str) -> tuple[str | None, str | None]:
    """From a record's fields of those names. One that is no string is only carried through."""
    strings = {
        name.strip().casefold(): value
        for name, value in fields.items()
        if isinstance(value, str) and name != text_field
    }
    return strings.get("title") or None, strings.get("author") or None


def _told_apart(names: Sequence[str]) -> list[str]:
    """A second column called `note` becomes `note.1`, as in pandas."""
    taken, repeats = set(names), Counter[str]()
    distinct = []
    for name in names:
        new_name = name
        while repeats[name] and new_name in taken:
            new_name = f"{name}.{repeats[name]}"
            repeats[name] += 1
        repeats[name] = repeats[name] or 1
        taken.add(new_name)
        distinct.append(new_name)
    return distinct

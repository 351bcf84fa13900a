"""JSON Lines: texts to resolve, and our own results."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import msgspec

from anaphora.core.document import Document, Source, Turn
from anaphora.core.errors import AnaphoraError, InputError
from anaphora.core.records import as_lists
from anaphora.formats.builder import attempt
from anaphora.result import Resolution
from anaphora.rewriting.edits import applied
from anaphora.text.files import split_lines

_OURS = ("version", "id", "text", "entities", "links", "quotations", "rewritten", "edits")


class _Text(msgspec.Struct):
    text: str
    id: str | int | None = None
    turns: tuple[Turn, ...] | None = None


def read_jsonl(text: str, source: str, *, entities: bool | None) -> Iterator[Resolution | InputError]:
    """A result or an error for each record. `entities` are required, ignored, or with None optional.

    A file that is one JSON value, a list of records or a record spread over lines, is read as well.
    """
    lines = [(number, line) for number, line in enumerate(split_lines(text), 1) if line.strip()]
    if lines and (lines[0][1].strip() == "{" or lines[0][1].lstrip().startswith("[")):
        whole = attempt(_decode, text, source, None)
        if not isinstance(whole, InputError):
            for number, record in enumerate(whole if isinstance(whole, list) else [whole], 1):
                yield attempt(_result, record, f"{source}[{number}]", 1, entities)
            return
        if lines[0][1].strip() in ("{", "["):
            yield whole
            return
    for number, line in lines:
        yield attempt(read_record, line, source, number, entities)


def read_record(line: str, source: str, number: int, entities: bool | None) -> Resolution:
    return _result(_decode(line, source, number), source, number, entities)


def write_json(result: Resolution, **more: object) -> str:
    """With the other fields of its input record. One that has a name of ours gets `input_` in front."""
    record = result.to_dict() | more
    theirs = result.document.source.fields if result.document.source else {}
    for name, value in theirs.items():
        while name in record:
            name = f"input_{name}"
        record[name] = value
    return json_line(record)


def rewritten_fields(result: Resolution, **options: Any) -> dict[str, Any]:
    """What rewriting adds to a result's JSON record."""
    edits = result.edits(**options)
    return {"rewritten": applied(result.text, edits), "edits": as_lists(edits)}


def json_line(record: object) -> str:
    return msgspec.json.encode(record).decode() + "\n"


def _decode(text: str, source: str, line: int | None) -> Any:
    try:
        return msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(
            source, f"broken JSON: {str(error).removeprefix('JSON is malformed: ')}", line
        ) from None


def _result(record: Any, source: str, line: int, entities: bool | None) -> Resolution:
    try:
        plain = msgspec.convert(record, _Text)
        is_ours = "version" in record and "entities" in record and "links" in record
        fields = {
            name: value
            for name, value in record.items()
            if name not in (_OURS if is_ours else ("text", "id"))
        }
        document = Document(
            plain.text, plain.id, source=Source(source, "json", line, fields=fields), turns=plain.turns
        )
        if entities is False or (entities is None and not _has_entities(record)):
            return Resolution(document)
        return replace(Resolution.from_dict(record), document=document)
    except msgspec.ValidationError as error:
        raise InputError(
            source, f'a record needs a "text" and may have an "id" and "turns": {error}', line
        ) from None
    except AnaphoraError as error:
        raise InputError(source, str(error), line) from None


def _has_entities(record: dict[str, Any]) -> bool:
    """Whether a record's `entities` are meant as ours are, since users have fields of that name too."""
    entities = record.get("entities")
    return isinstance(entities, list) and any(isinstance(own, dict) and "mentions" in own for own in entities)

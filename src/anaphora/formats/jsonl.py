"""JSON Lines: texts to resolve, and our own results."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NoReturn

import msgspec

from anaphora.core.chunks import Chunk
from anaphora.core.document import Document, Notation, Source, Turn
from anaphora.core.errors import AnaphoraError, InputError
from anaphora.core.records import JSON_VERSION, as_lists
from anaphora.formats.builder import attempt
from anaphora.formats.columns import title_and_author
from anaphora.formats.parts import Part
from anaphora.result import Resolution
from anaphora.rewriting.edits import applied
from anaphora.text.files import extension_of, split_lines
from anaphora.text.lines import Lines
from anaphora.text.tables import listed, matching_columns

_OURS = ("version", "id", "text", "entities", "links", "quotations", "rewritten", "edits")
_SURROGATE = re.compile("[\ud800-\udfff]")
_ENCODER = msgspec.json.Encoder(enc_hook=str)  # a table's cell may be of a type that JSON lacks


class _About(msgspec.Struct):
    """What a record may say of its text."""

    id: str | int | None = None
    turns: tuple[Turn, ...] | None = None
    text_notation: Notation | None = None


def is_one_value(opening: str, path: Path) -> bool:
    """Whether a file starts like a list of records, or like one record that is spread over lines."""
    first_line = re.split(r"[\r\n]", opening[:20_000].lstrip(), maxsplit=1)[0].strip()
    if first_line == "{" or first_line.startswith("["):
        return True
    is_unfinished = first_line.endswith(("{", "[", ",", ":")) and len(first_line) < 10_000
    return is_unfinished and extension_of(path) not in (".jsonl", ".ndjson")


@dataclass
class JsonReader:
    """Gives a result or an error for each record. `entities` are required, ignored, or with None optional."""

    source: str
    text_field: str = "text"
    entities: bool | None = None

    def read_lines(self, lines: Lines) -> Iterator[Part]:
        for number, line in lines:
            if isinstance(line, InputError):
                yield Part(line, 0, "json")
            elif line.lstrip("\ufeff").strip():
                yield Part(attempt(self._read_line, lines, line, number), len(line), "json")

    def read_value(self, text: str) -> Iterator[Resolution | InputError]:
        """A file that is one JSON value, or else JSON Lines whose first line only looked like one."""
        whole = attempt(_decode, text, self.source, None)
        if not isinstance(whole, InputError):
            for number, record in enumerate(whole if isinstance(whole, list) else [whole], 1):
                yield attempt(self._result, record, f"{self.source}[{number}]", 1)
            return
        lines = [(number, line) for number, line in enumerate(split_lines(text), 1) if line.strip()]
        if lines[0][1].strip() in ("{", "["):
            yield whole
            return
        for number, line in lines:
            yield attempt(self._read_record, line, number)

    def _read_line(self, lines: Lines, line: str, number: int) -> Resolution:
        return self._read_record(lines.decoded(line, number)[0], number)

    def _read_record(self, line: str, number: int) -> Resolution:
        return self._result(_decode(line, self.source, number), self.source, number)

    def _result(self, record: Any, source: str, line: int) -> Resolution:
        try:
            text = self._text(record)
            about = msgspec.convert(record, _About)
            origin = Source(source, "json", line, fields=self._other_fields(record))
            title, author = title_and_author(record, self.text_field)
            document = Document(
                text,
                about.id,
                source=origin,
                turns=about.turns,
                notation=about.text_notation,
                title=title,
                author=author,
            )
            has_entities = self.text_field == "text" and _has_entities(record)
            if self.entities is False or (self.entities is None and not has_entities):
                return Resolution(document)
            return replace(Resolution.from_dict(record), document=document)
        except msgspec.ValidationError as error:
            raise InputError(source, f"a field that describes the text is wrong: {error}", line) from None
        except AnaphoraError as error:
            raise InputError(source, str(error), line) from None

    def _text(self, record: Any) -> str:
        needed = f'a record needs a "{self.text_field}"'
        if not isinstance(record, dict):
            raise AnaphoraError(f"{needed}, and this is no JSON object")
        if self.text_field not in record:
            raise AnaphoraError(f"{needed}: with --text-field, choose from {listed(list(record))}")
        text = record[self.text_field]
        if not isinstance(text, str):
            raise AnaphoraError(f"{needed} that is a string, not {json_line(text)[:40].strip()}")
        return text

    def _other_fields(self, record: dict[str, Any]) -> dict[str, Any]:
        """What the output is to carry through. An earlier result of ours is replaced by the new one."""
        replaced = {"id", "text_notation"}
        if self.text_field == "text":
            replaced.update(_OURS if _is_result(record) else ["text"])
        return {name: value for name, value in record.items() if name not in replaced}


def write_json(result: Resolution, **more: object) -> str:
    """With the other fields of its input record. One that has a name of ours gets `input_` in front."""
    return _with_carried(result.to_dict() | more, _carried(result))


def write_chunks(result: Resolution, chunks: Sequence[Chunk], text_field: str) -> str:
    """A record for each chunk, with those fields of the input record that do not grow with its text."""
    carried = dict(_carried(result))
    carried.pop("turns", None)
    if text_field != "text":
        names = list(carried)
        for column in matching_columns(names, text_field):
            del carried[names[column]]
    return "".join(
        _with_carried({"version": JSON_VERSION, "id": result.id, "chunk": number} | chunk.to_dict(), carried)
        for number, chunk in enumerate(chunks)
    )


def _carried(result: Resolution) -> dict[str, Any]:
    return result.document.source.fields if result.document.source else {}


def _with_carried(record: dict[str, Any], carried: dict[str, Any]) -> str:
    for name, value in carried.items():
        while name in record:
            name = f"input_{name}"
        record[name] = value
    return json_line(record)


def rewritten_fields(result: Resolution, **options: Any) -> dict[str, Any]:
    """What rewriting adds to a result's JSON record."""
    edits = result.edits(**options)
    return {"rewritten": applied(result.text, edits), "edits": as_lists(edits)}


def json_line(record: object) -> str:
    return _ENCODER.encode(record).decode() + "\n"


def _decode(text: str, source: str, line: int | None) -> Any:
    try:
        return msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        cause = _python_habit(text) or str(error).removeprefix("JSON is malformed: ")
        raise InputError(source, f"broken JSON: {cause}", line) from None


def _python_habit(text: str) -> str | None:
    """What is wrong, if it is one of the two things that Python's `json` writes and JSON forbids."""

    def refuse(constant: str) -> NoReturn:
        raise AnaphoraError(f"{constant} is no JSON value: write null in its place")

    try:
        respelled = json.dumps(json.loads(text, parse_constant=refuse), ensure_ascii=False)
    except AnaphoraError as error:
        return str(error)
    except (ValueError, RecursionError):
        return None
    half = _SURROGATE.search(respelled)
    return half and f"\\u{ord(half[0]):04x} is a lone surrogate, which is half of a character: remove it"


def _has_entities(record: dict[str, Any]) -> bool:
    """Whether a record's `entities` are meant as ours are, since users have fields of that name too."""
    entities = record.get("entities")
    return isinstance(entities, list) and any(_has(entity, "mentions") for entity in entities)


def _is_result(record: dict[str, Any]) -> bool:
    entities, links = record.get("entities"), record.get("links")
    return (
        record.get("version") == JSON_VERSION
        and isinstance(entities, list)
        and isinstance(links, list)
        and all(_has(entity, "mentions") for entity in entities)
        and all(_has(link, "anaphor") for link in links)
    )


def _has(value: object, field: str) -> bool:
    return isinstance(value, dict) and field in value

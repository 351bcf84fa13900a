"""From a file to the documents in it."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

from anaphora.core.document import Document, Source
from anaphora.core.errors import AnaphoraError, InputError, needing
from anaphora.formats.builder import attempt, strictly
from anaphora.formats.conll import read_conll
from anaphora.formats.conllu import read_conllu
from anaphora.formats.delimited import read_delimited
from anaphora.formats.detection import TABLES, InputFormat, detect, notation_of
from anaphora.formats.folders import list_files
from anaphora.formats.gap import read_gap
from anaphora.formats.jsonl import JsonReader, is_one_value
from anaphora.formats.litbank import read_litbank
from anaphora.formats.marked import read_marked
from anaphora.formats.parts import Part, WholeText
from anaphora.formats.penn import read_penn
from anaphora.formats.winobias import read_winobias
from anaphora.result import Resolution
from anaphora.text.encodings import Encoding, codec_named, decode, is_wide, refuse_other_files
from anaphora.text.files import is_regular, name_of, opened, read_opening, read_rest, read_text
from anaphora.text.lines import Lines


@dataclass(frozen=True)
class ReadOptions:
    """How to read the inputs. A record's `entities` are required, ignored, or with None optional."""

    format: InputFormat | None = None
    text_field: str = "text"
    encoding: str | None = None
    entities: bool | None = None

    def __post_init__(self) -> None:
        if self.format not in (None, *get_args(InputFormat)):
            raise AnaphoraError(
                f"unknown format {self.format!r}: choose from {', '.join(get_args(InputFormat))}"
            )
        if self.encoding is not None:
            codec_named(self.encoding)


def read(
    path: str | os.PathLike[str],
    format: InputFormat | None = None,
    *,
    entities: bool | None = None,
    text_field: str = "text",
    encoding: str | None = None,
) -> Iterator[Resolution]:
    """The documents of a file or folder, with the coreference that they hold. Raises at the first error.

    With `entities=True`, a record must have them. `text_field` names the text of a record or a row.
    """
    options = ReadOptions(format, text_field, encoding, entities)
    for file in strictly(list_files([Path(path)])):
        yield from strictly(part.content for part in parts_of(file, options) if part.content is not None)


def parts_of(path: Path, options: ReadOptions) -> Iterator[Part]:
    """A result or an error for each document of a file. JSON Lines and tables are streamed."""
    try:
        yield from _parts(path, options)
    except InputError as error:
        yield Part(error)


def _parts(path: Path, options: ReadOptions) -> Iterator[Part]:
    name = name_of(path)
    with opened(path) as file:
        opening = read_opening(file)
        refuse_other_files(opening, name)
        first_lines = opening.decode("utf-8-sig", "replace")
        format = options.format or detect(first_lines, path, options.text_field)
        if format == "parquet":
            yield from _parquet_parts(path, options)
            return
        has_records = format in TABLES or (format == "json" and not is_one_value(first_lines, path))
        if has_records and not is_wide(opening, options.encoding):
            yield from _records(Lines.streamed(opening, file, name, options.encoding), format, options)
            return
        data = read_rest(file, opening, path)
    text, encoding = decode(data, name, options.encoding)
    yield from _parts_of_text(text, encoding, len(data), path, options)


def _parquet_parts(path: Path, options: ReadOptions) -> Iterator[Part]:
    _refuse_as_key(name_of(path), options)
    try:
        with needing("parquet"):
            from anaphora.formats.parquet import read_parquet
    except AnaphoraError as error:
        raise InputError(name_of(path), str(error)) from None
    return read_parquet(path, options.text_field)


def _records(lines: Lines, format: InputFormat, options: ReadOptions) -> Iterator[Part]:
    if format == "json":
        return JsonReader(lines.source, options.text_field, options.entities).read_lines(lines)
    _refuse_as_key(lines.source, options)
    return read_delimited(lines, format, options.text_field)


def _refuse_as_key(table: str, options: ReadOptions) -> None:
    if options.entities:
        raise InputError(table, "holds no coreference: expected CoNLL-2012, CoNLL-U, LitBank or JSON results")


def _parts_of_text(
    text: str, encoding: Encoding, size: int, path: Path, options: ReadOptions
) -> Iterator[Part]:
    name = name_of(path)
    format = options.format or detect(text, path, options.text_field)
    if format in ("csv", "tsv") or (format == "json" and not is_one_value(text, path)):
        yield from _records(Lines.of_text(text, name, encoding), format, options)
        return
    contents = _documents(text, path, format, options)
    if contents is None:
        document = Document(text, source=Source(name, "text"), notation=notation_of(path, format))
        yield Part(Resolution(document), size, "text", WholeText(b"", encoding))
        return
    lengths = [len(content.text) if isinstance(content, Resolution) else 0 for content in contents]
    bytes_per_character = size / (1 + sum(lengths))
    for content, length in zip(contents, lengths, strict=True):
        yield Part(content, length * bytes_per_character, format)


def _documents(
    text: str, path: Path, format: InputFormat, options: ReadOptions
) -> list[Resolution | InputError] | None:
    """Those of a file that is read whole. None if it is simply a text."""
    name = name_of(path)
    match format:
        case "json":
            return list(JsonReader(name, options.text_field, options.entities).read_value(text))
        case "conll":
            return list(read_conll(text, name))
        case "conllu":
            return list(read_conllu(text, name))
        case "penn":
            return list(read_penn(text, name))
        case "litbank":
            return [attempt(read_litbank, text, path)]
        case "gap":
            return [
                row if isinstance(row, InputError) else Resolution(row.document)
                for row in read_gap(text, name)
            ]
        case "winobias":
            return list(read_winobias(text, name))
        case "marked":
            return list(read_marked(text, name))
    return None


def parse(
    text: str, path: Path, format: InputFormat | None = None, *, entities: bool | None = None
) -> Iterator[Resolution | InputError]:
    """A result or an error for each document of a file that has been read already."""
    try:
        for part in _parts_of_text(text, Encoding(), len(text), path, ReadOptions(format, entities=entities)):
            if part.content is not None:
                yield part.content
    except InputError as error:
        yield error


def format_of(path: Path) -> InputFormat | None:
    """The format of a regular file. None for a folder or a pipe, which cannot be read twice."""
    return detect(read_text(path), path) if is_regular(path) else None

"""From the files and folders that a user names to the documents in them."""

import os
import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Literal

from anaphora.core.document import Document, Source
from anaphora.core.errors import InputError
from anaphora.formats.builder import attempt, strictly
from anaphora.formats.conll import read_conll
from anaphora.formats.conllu import read_conllu
from anaphora.formats.gap import read_gap
from anaphora.formats.jsonl import read_jsonl, read_record
from anaphora.formats.litbank import read_litbank
from anaphora.formats.marked import read_marked
from anaphora.formats.penn import read_penn
from anaphora.formats.winobias import read_winobias
from anaphora.result import Resolution
from anaphora.text.files import LARGEST, decoded, is_regular, name_of, opened, read_rest, read_text

InputFormat = Literal["text", "json", "conll", "conllu", "penn", "litbank", "gap", "winobias", "marked"]

_BY_SUFFIX: dict[str, InputFormat] = {
    **dict.fromkeys([".jsonl", ".ndjson", ".json"], "json"),
    ".conllu": "conllu",
    ".conll": "conll",
    ".ptb": "penn",
    ".mrg": "penn",
    ".ann": "litbank",
    ".marked": "marked",
}
_BY_OPENING: dict[InputFormat, re.Pattern[str]] = {
    "conll": re.compile(r"#\s*begin document\b"),
    "conllu": re.compile(
        r"(?:#[^\r\n]*+\s++)*+(?:1(?:-[0-9]+)?|0\.1)(?:\t[^\t\r\n]++){9}[ \t]*(?:[\r\n]|$)"
        r"|#\s*(?:newdoc|sent_id|global\.Entity)\b"
    ),
    "json": re.compile(r'(?:\[\s*)?\{\s*"[^"\n]*"\s*:'),
    "penn": re.compile(r"\(\s*(?:ROOT|TOP|S)?\s*\([A-Z][-A-Z0-9$=]*\s*[(\w]\S*\s*[\w()][^()]*\)\s*[()]"),
    "gap": re.compile(r"ID\tText\tPronoun\t"),
    "litbank": re.compile(r"MENTION\t"),
}
_RECORD = re.compile(rb'(?:\xef\xbb\xbf)?[ \t]*\{[ \t]*"[^\r]*+\r?\n?')


def list_files(paths: Iterable[Path]) -> list[Path | InputError]:
    """Files in the order given. A folder gives all files below it by name, hidden ones aside."""
    found: list[Path | InputError] = []

    def unreadable(error: OSError) -> None:
        found.append(InputError(name_of(Path(error.filename)), f"cannot be read: {error.strerror}"))

    for path in paths:
        if not os.path.isdir(path):
            found.append(path)
            continue
        count = len(found)
        for folder, folders, names in os.walk(path, onerror=unreadable):
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            # LitBank's text files are read with their annotation.
            paired = {name.removesuffix(".ann") + ".txt" for name in names if name.endswith(".ann")}
            found += [Path(folder, name) for name in sorted(set(names) - paired) if not name.startswith(".")]
        if len(found) == count:
            found.append(InputError(name_of(path), "is a folder with no files in it"))
    return found


def detect(text: str, path: Path) -> InputFormat:
    """The format that a file's first lines show, or else its extension, or else plain text."""
    if "_stereotyped_type" in path.name:
        return "winobias"
    opening = text[:20_000].lstrip()
    by_opening = (format for format, pattern in _BY_OPENING.items() if pattern.match(opening))
    return next(by_opening, _BY_SUFFIX.get(Path(path.name.lower().removesuffix(".gz")).suffix, "text"))


def parse(
    text: str, path: Path, format: InputFormat | None = None, *, entities: bool | None = None
) -> Iterator[Resolution | InputError]:
    """A result or an error for each document of a file, with whatever coreference the file holds."""
    name = name_of(path)
    match format or detect(text, path):
        case "json":
            yield from read_jsonl(text, name, entities=entities)
        case "conll":
            yield from read_conll(text, name)
        case "conllu":
            yield from read_conllu(text, name)
        case "penn":
            yield from read_penn(text, name)
        case "litbank":
            yield attempt(read_litbank, text, path)
        case "gap":
            for item in read_gap(text, name):
                yield item if isinstance(item, InputError) else Resolution(item.document)
        case "winobias":
            yield from read_winobias(text, name)
        case "marked":
            yield from read_marked(text, name)
        case "text":
            yield Resolution(Document(text, source=Source(name, "text")))


def documents(
    path: Path, format: InputFormat | None, *, entities: bool | None
) -> Iterator[tuple[Resolution | InputError, float]]:
    """A result or an error for each document, and its share of the bytes. JSON Lines are streamed."""
    try:
        with opened(path) as file:
            first = file.readline(LARGEST)
            is_record = _RECORD.fullmatch(first)
            if (
                is_record
                and (format or detect(first[:20_000].decode("utf-8-sig", "replace"), path)) == "json"
            ):
                lines = chain([first], iter(partial(file.readline, LARGEST), b""))
                for number, line in enumerate(lines, 1):
                    if len(line) >= LARGEST:
                        raise InputError(name_of(path), f"this line is over {LARGEST:,} bytes", number)
                    if line.strip():
                        yield attempt(_record, line, path, number, entities), len(line)
                return
            data = read_rest(file, first, path)
        items = list(parse(decoded(data, path), path, format, entities=entities))
    except InputError as error:
        yield error, 0
        return
    share = len(data) / (1 + sum(len(item.text) for item in items if isinstance(item, Resolution)))
    yield from ((item, share * len(item.text) if isinstance(item, Resolution) else 0) for item in items)


def _record(line: bytes, path: Path, number: int, entities: bool | None) -> Resolution:
    return read_record(
        line.decode() if line.isascii() else decoded(line, path, number), name_of(path), number, entities
    )


def read(
    path: str | os.PathLike[str], format: InputFormat | None = None, *, entities: bool | None = None
) -> Iterator[Resolution]:
    """The documents of a file or folder, with the coreference that they hold. Raises at the first error.

    With `entities=True`, a JSON record must have them.
    """
    for file in strictly(list_files([Path(path)])):
        yield from strictly(item for item, _ in documents(file, format, entities=entities))


def format_of(path: Path) -> InputFormat | None:
    """The format of a regular file. None for a folder or a pipe, which cannot be read twice."""
    return detect(read_text(path), path) if is_regular(path) else None

"""Tell what a file is."""

import re
from pathlib import Path
from typing import Literal, get_args

from anaphora.core.document import Notation
from anaphora.text.files import extension_of

TableFormat = Literal["csv", "tsv", "parquet"]
AnnotatedFormat = Literal["conll", "conllu", "penn", "litbank", "gap", "winobias", "marked"]
InputFormat = Literal["text", Notation, "json", TableFormat, AnnotatedFormat]

TABLES: tuple[TableFormat, ...] = get_args(TableFormat)

FORMATS: dict[str, InputFormat] = {
    **dict.fromkeys([".jsonl", ".ndjson", ".json"], "json"),
    ".csv": "csv",
    **dict.fromkeys([".tsv", ".tab"], "tsv"),
    **dict.fromkeys([".parquet", ".pq"], "parquet"),
    ".conllu": "conllu",
    ".conll": "conll",
    **dict.fromkeys([".ptb", ".mrg"], "penn"),
    ".ann": "litbank",
    ".marked": "marked",
}
NOTATIONS: dict[str, Notation] = {
    **dict.fromkeys([".md", ".markdown", ".mdown", ".mkd", ".mdx", ".rmd", ".qmd"], "markdown"),
    **dict.fromkeys([".html", ".htm", ".xhtml", ".shtml"], "html"),
    **dict.fromkeys([".srt", ".vtt", ".webvtt"], "subtitles"),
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
    "parquet": re.compile(r"PAR1\x15"),
}
_SEPARATORS: dict[str, InputFormat] = {"\t": "tsv", ",": "csv", ";": "csv"}


def detect(text: str, path: Path, text_field: str = "text") -> InputFormat:
    """The format that a file's first lines show, or else its extension, or else text."""
    if "_stereotyped_type" in path.name:
        return "winobias"
    opening = text[:20_000].lstrip()
    for format, pattern in _BY_OPENING.items():
        if pattern.match(opening):
            return format
    extension = extension_of(path)
    if extension in NOTATIONS:
        return "text"
    return FORMATS.get(extension) or _table_by_header(opening, text_field) or "text"


def notation_of(path: Path, format: InputFormat) -> Notation | None:
    """The notation that the user named as the format, or else the one of the file's extension."""
    notations: tuple[Notation, ...] = get_args(Notation)
    for notation in notations:
        if format == notation:
            return notation
    return NOTATIONS.get(extension_of(path))


def _table_by_header(opening: str, text_field: str) -> InputFormat | None:
    """A first line such as `id,text` is a header. Prose would have a space after its commas."""
    first_line = re.split(r"[\r\n]", opening, maxsplit=1)[0].casefold()
    for separator, format in _SEPARATORS.items():
        names = [name.strip('"') for name in first_line.split(separator)]
        if len(names) > 1 and text_field.casefold() in names and f"{separator} " not in first_line:
            return format
    return None

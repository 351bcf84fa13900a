"""Choose a writer."""

from collections.abc import Callable, Iterable
from dataclasses import replace as replace_fields
from typing import Literal, get_args

from msgspec.structs import replace

from anaphora.errors import AnaphoraError
from anaphora.formats.conll_writer import write_conll
from anaphora.formats.conllu_writer import ConlluWriter
from anaphora.formats.jsonl import write_json
from anaphora.resolution import Resolution

OutputFormat = Literal["json", "conll", "conllu"]


def writer(format: OutputFormat) -> Callable[[Resolution], str]:
    """A function that gives each result's part of one file."""
    if format not in get_args(OutputFormat):
        raise AnaphoraError(f"unknown format {format!r}: choose from {', '.join(get_args(OutputFormat))}")
    if format == "json":
        return write_json
    write = write_conll if format == "conll" else ConlluWriter()
    return lambda result: write(_tokenised(result))


def dumps(results: Resolution | Iterable[Resolution], format: OutputFormat) -> str:
    """The text of a file that holds the results."""
    return "".join(map(writer(format), [results] if isinstance(results, Resolution) else results))


def _tokenised(result: Resolution) -> Resolution:
    """A result read from JSON has no tokens, and columns need them."""
    from anaphora.network.words import split_words

    if result.document.tokens:
        return result
    return replace_fields(result, document=replace(result.document, tokens=split_words(result.text)))

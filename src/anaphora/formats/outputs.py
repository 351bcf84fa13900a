"""Choose a writer."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Literal, get_args

import msgspec

from anaphora.core.errors import AnaphoraError
from anaphora.formats.completion import with_every_word
from anaphora.formats.conll_writer import write_conll
from anaphora.formats.conllu_writer import ConlluWriter
from anaphora.formats.jsonl import write_json
from anaphora.result import Resolution
from anaphora.views.safety import one_line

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
    """With a token for every word, and an id that is only text, since these formats escape nothing."""
    document = with_every_word(result.document)
    if isinstance(document.id, str):
        document = msgspec.structs.replace(document, id=one_line(document.id))
    return replace(result, document=document)

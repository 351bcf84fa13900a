"""`anaphora resolve`"""

import os
from functools import partial
from typing import Annotated, Literal, cast, get_args

from typer import Option

from anaphora.cli import options
from anaphora.cli.batch.run import Batch
from anaphora.cli.batch.writing import Layout, Write
from anaphora.formats.detection import TABLES, TableFormat
from anaphora.formats.jsonl import json_line, write_json
from anaphora.formats.outputs import OutputFormat, writer
from anaphora.resolvers import load_specified
from anaphora.result import Resolution
from anaphora.views.html import HtmlWriter
from anaphora.views.safety import for_terminal

Format = Literal["text", "json", "conll", "conllu", "html", TableFormat]

EXAMPLES = """\b
Examples:
  anaphora resolve story.txt
  echo "Sue bought a van. She loves it." | anaphora resolve -
  anaphora resolve articles/ records.jsonl --output entities.jsonl
  anaphora resolve reviews.csv --text-field body --output entities.jsonl
  anaphora resolve story.txt --algorithm lappin-leass:window=2
  anaphora resolve novel.txt --output novel.html
  anaphora resolve parsed.conllu --scheme gum --singletons --format conllu"""


def run(
    inputs: options.Inputs,
    algorithm: options.Algorithm = "neural",
    scheme: options.FollowedScheme = None,
    singletons: options.Singletons = False,
    format: Annotated[
        Format | None,
        Option(
            help="Text on a terminal and JSON elsewhere, unless the extension of --output says otherwise."
        ),
    ] = None,
    output: options.Output = None,
    input_format: options.ReadAs = None,
    text_field: options.TextField = "text",
    encoding: options.Encoding = None,
    known: options.Known = None,
    model: options.Model = None,
    workers: options.Workers = None,
    device: options.Device = "cpu",
) -> None:
    """Find the entities in texts, and link each pronoun to its antecedent."""
    batch = Batch(inputs, output, input_format, text_field, encoding, known)
    chosen = batch.output.format(format, get_args(Format)) or ("text" if batch.is_terminal else "json")
    resolver = load_specified(
        algorithm,
        scheme=scheme,
        singletons=singletons,
        model=model,
        workers=workers,
        device=device,
        known=known,
    )
    batch.run_into(resolver, _layout(chosen, batch))


def _layout(format: str, batch: Batch) -> Layout:
    is_terminal = batch.is_terminal
    if format == "text":
        from anaphora.views.terminal import show

        colour = is_terminal and not os.environ.get("NO_COLOR")
        return Layout(format, lambda: partial(show, colour=colour))
    if format == "html":
        return Layout(format, partial(HtmlWriter, batch.short_names), counts=True)
    if format in TABLES:
        return Layout(format, lambda: _as_cell, copied=[format], adds=True)
    if format == "json":
        return Layout(format, lambda: write_json)
    return Layout(
        format, partial(_column_writer, cast(OutputFormat, format), is_terminal), counts=format == "conllu"
    )


def _column_writer(format: OutputFormat, is_terminal: bool) -> Write:
    """The column formats escape nothing themselves."""
    write = writer(format)
    if is_terminal:
        return lambda result: for_terminal(write(result))
    return write


def _as_cell(result: Resolution) -> str:
    return json_line(result.to_dict()).rstrip()

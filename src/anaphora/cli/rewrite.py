"""`anaphora rewrite`"""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, get_args

from typer import Option

from anaphora.cli import options
from anaphora.cli.batch.run import Batch
from anaphora.cli.batch.writing import Layout
from anaphora.core.errors import AnaphoraError
from anaphora.formats.detection import FORMATS, NOTATIONS, TABLES, TableFormat
from anaphora.formats.jsonl import rewritten_fields, write_chunks, write_json
from anaphora.resolvers import load_specified
from anaphora.result import Resolution
from anaphora.rewriting.edits import Style
from anaphora.text.files import extension_of
from anaphora.views.safety import for_terminal

Format = Literal["text", "json", TableFormat]

EXAMPLES = """\b
Examples:
  echo "Sue bought a van. She loves it." | anaphora rewrite -
  anaphora rewrite notes.md --unless-named --output standalone.md
  anaphora rewrite opinion.txt --style annotate --keep-quotations
  anaphora rewrite reviews.csv --text-field body --output standalone.csv
  anaphora rewrite notes/ --output standalone/
  anaphora rewrite notes/ --chunk-size 1000 --output chunks.jsonl
  anaphora rewrite records.jsonl --threshold 0.9 --output rewritten.jsonl"""


def run(
    inputs: options.Inputs,
    threshold: Annotated[
        float | None, Option(min=0, max=1, help="The confidence that a rewrite needs. Higher is safer.")
    ] = None,
    all_persons: Annotated[bool, Option("--all-persons", help="Replace I, we and you as well.")] = False,
    descriptions: Annotated[
        bool, Option("--descriptions", help="Replace phrases like 'the company'.")
    ] = False,
    unless_named: Annotated[
        bool, Option("--unless-named", help="Keep a pronoun whose sentence already names its entity.")
    ] = False,
    style: Annotated[
        Style, Option(help="'annotate' keeps each pronoun, and adds the name in brackets.")
    ] = "replace",
    keep_quotations: Annotated[
        bool, Option("--keep-quotations", help="Change nothing in a quotation.")
    ] = False,
    chunk_size: Annotated[
        int | None,
        Option(min=1, help="Write chunks of at most this many characters, a JSON record for each."),
    ] = None,
    algorithm: options.Algorithm = "neural",
    format: Annotated[
        Format | None,
        Option(help="Text, or for a table its own format, unless the extension of --output says otherwise."),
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
    """Replace pronouns by names, so that each sentence can stand alone."""
    batch = Batch(inputs, output, input_format, text_field, encoding, known)
    settings: dict[str, Any] = {
        "all_persons": all_persons,
        "descriptions": descriptions,
        "unless_named": unless_named,
        "style": style,
        "keep_quotations": keep_quotations,
    }
    if threshold is not None:
        settings["threshold"] = threshold
    chosen = _chunk_format(batch, format) if chunk_size else _format(batch, format)
    copied = _copied(batch, chosen)
    keeps_json = chosen is None and batch.output.is_folder

    def write(result: Resolution) -> str:
        if chunk_size:
            return write_chunks(result, result.chunks(chunk_size, **settings), text_field)
        source_format = result.document.source.format if result.document.source else None
        if chosen == "json" or (keeps_json and source_format == "json"):
            return write_json(result, **rewritten_fields(result, **settings))
        text = result.rewrite(**settings)
        if source_format in copied or (batch.is_alone(result) and not batch.is_terminal):
            return text
        if batch.is_terminal:
            text = batch.title(result) + for_terminal(text)
        return text if text.endswith("\n") else f"{text}\n"

    resolver = load_specified(algorithm, model=model, workers=workers, device=device, known=known)
    batch.run_into(resolver, Layout(chosen or "text", lambda: write, copied, keeps_json=keeps_json))


def _format(batch: Batch, asked: str | None) -> str | None:
    """None leaves each input in its own. A text keeps its markup, so its file may be `.md` and the like."""
    extension = batch.output.extension
    if asked is None and extension not in FORMATS:
        if any(extension_of(file) == extension for file in batch.files):
            return None
        if extension in NOTATIONS:
            return "text"
    return batch.output.format(asked, get_args(Format))


def _chunk_format(batch: Batch, asked: str | None) -> str:
    if batch.output.format(asked, ["json"]) not in (None, "json"):
        raise AnaphoraError("chunks are written as JSON Lines: end --output in .jsonl, and name no --format")
    return "json"


def _copied(batch: Batch, format: str | None) -> Sequence[str]:
    """The formats of the inputs that come out as they were saved."""
    if format in TABLES:
        return [format]
    if format == "json" or batch.is_terminal or not batch.has_output_per_input:
        return []
    if format == "text":
        return ["text"]
    return ["text", *TABLES] if batch.output.is_folder else ["text", "csv", "tsv"]

"""`anaphora cast`"""

from typing import Annotated, Literal, get_args

from typer import Option

from anaphora.books.cast import cast_of
from anaphora.cli import options
from anaphora.cli.batch.run import Batch
from anaphora.cli.batch.writing import Layout, Write
from anaphora.core.errors import AnaphoraError
from anaphora.formats.cast import CastTable
from anaphora.formats.jsonl import json_line
from anaphora.resolvers import load_specified
from anaphora.result import Resolution
from anaphora.views.cast import cast_blocks
from anaphora.views.tables import as_markdown, as_text

Format = Literal["text", "json", "markdown", "csv"]

TOP = 30  # entities in a report

EXAMPLES = """\b
Examples:
  anaphora cast novel.txt
  anaphora cast novel.txt --type place --top 10
  anaphora cast results.jsonl --output cast.md
  anaphora cast novel.txt --output cast.csv"""


def run(
    inputs: options.Inputs,
    type: Annotated[
        str, Option(help="An entity type, such as person, place or organization; or all.")
    ] = "person",
    top: Annotated[
        int | None, Option(min=0, help=f"How many to list, or 0 for all. Default: {TOP}, and all in CSV.")
    ] = None,
    algorithm: Annotated[
        str | None, Option(help="Default: the input's own entities, or else neural.")
    ] = None,
    format: Annotated[
        Format | None, Option(help="Text, unless the extension of --output says otherwise.")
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
    """List who is in a text, with their aliases, pronouns and number of mentions."""
    batch = Batch(inputs, output, input_format, text_field, encoding, known)
    chosen = batch.output.format(format, get_args(Format)) or "text"
    resolver = load_specified(algorithm or "neural", model=model, workers=workers, device=device, known=known)
    types = (*resolver.network.labels.types, "all")
    if type not in types:
        raise AnaphoraError(f"unknown type {type!r}: choose from {', '.join(types)}")
    wanted = None if type == "all" else type
    usual_top = 0 if chosen == "csv" else TOP
    most = usual_top if top is None else top

    def table_writer() -> Write:
        table = CastTable(resolver.roster.ids)
        return lambda result: table.rows(
            cast_of(result, wanted)[: most or None], None if batch.is_alone(result) else str(result.id)
        )

    def write(result: Resolution) -> str:
        cast = cast_of(result, wanted)
        if chosen == "json":
            return json_line({"id": result.id, "entities": len(cast), "cast": cast[: most or None]})
        draw = as_markdown if chosen == "markdown" else as_text
        return batch.title(result, chosen) + draw(cast_blocks(cast, most))

    layout = Layout(chosen, table_writer, counts=True) if chosen == "csv" else Layout(chosen, lambda: write)
    batch.run_into(resolver, layout, annotated=algorithm is None and known is None)

"""`anaphora cast`"""

from typing import Annotated

from typer import Option

from anaphora.books.cast import cast_of
from anaphora.cli import options
from anaphora.cli.batch.run import Batch
from anaphora.core.errors import AnaphoraError
from anaphora.formats.jsonl import json_line
from anaphora.resolvers import load_specified
from anaphora.result import Resolution
from anaphora.views.cast import cast_blocks
from anaphora.views.tables import as_markdown, as_text

EXAMPLES = """\b
Examples:
  anaphora cast novel.txt
  anaphora cast novel.txt --type place --top 10
  anaphora cast results.jsonl --output cast.md"""


def run(
    inputs: options.Inputs,
    type: Annotated[
        str, Option(help="An entity type, such as person, place or organization; or all.")
    ] = "person",
    top: Annotated[int, Option(min=0, help="How many to list, or 0 for all.")] = 30,
    algorithm: Annotated[
        str | None, Option(help="Default: the input's own entities, or else neural.")
    ] = None,
    format: options.ReportFormat = None,
    output: options.Output = None,
    input_format: options.ReadAs = None,
    text_field: options.TextField = "text",
    encoding: options.Encoding = None,
    model: options.Model = None,
    workers: options.Workers = None,
    device: options.Device = "cpu",
) -> None:
    """List who is in a text, with their aliases, pronouns and number of mentions."""
    batch = Batch(inputs, output, input_format, text_field, encoding)
    chosen = batch.output.format(format, options.REPORT_FORMATS) or "text"
    resolver = load_specified(algorithm or "neural", model=model, workers=workers, device=device)
    types = (*resolver.network.labels.types, "all")
    if type not in types:
        raise AnaphoraError(f"unknown type {type!r}: choose from {', '.join(types)}")

    def write(result: Resolution) -> str:
        cast = cast_of(result, None if type == "all" else type)
        if chosen == "json":
            return json_line({"id": result.id, "entities": len(cast), "cast": cast[: top or None]})
        draw = as_markdown if chosen == "markdown" else as_text
        return batch.title(result, chosen) + draw(cast_blocks(cast, top))

    batch.run(resolver, write, chosen, annotated=algorithm is None)

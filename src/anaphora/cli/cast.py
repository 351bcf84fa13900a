"""`anaphora cast`"""

from typing import Annotated

from typer import Option

from anaphora.cli import options
from anaphora.cli.batch.run import Batch
from anaphora.core.errors import AnaphoraError
from anaphora.formats.jsonl import json_line
from anaphora.resolvers import load_specified
from anaphora.result import Resolution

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
    model: options.Model = None,
    workers: options.Workers = None,
    device: options.Device = "cpu",
) -> None:
    """List who is in a text, with their aliases, pronouns and number of mentions."""
    from anaphora.books.cast import cast_of
    from anaphora.views.cast import cast_blocks

    batch = Batch(inputs, input_format, output)
    resolver = load_specified(algorithm or "neural", model=model, workers=workers, device=device)
    if type not in (types := (*resolver.network.labels.types, "all")):
        raise AnaphoraError(f"unknown type {type!r}: choose from {', '.join(types)}")

    def write(result: Resolution) -> str:
        cast = cast_of(result, None if type == "all" else type)
        if options.wants_json(format, output):
            return json_line({"id": result.id, "entities": len(cast), "cast": cast[: top or None]})
        return batch.title(result) + options.render({}, cast_blocks(cast, top), format, output)

    batch.run(resolver, write, annotated=algorithm is None)

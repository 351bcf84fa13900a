"""`anaphora cast`"""

from collections.abc import Iterator
from typing import Annotated, Any

from typer import Option

from anaphora.books.cast import characters_of
from anaphora.cli import books, options
from anaphora.cli.batch.run import Batch
from anaphora.cli.batch.writing import Write
from anaphora.formats.sheets import CastSheet
from anaphora.result import Resolution
from anaphora.views.cast import cast_blocks
from anaphora.views.tables import Block

TOP = 30  # entities in a report

EXAMPLES = """\b
Examples:
  anaphora cast novel.txt
  anaphora cast novel.txt --type place --top 10
  anaphora cast results.jsonl --output cast.md
  anaphora cast novel.txt --output cast.csv"""


def run(
    inputs: options.Inputs,
    type: books.Type = "person",
    top: Annotated[
        int | None, Option(min=0, help=f"How many to list, or 0 for all. Default: {TOP}, and all in CSV.")
    ] = None,
    algorithm: books.Algorithm = None,
    format: books.Format = None,
    output: options.Output = None,
    input_format: options.ReadAs = None,
    text_field: options.TextField = "text",
    encoding: options.Encoding = None,
    known: options.Known = None,
    model: options.Model = None,
    workers: options.Workers = None,
    device: options.Device = "cpu",
) -> None:
    """List who is in a text: their names, pronouns and chapters, and what they do."""
    batch = Batch(inputs, output, input_format, text_field, encoding, known)
    chosen = batch.output.format(format, books.FORMATS) or "text"
    job = books.TableRun(batch, chosen, algorithm, known, model, workers, device, type)
    most = TOP if top is None and chosen != "csv" else top

    def new_sheet() -> Write:
        sheet = CastSheet(job.known)
        return lambda result: sheet.rows(result, cast(result))

    def cast(result: Resolution) -> list[dict[str, Any]]:
        return result.cast(type, top=most)

    def blocks(result: Resolution) -> Iterator[Block]:
        yield from cast_blocks(cast(result), len(characters_of(result, type)))
        if type == "person" and characters_of(result, "group"):
            yield "Groups of people are left out: --type group lists them."

    job.write(
        lambda result: {"entities": len(characters_of(result, type)), "cast": cast(result)},
        blocks,
        new_sheet,
    )

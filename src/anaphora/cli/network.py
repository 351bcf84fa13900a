"""`anaphora network`"""

from typing import Annotated, Literal

from typer import Option

from anaphora.books.network import nodes_of
from anaphora.cli import books, options
from anaphora.cli.batch.run import Batch
from anaphora.cli.batch.writing import Write
from anaphora.formats.sheets import EdgeSheet
from anaphora.views.cast import network_blocks

TOP = 10  # characters in a report

EXAMPLES = """\b
Examples:
  anaphora network novel.txt
  anaphora network novel.txt --top 40 --output network.gexf
  anaphora network results.jsonl --output edges.csv"""


def run(
    inputs: options.Inputs,
    type: books.Type = "person",
    top: Annotated[
        int | None,
        Option(
            min=0, help=f"How many characters, or 0 for all. Default: {TOP}, and all in CSV, JSON and GEXF."
        ),
    ] = None,
    algorithm: books.Algorithm = None,
    format: Annotated[
        Literal["text", "json", "markdown", "csv", "gexf"] | None, Option(help=books.FORMAT_HELP)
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
    """List who talks to whom, and who appears with whom."""
    batch = Batch(inputs, output, input_format, text_field, encoding, known)
    chosen = batch.output.format(format, (*books.FORMATS, "gexf")) or "text"
    job = books.TableRun(batch, chosen, algorithm, known, model, workers, device, type)
    most = TOP if top is None and chosen in ("text", "markdown") else top

    def new_file() -> Write:
        from anaphora.formats.gexf import GexfFile  # other verbs do not wait for the XML library

        write = GexfFile(job.known).graph if chosen == "gexf" else EdgeSheet(job.known).rows
        return lambda result: write(result, result.network(type, top=most))

    job.write(
        lambda result: result.network(type, top=most).to_dict(),
        lambda result: network_blocks(result.network(type, top=most), len(nodes_of(result, type))),
        new_file,
    )

"""`anaphora quotes`"""

from anaphora.cli import books, options
from anaphora.cli.batch.run import Batch
from anaphora.cli.batch.writing import Write
from anaphora.core.errors import AnaphoraError
from anaphora.formats.sheets import QuotationSheet
from anaphora.views.cast import quotation_blocks

WIDTH = 70  # characters of a quotation on a terminal

EXAMPLES = """\b
Examples:
  anaphora quotes novel.txt
  anaphora quotes results.jsonl --output quotes.csv
  anaphora quotes novel.txt --known cast.csv --format json"""


def run(
    inputs: options.Inputs,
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
    """List who says what to whom, and in which chapter."""
    if algorithm and algorithm.partition(":")[0] != "neural":
        raise AnaphoraError(f"{algorithm!r} finds no speakers: choose neural, or leave --algorithm out")
    batch = Batch(inputs, output, input_format, text_field, encoding, known)
    chosen = batch.output.format(format, books.FORMATS) or "text"
    job = books.TableRun(batch, chosen, algorithm, known, model, workers, device)
    width = WIDTH if chosen == "text" and batch.is_terminal else None

    def new_sheet() -> Write:
        sheet = QuotationSheet(job.known)
        return lambda result: sheet.rows(result, result.quotes())

    job.write(
        lambda result: {"quotations": result.quotes()},
        lambda result: quotation_blocks(result.quotes(), width),
        new_sheet,
    )

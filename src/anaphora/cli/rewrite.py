"""`anaphora rewrite`"""

from typing import Annotated, Any

from typer import Option

from anaphora.cli import options
from anaphora.cli.batch.run import Batch
from anaphora.formats.jsonl import rewritten_fields, write_json
from anaphora.resolvers import load_specified
from anaphora.result import Resolution
from anaphora.views.safety import for_terminal

EXAMPLES = """\b
Examples:
  echo "Sue bought a van. She loves it." | anaphora rewrite -
  anaphora rewrite notes.md --unless-named --output standalone.md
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
    algorithm: options.Algorithm = "neural",
    format: options.TextOrJson = None,
    output: options.Output = None,
    input_format: options.ReadAs = None,
    model: options.Model = None,
    workers: options.Workers = None,
    device: options.Device = "cpu",
) -> None:
    """Replace pronouns by names, so that each sentence can stand alone."""
    batch = Batch(inputs, input_format, output)
    settings: dict[str, Any] = {
        "all_persons": all_persons,
        "descriptions": descriptions,
        "unless_named": unless_named,
    }
    settings |= {} if threshold is None else {"threshold": threshold}

    def write(result: Resolution) -> str:
        if options.wants_json(format, output):
            return write_json(result, **rewritten_fields(result, **settings))
        text = result.rewrite(**settings)
        is_shown = batch.destination.is_terminal
        ending = "\n" if (is_shown or not batch.is_alone(result)) and not text.endswith("\n") else ""
        return f"{batch.title(result)}{for_terminal(text)}{ending}" if is_shown else text + ending

    batch.run(load_specified(algorithm, model=model, workers=workers, device=device), write)

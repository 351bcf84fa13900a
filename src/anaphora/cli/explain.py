"""`anaphora explain`"""

from typing import Annotated, Literal

from typer import Option

from anaphora.cli import options
from anaphora.cli.batch.run import Batch
from anaphora.cli.batch.writing import Layout
from anaphora.formats.jsonl import json_line
from anaphora.resolvers import load_specified
from anaphora.result import Resolution
from anaphora.views.explanations import ExplanationWriter

EXAMPLES = """\b
Examples:
  anaphora explain story.txt
  anaphora explain trees.mrg --algorithm hobbs:selection=true
  anaphora explain story.txt --algorithm hobbs --output walks.html
  anaphora explain story.txt --algorithm lappin-leass --format json"""


def run(
    inputs: options.Inputs,
    algorithm: options.Algorithm = "neural",
    scheme: options.FollowedScheme = None,
    format: Annotated[
        Literal["text", "json", "html"] | None,
        Option(help="Text, unless --output ends in .json, .jsonl or .html."),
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
    """Say why each pronoun got its antecedent, or none, and show the algorithm's steps."""
    batch = Batch(inputs, output, input_format, text_field, encoding, known)
    chosen = batch.output.format(format, ("text", "json", "html")) or "text"

    def write(result: Resolution) -> str:
        if chosen == "json":
            return json_line({"id": result.id, **result.explain().to_dict()})
        return f"{batch.title(result)}{result.explain()}\n"

    resolver = load_specified(
        algorithm, scheme=scheme, model=model, workers=workers, device=device, known=known
    )
    if chosen == "html":
        batch.run_into(resolver, Layout(chosen, ExplanationWriter, counts=True))
    batch.run(resolver, write, chosen)

"""`anaphora explain`"""

from anaphora.cli import options
from anaphora.cli.batch.run import Batch
from anaphora.formats.jsonl import json_line
from anaphora.resolvers import load_specified
from anaphora.result import Resolution

EXAMPLES = """\b
Examples:
  anaphora explain story.txt
  anaphora explain trees.mrg --algorithm hobbs:selection=true
  anaphora explain story.txt --algorithm lappin-leass --format json"""


def run(
    inputs: options.Inputs,
    algorithm: options.Algorithm = "neural",
    scheme: options.FollowedScheme = None,
    format: options.TextOrJson = None,
    output: options.Output = None,
    input_format: options.ReadAs = None,
    text_field: options.TextField = "text",
    encoding: options.Encoding = None,
    known: options.Known = None,
    model: options.Model = None,
    workers: options.Workers = None,
    device: options.Device = "cpu",
) -> None:
    """Show an algorithm's steps for each pronoun."""
    batch = Batch(inputs, output, input_format, text_field, encoding, known)
    chosen = batch.output.format(format, ("text", "json")) or "text"

    def write(result: Resolution) -> str:
        if chosen == "json":
            return json_line({"id": result.id, **result.explain().to_dict()})
        return f"{batch.title(result)}{result.explain()}\n"

    resolver = load_specified(
        algorithm, scheme=scheme, model=model, workers=workers, device=device, known=known
    )
    batch.run(resolver, write, chosen)

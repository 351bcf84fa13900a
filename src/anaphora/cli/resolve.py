"""`anaphora resolve`"""

import os
from collections.abc import Callable
from functools import partial
from typing import Annotated, Literal

from typer import Option

from anaphora.cli import options
from anaphora.cli.batch.run import Batch
from anaphora.formats.outputs import writer
from anaphora.resolvers import load_specified
from anaphora.result import Resolution

Format = Literal["text", "json", "conll", "conllu", "html"]

EXAMPLES = """\b
Examples:
  anaphora resolve story.txt
  echo "Sue bought a van. She loves it." | anaphora resolve -
  anaphora resolve articles/ records.jsonl --output entities.jsonl
  anaphora resolve story.txt --algorithm lappin-leass:window=2
  anaphora resolve novel.txt --output novel.html
  anaphora resolve parsed.conllu --scheme gum --singletons --format conllu"""

_BY_SUFFIX: dict[str, Format] = {
    ".txt": "text",
    ".conll": "conll",
    ".conllu": "conllu",
    ".html": "html",
    ".htm": "html",
}


def run(
    inputs: options.Inputs,
    algorithm: options.Algorithm = "neural",
    scheme: options.FollowedScheme = None,
    singletons: options.Singletons = False,
    format: Annotated[
        Format | None,
        Option(
            help="Text on a terminal and JSON elsewhere, unless the extension of --output says otherwise."
        ),
    ] = None,
    output: options.Output = None,
    input_format: options.ReadAs = None,
    model: options.Model = None,
    workers: options.Workers = None,
    device: options.Device = "cpu",
) -> None:
    """Find the entities in texts, and link each pronoun to its antecedent."""
    batch = Batch(inputs, input_format, output)
    destination = batch.destination
    resolver = load_specified(
        algorithm, scheme=scheme, singletons=singletons, model=model, workers=workers, device=device
    )
    format = format or (
        "text" if destination.is_terminal else _BY_SUFFIX.get(output.suffix.lower() if output else "", "json")
    )
    write: Callable[[Resolution], str]
    if format == "text":
        from anaphora.views.terminal import show

        write = partial(show, colour=destination.is_terminal and not os.environ.get("NO_COLOR"))
    elif format == "html":
        from anaphora.views.html import HtmlWriter

        write = HtmlWriter()
    else:
        write = writer(format)
    batch.run(resolver, write, independent=format not in ("conllu", "html"))

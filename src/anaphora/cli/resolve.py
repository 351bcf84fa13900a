"""`anaphora resolve`"""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from anaphora.cli import options
from anaphora.cli.batch import run_batch
from anaphora.cli.streams import Destination
from anaphora.formats.inputs import InputFormat, list_files
from anaphora.formats.outputs import writer
from anaphora.resolution import Resolution
from anaphora.resolvers import load

Format = Literal["text", "json", "conll", "conllu"]

EXAMPLES = """\b
Examples:
  anaphora resolve story.txt
  echo "Sue bought a van. She loves it." | anaphora resolve -
  anaphora resolve articles/ records.jsonl --output entities.jsonl
  anaphora resolve parsed.conllu --scheme gum --singletons --format conllu"""

_BY_SUFFIX: dict[str, Format] = {".txt": "text", ".conll": "conll", ".conllu": "conllu"}


def run(
    inputs: Annotated[
        list[Path],
        Argument(
            metavar="INPUT...",
            readable=False,
            help="Files, folders or - (standard input): text, JSON Lines, CoNLL-U, CoNLL-2012, Penn trees.",
        ),
    ],
    algorithm: Annotated[str, Option(help="The resolver to use.")] = "neural",
    scheme: options.Scheme = None,
    singletons: options.Singletons = False,
    format: Annotated[
        Format | None,
        Option(
            help="Text on a terminal and JSON elsewhere, unless the extension of --output says otherwise."
        ),
    ] = None,
    output: options.Output = None,
    input_format: Annotated[
        InputFormat | None, Option(help="Read the inputs as this, whatever they look like.")
    ] = None,
    model: Annotated[Path | None, Option(help="A model folder to use in place of the shipped one.")] = None,
    workers: Annotated[
        int | None, Option(min=1, help="Threads to use. One for each core, up to 8, by default.")
    ] = None,
) -> None:
    """Find the entities in texts, and link each pronoun to its antecedent."""
    files = list_files(inputs)
    destination = Destination(output, (file for file in files if isinstance(file, Path)))
    resolver = load(algorithm, scheme=scheme, singletons=singletons, model=model, workers=workers)
    format = format or (
        "text" if destination.is_terminal else _BY_SUFFIX.get(output.suffix.lower() if output else "", "json")
    )
    write: Callable[[Resolution], str]
    if format == "text":
        from anaphora.output.terminal import show

        write = partial(show, colour=destination.is_terminal and not os.environ.get("NO_COLOR"))
    else:
        write = writer(format)
    with destination:
        run_batch(resolver, files, input_format, write, destination)
    raise typer.Exit(destination.failed)

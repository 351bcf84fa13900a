"""The `anaphora` command."""

import gc
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from anaphora.cli import (
    cast,
    centering,
    download,
    evaluate,
    explain,
    network,
    quotes,
    resolve,
    rewrite,
    score,
    serve,
    train,
)
from anaphora.cli.messages import complain
from anaphora.core.errors import AnaphoraError

COLLECT_EVERY = 10_000  # new objects, in place of Python's 700

app = typer.Typer(
    add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None
)
for verb in (
    resolve,
    rewrite,
    cast,
    quotes,
    network,
    explain,
    centering,
    score,
    evaluate,
    download,
    train,
    serve,
):
    app.command(verb.__name__.rpartition(".")[2], epilog=verb.EXAMPLES)(verb.run)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"anaphora {version('anaphora')}")
        raise typer.Exit


@app.callback(
    epilog="\b\nExamples:\n  anaphora resolve story.txt\n  anaphora score key.conllu response.conllu"
)
def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Work out who and what the pronouns and names in English text refer to."""


def main() -> None:
    # Searching the imported modules for garbage would take a tenth of a short run, and we make few cycles.
    gc.freeze()
    gc.set_threshold(COLLECT_EVERY)
    try:
        app(prog_name="anaphora")
    except AnaphoraError as error:
        complain(error)
        sys.exit(1)

"""Train the networks from the public corpora, and export them: `python -m anaphora.training`."""

import sys
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from anaphora.core.errors import AnaphoraError, needing


def main(
    corpora: Annotated[Path, Argument(help="The folder of corpora that docs/training.md describes.")],
    run: Annotated[Path, Argument(help="A folder for the checkpoints. Name it again to resume.")],
    teacher: Annotated[
        str | None,
        Option(help="A finished model to teach the default one, in place of a new large one."),
    ] = None,
    passages: Annotated[Path, Option(help="The project's folder of marked passages.")] = Path("data"),
    seed: int = 0,
    encoder: Annotated[
        str | None,
        Option(help="A BERT or RoBERTa for the default network to start from: a hub name or a folder."),
    ] = None,
    share: Annotated[float, Option(min=0.001, help="Multiply every number of passes by this.")] = 1,
    short: Annotated[
        bool,
        Option("--short", help="Train only the large network, briefly, as the shipped one was."),
    ] = False,
) -> None:
    """Train both networks. What ships of them is written to RUN/accurate/kit and RUN/default/model."""
    with needing("train"):
        from anaphora.training.fit.building import Builder, finished_teacher
        from anaphora.training.fit.recipe import ACCURATE, DEFAULT, SHORT

    builder = Builder(corpora, passages, partial(print, flush=True))
    if short:
        builder.accurate(SHORT.changed(None, share, seed), run / "accurate", guided=True)
        print(f"The large model is in {run / 'accurate' / 'model'}")
        return
    if teacher:
        large = finished_teacher(teacher)
    else:
        large = builder.accurate(ACCURATE.changed(None, share, seed), run / "accurate", guided=False)
    builder.default(DEFAULT.changed(encoder, share, seed), run / "default", large)
    print(f"The default model is in {run / 'default' / 'model'}")


if __name__ == "__main__":
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.command()(main)
    try:
        app()
    except AnaphoraError as error:
        sys.exit(f"anaphora: {error}")

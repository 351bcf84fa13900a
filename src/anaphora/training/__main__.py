"""Train a network from the public corpora, and export it: `python -m anaphora.training`."""

import sys
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from anaphora.core.errors import AnaphoraError, needing


def main(
    corpora: Annotated[Path, Argument(help="The folder of corpora that docs/training.md describes.")],
    run: Annotated[Path, Argument(help="A folder for the checkpoint. Name it again to resume.")],
    network: Annotated[Literal["default", "accurate"], Option(help="Which of the two to train.")] = "default",
    passages: Annotated[Path, Option(help="The project's folder of marked passages.")] = Path("data"),
    seed: int = 0,
    encoder: Annotated[
        str | None, Option(help="A BERT or RoBERTa to start from: a hub name or a folder.")
    ] = None,
    share: Annotated[float, Option(min=0.01, help="Multiply every number of passes by this.")] = 1,
) -> None:
    """Train a network, and write it in int8 to RUN/model. RUN/kit is what ships of accurate."""
    with needing("train"):
        from anaphora.training.fit.building import build_accurate, build_default

    build = build_accurate if network == "accurate" else build_default
    build(corpora, passages, run, encoder=encoder, share=share, seed=seed, report=partial(print, flush=True))
    print(f"The model is in {run / 'model'}")


if __name__ == "__main__":
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.command()(main)
    try:
        app()
    except AnaphoraError as error:
        sys.exit(f"anaphora: {error}")

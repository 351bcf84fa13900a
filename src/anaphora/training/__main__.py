"""Train the shipped network from the public corpora, and export it: `python -m anaphora.training`."""

import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from anaphora.errors import AnaphoraError, needing


def main(
    corpora: Annotated[Path, Argument(help="The folder of corpora that docs/training.md describes.")],
    run: Annotated[Path, Argument(help="A folder for the checkpoint. Name it again to resume.")],
    everyday: Annotated[Path, Option(help="The project's own marked passages.")] = Path("data/everyday"),
    seed: int = 0,
    encoder: Annotated[str | None, Option(help="A BERT model to start from: a hub name or a folder.")] = None,
    passes: Annotated[int | None, Option(min=1, help="Go over each corpus this often, for a trial.")] = None,
) -> None:
    """Train, then write the int8 model to RUN/model and its float original to RUN/float."""
    with needing("train"):
        from anaphora.evaluation.corpora import gum
        from anaphora.formats import read
        from anaphora.training.calibration import calibrate
        from anaphora.training.examples import training_examples
        from anaphora.training.export import export
        from anaphora.training.recipe import ENCODER, STAGES, Recipe, fit

    stages = tuple(({name: passes or count for name, count in own.items()}, rate) for own, rate in STAGES)
    recipe = Recipe(encoder or ENCODER, stages, seed)
    model = fit(
        recipe,
        training_examples(corpora, everyday / "train"),
        run,
        report=lambda line: print(line, flush=True),
    )
    export(model, run / "tokenizer.json", run / "float", int8=False)
    export(model, run / "tokenizer.json", run / "model")
    for folder in ("float", "model"):
        calibrate(run / folder, gum(corpora / "gum", "dev"), list(read(everyday / "dev")))
    print(f"The model is in {run / 'model'}")


if __name__ == "__main__":
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.command()(main)
    try:
        app()
    except AnaphoraError as error:
        sys.exit(f"anaphora: {error}")

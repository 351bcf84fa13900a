"""Train the shipped network from the public corpora, and export it: `python -m anaphora.training`."""

import sys
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from anaphora.core.errors import AnaphoraError, needing


def main(
    corpora: Annotated[Path, Argument(help="The folder of corpora that docs/training.md describes.")],
    run: Annotated[Path, Argument(help="A folder for the checkpoint. Name it again to resume.")],
    everyday: Annotated[Path, Option(help="The project's own marked passages.")] = Path("data/everyday"),
    seed: int = 0,
    encoder: Annotated[
        str | None, Option(help="A BERT or RoBERTa to start from: a hub name or a folder.")
    ] = None,
    share: Annotated[float, Option(min=0.01, help="Multiply every number of passes by this.")] = 1,
) -> None:
    """Train the teacher and the model. Write that in int8 to RUN/model, and in float to RUN/float."""
    with needing("train"):
        from anaphora.formats import read
        from anaphora.formats.corpora.gum import gum
        from anaphora.training.data.examples import training_examples
        from anaphora.training.data.raw import raw_examples
        from anaphora.training.fit.calibration import calibrate
        from anaphora.training.fit.recipe import STUDENT, TEACHER, fit, fit_teacher
        from anaphora.training.model.export import export

    report = partial(print, flush=True)
    examples = training_examples(corpora, everyday / "train") | raw_examples(corpora)
    teacher = fit_teacher(TEACHER.changed(None, share, seed), examples, run / "teacher", report)
    model = fit(STUDENT.changed(encoder, share, seed), examples, run, report, teacher)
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

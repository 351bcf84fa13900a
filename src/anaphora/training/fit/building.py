"""From the public corpora to what ships of each network."""

from collections.abc import Callable
from pathlib import Path

from huggingface_hub import hf_hub_download
from msgspec.structs import replace

from anaphora.network.download import ENCODER
from anaphora.training.data.raw import raw_examples
from anaphora.training.data.sources import dev_examples, training_examples
from anaphora.training.fit.calibration import calibrate
from anaphora.training.fit.recipe import ACCURATE, GOLD, ROUND, STUDENT, TEACHER, fit, fit_teacher
from anaphora.training.model.export import export
from anaphora.training.model.kit import write_kit

Report = Callable[[str], None]


def build_default(
    corpora: Path, passages: Path, run: Path, *, encoder: str | None, share: float, seed: int, report: Report
) -> None:
    """Write `run/model` in int8, and `run/float`."""
    names = [*GOLD, "ewt"]
    examples = training_examples(corpora, passages, names) | raw_examples(corpora)
    teacher = fit_teacher(TEACHER.changed(None, share, seed), examples, run / "teacher", report)
    model = fit(
        STUDENT.changed(encoder, share, seed),
        examples,
        run,
        report,
        teacher,
        dev_examples(corpora, passages, names),
    )
    for folder in ("float", "model"):
        export(model, run / "tokenizer.json", run / folder, int8=folder == "model")
        calibrate(run / folder, corpora, passages)


def build_accurate(
    corpora: Path, passages: Path, run: Path, *, encoder: str | None, share: float, seed: int, report: Report
) -> None:
    """Write `run/model` in int8, and `run/kit`."""
    recipe = ACCURATE.changed(encoder, share, seed)
    names = [*ROUND, "ewt"]  # EWT only lends its tags, so that both networks have the same
    model = fit(
        recipe,
        training_examples(corpora, passages, names),
        run,
        report,
        dev=dev_examples(corpora, passages, names),
    )
    model.labels = replace(model.labels, guided=True)
    export(model, run / "tokenizer.json", run / "model")
    calibrate(run / "model", corpora, passages)
    is_local = Path(recipe.encoder).is_dir()
    weights = Path(recipe.encoder, ENCODER) if is_local else Path(hf_hub_download(recipe.encoder, ENCODER))
    write_kit(model, run / "model", weights, recipe.encoder, run / "kit")

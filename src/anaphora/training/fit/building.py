"""From the public corpora to what ships of each network."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from huggingface_hub import hf_hub_download
from msgspec.structs import replace

from anaphora.network.download import ENCODER
from anaphora.network.folders import model_folder
from anaphora.network.sessions import open_network
from anaphora.network.windows import Vocabulary
from anaphora.training.data.examples import Example
from anaphora.training.data.raw import raw_texts
from anaphora.training.data.sources import dev_examples, training_examples
from anaphora.training.fit.calibration import calibrate
from anaphora.training.fit.loop import best_device, claim
from anaphora.training.fit.recipe import GOLD, RAW, Recipe
from anaphora.training.fit.stages import fit
from anaphora.training.fit.teaching import Teacher
from anaphora.training.model.export import export
from anaphora.training.model.kit import write_kit
from anaphora.training.model.restore import restore


class Builder:
    """`passages` is the project's folder of marked passages."""

    def __init__(self, corpora: Path, passages: Path, report: Callable[[str], None]) -> None:
        self.corpora, self.passages, self.report = corpora, passages, report

    @cached_property
    def gold(self) -> dict[str, list[Example]]:
        return training_examples(self.corpora, self.passages, GOLD)

    @cached_property
    def dev(self) -> dict[str, list[Example]]:
        return dev_examples(self.corpora, self.passages, GOLD)

    def accurate(self, recipe: Recipe, run: Path, *, guided: bool) -> Teacher:
        """Write `run/model` in int8, and `run/kit`. A `guided` run is too short for dev scores."""
        model = fit(recipe, self.gold, run, self.report, None if guided else self.dev)
        model.labels = replace(model.labels, guided=guided)
        if not (run / "kit" / "kit.json").exists():
            export(model, run / "tokenizer.json", run / "model")
            calibrate(run / "model", self.corpora, self.passages)
            is_local = Path(recipe.encoder).is_dir()
            weights = Path(recipe.encoder, ENCODER) if is_local else hf_hub_download(recipe.encoder, ENCODER)
            write_kit(model, run / "model", Path(weights), recipe.encoder, run / "kit")
        return Teacher(model, Vocabulary(run / "tokenizer.json"))

    def default(self, recipe: Recipe, run: Path, teacher: Teacher) -> None:
        """Write the teacher's labels to `run/lessons`, and the model to `run/model` and `run/float`."""
        claim(run, recipe)
        lessons = {
            name: teacher.lessons(raw_texts(self.corpora, name), run / "lessons" / name, self.report)
            for name in RAW
        }
        model = fit(recipe, {**self.gold, **lessons}, run, self.report, self.dev)
        for folder in ("float", "model"):
            export(model, run / "tokenizer.json", run / folder, int8=folder == "model")
            calibrate(run / folder, self.corpora, self.passages)


def finished_teacher(model: str) -> Teacher:
    """From a model's name or folder."""
    folder = model_folder(model)
    network = open_network(folder)
    return Teacher(restore(folder, network.labels).to(best_device()), network.vocabulary)

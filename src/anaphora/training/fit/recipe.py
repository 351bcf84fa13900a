"""From the public corpora to a trained network."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from random import Random

import msgspec
import torch
from msgspec.structs import replace
from tokenizers import Regex, normalizers, pre_tokenizers
from torch import nn
from transformers import AutoModel, AutoTokenizer

from anaphora.core.schemes import Scheme
from anaphora.network.labels import MODEL_VERSION, Labels
from anaphora.network.windows import Vocabulary
from anaphora.training.data.examples import Example
from anaphora.training.data.passages import STEP_WORDS, plan
from anaphora.training.fit.loop import Rates, claim, train
from anaphora.training.fit.prediction import predict
from anaphora.training.fit.pruning import prune
from anaphora.training.fit.teaching import Teacher
from anaphora.training.model.frozen import BFLOAT16
from anaphora.training.model.network import PLAIN, Model, Shape

LEAST_USES = 5  # of a tag or relation, for it to be learned
SPREAD = 0.5  # the standard deviation that an adapted encoder's output starts with
SAMPLE_STEPS = 4  # are read to measure it
PRUNING_STEPS = 100  # are read to weigh the heads and neurons


class Stage(msgspec.Struct, frozen=True):
    passes: dict[str, float]  # over each corpus
    rates: Rates
    copies: int = 1  # of the network, whose weights are averaged
    twins: bool = False  # whether a passage must get the same answers with the other gender's pronouns
    kept: float = 1  # the share of the encoder's heads and neurons, by their time, that pruning leaves first

    def times(self, share: float) -> "Stage":
        return replace(self, passes={name: share * count for name, count in self.passes.items()})


class Recipe(msgspec.Struct, frozen=True):
    encoder: str
    stages: tuple[Stage, ...]
    shape: Shape = PLAIN
    step_words: int = STEP_WORDS
    seed: int = 0

    def changed(self, encoder: str | None, share: float, seed: int) -> "Recipe":
        """With another encoder and seed, and `share` times the passes."""
        stages = tuple(stage.times(share) for stage in self.stages)
        return replace(self, encoder=encoder or self.encoder, stages=stages, seed=seed)


TEACHER = Recipe(
    "FacebookAI/roberta-base",
    (Stage({"gum": 6, "litbank": 3, "gap": 3, "everyday": 1.6, "winobias": 1}, Rates(7e-5, 7e-4)),),
    Shape(frozen=4),
)
GOLD = {"gum": 3.5, "litbank": 1.7, "gap": 1.4, "everyday": 2.2, "winobias": 2}
RAW = {"biographies": 0.45, "novels": 0.4, "stories": 1, "news": 1, "web": 1}
MORE_RAW = {"biographies": 1, "novels": 0.8, "stories": 1.3, "news": 1.3, "web": 1}
FINISH = Stage(
    {"gum": 1, "litbank": 0.7, "gap": 0.5, "ewt": 0.2, "everyday": 1, "winobias": 1},
    Rates(3e-5, 2e-4),
    copies=2,
    twins=True,
)
STUDENT = Recipe(
    "sentence-transformers/all-MiniLM-L12-v2",
    (
        Stage(
            {"gum": 7, "litbank": 3, "gap": 2, "ewt": 2, "everyday": 2, "winobias": 1}, Rates(1.5e-4, 1e-3)
        ),
        Stage(GOLD | RAW, Rates(1.3e-4, 7e-4), copies=2, twins=True),
        FINISH,
        Stage(GOLD | MORE_RAW, Rates(1.3e-4, 5e-4), copies=2, twins=True, kept=0.72).times(0.4),
        Stage(GOLD | MORE_RAW, Rates(1.3e-4, 5e-4), copies=2, twins=True, kept=0.76).times(0.82),
        FINISH,
        Stage(
            {"gum": 0.4, "litbank": 0.35, "gap": 0.6, "everyday": 0.5, "winobias": 3, "biographies": 0.4},
            Rates(4e-5, 2e-4),
            copies=2,
            twins=True,
        ),
    ),
)
ROUND = {
    "gum": 1,
    "litbank": 0.4,
    "gap": 0.25,
    "everyday": 0.2,
    "documents": 0.3,
    "winobias": 0.2,
    "winogrande": 0.2,
    "craft": 0.2,
    "tne": 0.1,
    "docred": 0.1,
    "contrack": 0.1,
}
LAST_ROUND = {
    "gum": 0.75,
    "litbank": 0.2,
    "gap": 0.35,
    "everyday": 0.15,
    "documents": 0.3,
    "winobias": 0.3,
    "winogrande": 0.1,
}
ACCURATE = Recipe(
    "FacebookAI/roberta-large",
    (
        Stage(ROUND, Rates(6e-4, 8e-4, last=1), copies=2),
        Stage(ROUND, Rates(6e-4, 7e-4, last=0.8), copies=2),
        Stage(LAST_ROUND, Rates(4.8e-4, 5.6e-4), copies=2),
    ),
    Shape(frozen=10, rank=32, linker=256),
    step_words=350,
)


def fit(
    recipe: Recipe,
    examples: Mapping[str, list[Example]],
    run: Path,
    report: Callable[[str], None],
    teacher: Teacher | None = None,
    dev: Mapping[str, list[Example]] | None = None,
) -> Model:
    """Train in the folder `run`, going on from where an earlier run of the same recipe stopped."""
    claim(run, recipe)
    _save_tokenizer(recipe.encoder, run / "tokenizer.json")
    torch.manual_seed(recipe.seed)
    labels = labels_of(example for corpus in examples.values() for example in corpus if not example.taught)
    model = Model(AutoModel.from_pretrained(recipe.encoder), labels, recipe.shape)
    vocabulary, threads = Vocabulary(run / "tokenizer.json"), torch.get_num_threads()
    done: Counter[str] = Counter()
    for number, stage in enumerate(recipe.stages):
        if teacher and any(examples[corpus][0].taught for corpus in stage.passes):
            model.probe = nn.Linear(model.encoder.width, teacher.model.encoder.width)
            nn.init.zeros_(model.probe.weight)
        steps = plan(
            examples,
            stage.passes,
            recipe.seed + number,
            done=done,
            twins=stage.twins,
            step_words=recipe.step_words,
        )
        done.update(stage.passes)
        checkpoint = run / f"stage-{number + 1}.pt"
        if recipe.shape.rank and number == 0:
            _standardise(model, vocabulary, [passage for step in steps[:SAMPLE_STEPS] for passage in step])
        if stage.kept < 1 and not checkpoint.exists():
            prune(model, vocabulary, teacher, steps[:PRUNING_STEPS], stage.kept)
        torch.set_num_threads(max(1, threads // stage.copies))
        train(
            model,
            vocabulary,
            steps,
            checkpoint,
            seed=recipe.seed + number,
            rates=stage.rates,
            copies=stage.copies,
            teacher=teacher,
            dev=dev,
            report=report,
        )
        model.probe = None
        torch.set_num_threads(threads)
    return model


def fit_teacher(
    recipe: Recipe, examples: Mapping[str, list[Example]], run: Path, report: Callable[[str], None]
) -> Teacher:
    model = fit(recipe, examples, run, report).requires_grad_(False)
    for part in model.encoder.modules() if BFLOAT16 else ():
        if isinstance(part, nn.Linear):
            part.bfloat16()  # once, and not at every step
    return Teacher(model, Vocabulary(run / "tokenizer.json"))


@torch.no_grad()
def _standardise(model: Model, vocabulary: Vocabulary, sample: list[Example]) -> None:
    predictions = predict(model.eval(), vocabulary, sample, Random(0))
    model.encoder.standardise(torch.cat([prediction.states for prediction in predictions]), SPREAD)


def _save_tokenizer(encoder: str, file: Path) -> None:
    """Words are spelt one at a time, so RoBERTa's get back the space that would stand before them."""
    tokenizer = AutoTokenizer.from_pretrained(encoder).backend_tokenizer
    if isinstance(tokenizer.pre_tokenizer, pre_tokenizers.ByteLevel):
        attached = Regex(r"^ (?=[.,;:!?)\]%]|-$|'[a-z]|n't$)")
        tokenizer.normalizer = normalizers.Sequence(
            [normalizers.Prepend(" "), normalizers.Replace(attached, "")]
        )
    tokenizer.save(str(file), pretty=False)


def labels_of(examples: Iterable[Example]) -> Labels:
    tags: Counter[tuple[str, str, str]] = Counter()
    deprels: Counter[str] = Counter()
    schemes: set[Scheme] = set()
    types: set[str] = set()
    for example in examples:
        if example.syntax and not example.syntax.is_guessed:
            tags.update(example.syntax.tags)
            deprels.update(example.syntax.deprels)
        schemes.update(example.mentions)
        types.update(gold.type for golds in example.mentions.values() for gold in golds if gold.type)
    return Labels(
        MODEL_VERSION,
        tuple(sorted(schemes)),
        tuple(sorted(tag for tag, uses in tags.items() if uses >= LEAST_USES)),
        tuple(sorted(deprel for deprel, uses in deprels.items() if uses >= LEAST_USES)),
        tuple(sorted(types)),
    )

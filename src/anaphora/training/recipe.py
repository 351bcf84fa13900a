"""From the public corpora to a trained network."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

import msgspec
import torch
from transformers import AutoModel, AutoTokenizer

from anaphora.network.labels import MODEL_VERSION, Labels
from anaphora.network.windows import Vocabulary
from anaphora.training.examples import Example
from anaphora.training.loop import claim, train
from anaphora.training.model import Model
from anaphora.training.passages import plan

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
# For each stage, the passes over each corpus and a factor for the learning rates
STAGES = (
    ({"gum": 22, "litbank": 11, "gap": 7, "ewt": 11}, 1.0),
    ({"gum": 3, "litbank": 2, "gap": 2, "ewt": 1, "everyday": 6, "winobias": 3}, 0.4),
)
LEAST_USES = 5  # of a tag or relation, for it to be learned


class Recipe(msgspec.Struct, frozen=True):
    encoder: str = ENCODER
    stages: tuple[tuple[dict[str, int], float], ...] = STAGES
    seed: int = 0


def fit(
    recipe: Recipe, examples: Mapping[str, list[Example]], run: Path, report: Callable[[str], None]
) -> Model:
    """Train in the folder `run`, going on from where an earlier run of the same recipe stopped."""
    claim(run, recipe)
    AutoTokenizer.from_pretrained(recipe.encoder).backend_tokenizer.save(
        str(run / "tokenizer.json"), pretty=False
    )
    torch.manual_seed(recipe.seed)
    labels = labels_of(example for corpus in examples.values() for example in corpus)
    model = Model(AutoModel.from_pretrained(recipe.encoder), labels)
    for number, (passes, rate) in enumerate(recipe.stages, 1):
        steps = plan(
            {name: own for name, own in examples.items() if name in passes}, passes, recipe.seed + number - 1
        )
        checkpoint = run / f"stage-{number}.pt"
        train(
            model,
            Vocabulary(run / "tokenizer.json"),
            steps,
            checkpoint,
            seed=recipe.seed,
            rate=rate,
            report=report,
        )
    return model


def labels_of(examples: Iterable[Example]) -> Labels:
    tags: Counter[tuple[str, str, str]] = Counter()
    deprels: Counter[str] = Counter()
    schemes: set[str] = set()
    types: set[str] = set()
    for example in examples:
        if example.syntax:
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

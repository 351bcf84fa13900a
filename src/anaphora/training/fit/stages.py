"""Follow a recipe, from a pretrained encoder to a trained network."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from random import Random

import torch
from tokenizers import Regex, normalizers, pre_tokenizers
from transformers import AutoModel, AutoTokenizer

from anaphora.core.schemes import Scheme
from anaphora.network.labels import MODEL_VERSION, Labels
from anaphora.network.windows import Vocabulary
from anaphora.parallel import bundled
from anaphora.training.data.batches import Batch, Batcher
from anaphora.training.data.examples import Example
from anaphora.training.data.passages import Corpora, plan
from anaphora.training.fit.loop import Steps, best_device, claim, train
from anaphora.training.fit.prediction import Prediction
from anaphora.training.fit.pruning import prune
from anaphora.training.fit.recipe import Recipe
from anaphora.training.model.network import Model

LEAST_USES = 5  # of a tag or relation, for it to be learned
SPREAD = 0.5  # the standard deviation that an adapted encoder's output starts with
PRUNING_STEPS = 40  # are read to weigh the heads and neurons


def fit(
    recipe: Recipe,
    examples: Corpora,
    run: Path,
    report: Callable[[str], None],
    dev: Mapping[str, Sequence[Example]] | None = None,
) -> Model:
    """Train in the folder `run`, going on from where an earlier run of the same recipe stopped."""
    claim(run, recipe)
    save_tokenizer(recipe.encoder, run / "tokenizer.json")
    torch.manual_seed(recipe.seed)
    labels = labels_of(item for corpus in examples.values() for item in corpus if isinstance(item, Example))
    model = Model(AutoModel.from_pretrained(recipe.encoder), labels, recipe.shape).to(best_device())
    batcher = Batcher(Vocabulary(run / "tokenizer.json"), labels)
    dev_batches = {
        name: whole_batches(batcher, documents, recipe.step_words) for name, documents in (dev or {}).items()
    }
    done: Counter[str] = Counter()
    for number, stage in enumerate(recipe.stages):
        seed, checkpoint = recipe.seed + number, run / f"stage-{number + 1}.pt"
        steps = Steps(
            plan(examples, stage.passes, seed, done=done, step_words=recipe.step_words), batcher, seed
        )
        done.update(stage.passes)
        if recipe.shape.rank and number == 0:
            standardise(model, steps[0])
        if stage.kept < 1 and not checkpoint.exists():
            prune(model, steps.batches(range(min(PRUNING_STEPS, len(steps))), model), stage.kept)
        train(model, steps, checkpoint, rates=stage.rates, dev=dev_batches, report=report)
    return model


def whole_batches(batcher: Batcher, documents: Sequence[Example], words: int) -> list[Batch]:
    """The documents as they are: neither cut, varied nor masked."""
    steps = bundled(documents, lambda document: len(document.words), words)
    return [batcher(step, Random(0), masked=0) for step in steps]


@torch.no_grad()
def standardise(model: Model, sample: Batch) -> None:
    prediction = Prediction(model.eval(), sample.rows)
    model.encoder.standardise(prediction.by_word(prediction.states), SPREAD)


def save_tokenizer(encoder: str, file: Path) -> None:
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
        if example.syntax and example.syntax.source == "annotators":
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

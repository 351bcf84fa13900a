"""Fine-tune a model on a user's own annotated documents."""

import shutil
from collections.abc import Callable, Sequence
from hashlib import sha256
from pathlib import Path
from random import Random

import torch
from msgspec.structs import replace

from anaphora.analysis import parsed
from anaphora.core.errors import AnaphoraError
from anaphora.core.schemes import Scheme
from anaphora.evaluation.scoring import score
from anaphora.formats.jsonl import write_json
from anaphora.formats.places import error_at
from anaphora.network.folders import model_folder
from anaphora.network.sessions import open_network
from anaphora.network.windows import Vocabulary
from anaphora.resolvers import load
from anaphora.result import Resolution
from anaphora.training.data.batches import Batcher
from anaphora.training.data.examples import Example, annotated
from anaphora.training.data.passages import STEP_WORDS, plan
from anaphora.training.fit.loop import Rates, Steps, best_device, claim, train
from anaphora.training.model.export import export
from anaphora.training.model.restore import restore

RATES = Rates(3e-5, 2e-4)
ADAPTER_RATES = Rates(2e-4, 2e-4)
HELD_OUT = 0.1  # of the documents, where no dev set is given


def fine_tune(
    keys: Sequence[Resolution],
    dev: Sequence[Resolution],
    output: Path,
    *,
    start: Path | None = None,
    scheme: Scheme = "gum",
    passes: int = 10,
    seed: int = 0,
    report: Callable[[str], None] = print,
) -> tuple[float, float]:
    """Write a model folder, and return CoNLL F1 on the dev documents before and after.

    The checkpoint lies in `output` until the end, so the same call goes on where one was stopped.
    """
    keys, dev = _split(keys, dev, seed)
    labels = open_network(start).labels
    examples = {"user": [_example(key, scheme) for key in keys]}
    steps = plan(examples, {"user": passes}, seed, step_words=STEP_WORDS)
    report(
        f"Training on {len(keys):,} documents in {len(steps):,} steps, with {len(dev):,} more as the dev set."
    )
    before = _conll(start, scheme, dev)

    run, source = output / "run", model_folder(start)
    digest = sha256("".join(map(write_json, keys)).encode()).hexdigest()[:16]
    claim(run, {"documents": digest, "start": str(start), "scheme": scheme, "passes": passes, "seed": seed})
    torch.manual_seed(seed)
    # It learns the user's mentions, so it must find them itself.
    model = restore(source, replace(labels, guided=False)).to(best_device())
    tokenizer = Path(shutil.copyfile(source / "tokenizer.json", run / "tokenizer.json"))
    rates = ADAPTER_RATES if labels.rank else RATES
    batcher = Batcher(Vocabulary(tokenizer), model.labels)
    train(model, Steps(steps, batcher, seed), run / "checkpoint.pt", rates=rates, report=report)
    export(model, tokenizer, run / "model")
    after = _conll(run / "model", scheme, dev)
    for file in sorted((run / "model").iterdir(), key=lambda file: file.name == "model.json"):
        file.replace(output / file.name)
    shutil.rmtree(run)
    return before, after


def _split(
    keys: Sequence[Resolution], dev: Sequence[Resolution], seed: int
) -> tuple[Sequence[Resolution], ...]:
    if not dev:
        if len(keys) < 2:
            raise AnaphoraError(
                "one document cannot be split into training and dev sets: give more, or --dev"
            )
        shuffled, count = Random(seed).sample(keys, len(keys)), max(1, round(HELD_OUT * len(keys)))
        keys, dev = shuffled[count:], shuffled[:count]
    for name, part in (("training", keys), ("dev", dev)):
        if not any(entity.count > 1 for key in part for entity in key.entities):
            raise AnaphoraError(f"the {name} documents have no entity with two mentions")
    return [key for key in keys if key.text.strip()], dev


def _example(key: Resolution, scheme: Scheme) -> Example:
    """A document without trees gets the default model's, which keeps its parser from drifting."""
    document = parsed(key.document, open_network())
    for mention in (mention for entity in key.entities for mention in entity.mentions if mention.text):
        if not document.covering(mention.span):
            raise error_at(key.document, mention.start, f"the mention {mention.text[:40]!r} holds no word")
    is_marked = key.document.source is not None and key.document.source.format == "marked"
    return annotated(document, {scheme: key}, open_network(), "chains" if is_marked else "everything")


def _conll(model: Path | None, scheme: Scheme, keys: Sequence[Resolution]) -> float:
    singletons = any(entity.count == 1 for key in keys for entity in key.entities)
    resolver = load(model=model, scheme=scheme, singletons=singletons)
    results = list(resolver.pipe(replace(key.document, mentions=None) for key in keys))
    return score(keys, results, singletons=singletons).metrics["conll"].f1

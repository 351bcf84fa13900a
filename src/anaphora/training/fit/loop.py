"""The training loop: seeded, and resumable from its last checkpoint."""

import time
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from pathlib import Path
from random import Random
from statistics import fmean
from typing import NamedTuple

import msgspec
import torch

from anaphora.core.errors import AnaphoraError
from anaphora.network.windows import Vocabulary
from anaphora.parallel import ordered_map
from anaphora.training.data.examples import Example
from anaphora.training.data.passages import STEP_WORDS, batches
from anaphora.training.fit.losses import Losses, supervise
from anaphora.training.fit.prediction import predict
from anaphora.training.fit.teaching import Teacher, even_out
from anaphora.training.model.network import Model

WARM_UP = 0.04
SAVE_EVERY = 30  # steps
SCORE_EVERY = 300  # steps


class Rates(NamedTuple):
    """The peak learning rates. After a warm-up they fall in a straight line, to the share `last` of that."""

    encoder: float
    heads: float
    last: float = 0

    def at(self, progress: float) -> tuple[float, float]:
        falling = self.last + (1 - self.last) * (1 - progress) / (1 - WARM_UP)
        share = min(progress / WARM_UP, falling)
        return share * self.encoder, share * self.heads


def claim(run: Path, recipe: object) -> None:
    """Make a run's folder, or check that the one there was begun in the same way."""
    record, wanted = run / "recipe.json", msgspec.json.encode(recipe)
    if record.exists() and record.read_bytes() != wanted:
        raise AnaphoraError(f"{run} holds a run of another recipe, {record.read_text()}: choose a new folder")
    try:
        run.mkdir(parents=True, exist_ok=True)
        record.write_bytes(wanted)
    except OSError as error:
        raise AnaphoraError(f"{run}: cannot be written: {error.strerror}") from None


class Learner:
    """A network with its optimiser."""

    def __init__(self, model: Model, vocabulary: Vocabulary, teacher: Teacher | None) -> None:
        self.model, self.vocabulary, self.teacher = model, vocabulary, teacher
        self.weights = [weight for weight in model.parameters() if weight.requires_grad]
        in_encoder: list[torch.Tensor] = []
        in_heads: list[torch.Tensor] = []
        for name, weight in model.named_parameters():
            is_pretrained = name.startswith("encoder.") and name != "encoder.traits"
            if weight.requires_grad:
                (in_encoder if is_pretrained else in_heads).append(weight)
        groups = [{"params": in_encoder}, {"params": in_heads}]
        self.optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.99), fused=True)

    def step(self, passages: Sequence[Example], rates: Sequence[float], random: Random) -> dict[str, float]:
        """Learn from some passages, and return the losses by task."""
        torch.set_flush_denormal(True)  # on this thread: attention's tiniest weights would slow every step
        for group, rate in zip(self.optimiser.param_groups, rates, strict=True):
            group["lr"] = rate
        self.model.dropout.random = self.model.encoder.dropout.random = random
        losses = step_losses(self.model, self.vocabulary, self.teacher, passages, random)
        (losses.total() / STEP_WORDS).backward()
        torch.nn.utils.clip_grad_norm_(self.weights, 5.0, foreach=True)
        self.optimiser.step()
        self.optimiser.zero_grad()
        return {task: loss.item() for task, loss in losses.by_task.items()}


def step_losses(
    model: Model, vocabulary: Vocabulary, teacher: Teacher | None, passages: Sequence[Example], random: Random
) -> Losses:
    losses = Losses()
    twins = [passage.twin for passage in passages if passage.twin]
    predictions = predict(model, vocabulary, [*passages, *twins], random)
    for prediction in predictions:
        supervise(losses, prediction)
    twinned = [prediction for prediction in predictions if prediction.passage.twin]
    for prediction, twin in zip(twinned, predictions[len(passages) :], strict=True):
        even_out(losses, prediction, twin)
    taught = [prediction for prediction in predictions if prediction.passage.taught]
    if teacher and taught:
        teacher.teach(losses, taught, random)
    return losses


@torch.no_grad()
def dev_scores(
    model: Model, vocabulary: Vocabulary, dev: Mapping[str, Sequence[Example]]
) -> dict[str, float]:
    """For each corpus: of the mentions that have an antecedent or are given one, the share that is right."""
    model.eval()
    scores = {}
    for corpus, passages in dev.items():
        losses = Losses()
        for batch in batches(passages, STEP_WORDS):
            for prediction in predict(model, vocabulary, batch, Random(0)):
                supervise(losses, prediction)
        scores[corpus] = losses.right_links / max(1, losses.links)
    model.train()
    return scores


def train(
    model: Model,
    vocabulary: Vocabulary,
    steps: Sequence[Sequence[Example]],
    checkpoint: Path,
    *,
    seed: int,
    rates: Rates,
    copies: int = 1,
    teacher: Teacher | None = None,
    dev: Mapping[str, Sequence[Example]] | None = None,
    report: Callable[[str], None],
) -> None:
    """Run the steps that `checkpoint` has not seen. An interrupted run ends with the same weights.

    Several `copies` of the network share the steps, each on a thread, and their weights are averaged at
    every checkpoint. If the rates fall to 0, the model ends with the weights that scored best on `dev`.
    """
    saved = torch.load(checkpoint, "cpu", weights_only=True) if checkpoint.exists() else {}
    if saved:
        model.load(saved["model"])
    model.train()
    frozen = {id(weight): weight for weight in model.parameters() if not weight.requires_grad}
    models = [model, *(deepcopy(model, dict(frozen)) for _ in range(copies - 1))]
    learners = [Learner(copy, vocabulary, teacher) for copy in models]
    for learner, state in zip(learners, saved.get("optimisers", ()), strict=False):
        learner.optimiser.load_state_dict(state)
    best, best_score = saved.get("best", {}), saved.get("best score", 0.0)

    def run(learner_and_steps: tuple[Learner, list[int]]) -> Counter[str]:
        learner, numbers = learner_and_steps
        totals: Counter[str] = Counter()
        for step in numbers:
            totals.update(
                learner.step(steps[step], rates.at((step + 0.5) / len(steps)), Random(f"{seed} {step}"))
            )
        return totals

    for first in range(saved.get("done", 0), len(steps), SAVE_EVERY):
        began, done = time.monotonic(), min(first + SAVE_EVERY, len(steps))
        shares = _shares({step: _cost(steps[step]) for step in range(first, done)}, copies)
        totals = sum(ordered_map(run, zip(learners, shares, strict=True), copies), Counter())
        _average(learners)
        words = sum(len(passage.words) for step in steps[first:done] for passage in step)
        line = f"step {done}/{len(steps)}  {words / (time.monotonic() - began):.0f} words/s  "
        line += "  ".join(f"{task} {total / words:.3f}" for task, total in sorted(totals.items()))
        if dev and (done % SCORE_EVERY == 0 or done == len(steps)):
            scores = dev_scores(model, vocabulary, dev)
            line += "\ndev links right: " + "  ".join(f"{name} {score:.1%}" for name, score in scores.items())
            if rates.last == 0 and fmean(scores.values()) >= best_score:
                best, best_score = deepcopy(model.learned()), fmean(scores.values())
        optimisers = [learner.optimiser.state_dict() for learner in learners]
        state = {"model": model.learned(), "optimisers": optimisers, "done": done}
        torch.save(state | {"best": best, "best score": best_score}, checkpoint.with_suffix(".partial"))
        checkpoint.with_suffix(".partial").replace(checkpoint)
        report(line)
    model.load(best)
    model.eval()


def _cost(passages: Sequence[Example]) -> float:
    """About how long a step takes: a teacher or a twin reads the passage again."""
    return sum(len(passage.words) * (2 if passage.taught or passage.twin else 1) for passage in passages)


def _shares(costs: dict[int, float], count: int) -> list[list[int]]:
    """Steps dealt out so that each share takes about as long."""
    shares: list[list[int]] = [[] for _ in range(count)]
    for step in sorted(costs, key=costs.__getitem__, reverse=True):
        min(shares, key=lambda share: sum(costs[taken] for taken in share)).append(step)
    return [sorted(share) for share in shares]


@torch.no_grad()
def _average(learners: Sequence[Learner]) -> None:
    for alike in zip(*(learner.weights for learner in learners), strict=True):
        mean = torch.stack(alike).mean(0)
        for weight in alike:
            weight.copy_(mean)

"""The training loop: seeded, and resumable from its last checkpoint."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from copy import deepcopy
from pathlib import Path
from random import Random

import msgspec
import torch

from anaphora.core.errors import AnaphoraError
from anaphora.network.windows import Vocabulary
from anaphora.parallel import ordered_map
from anaphora.training.data.examples import Example
from anaphora.training.data.passages import STEP_WORDS
from anaphora.training.fit.losses import Losses, no_losses, read_passages
from anaphora.training.fit.teaching import Teacher, even_out
from anaphora.training.model.network import Model

WARM_UP = 0.04
SAVE_EVERY = 100  # steps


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
        trained = {name: own for name, own in model.named_parameters() if own.requires_grad}
        self.weights = list(trained.values())
        pretrained = [
            trained.pop(name)
            for name in [*trained]
            if name.startswith("encoder.") and name != "encoder.traits"
        ]
        groups = [{"params": pretrained}, {"params": list(trained.values())}]
        self.optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.99), fused=True)

    def step(self, passages: Sequence[Example], rates: Sequence[float], random: Random) -> dict[str, float]:
        """Learn from some passages, and return the losses by task."""
        for group, rate in zip(self.optimiser.param_groups, rates, strict=True):
            group["lr"] = rate
        self.model.dropout.random = self.model.encoder.dropout.random = random
        losses = step_losses(self.model, self.vocabulary, self.teacher, passages, random)
        (torch.stack(list(losses.values())).sum() / STEP_WORDS).backward()
        torch.nn.utils.clip_grad_norm_(self.weights, 5.0, foreach=True)
        self.optimiser.step()
        self.optimiser.zero_grad()
        return {task: loss.item() for task, loss in losses.items()}


def step_losses(
    model: Model, vocabulary: Vocabulary, teacher: Teacher | None, passages: Sequence[Example], random: Random
) -> Losses:
    losses = no_losses()
    twins = [passage.twin for passage in passages if passage.twin]
    readings = read_passages(model, vocabulary, [*passages, *twins], random, losses)
    for reading in readings:
        reading.learn()
    for pair in zip((own for own in readings if own.passage.twin), readings[len(passages) :], strict=True):
        even_out(*pair)
    if teacher and (taught := [reading for reading in readings if reading.passage.taught]):
        teacher.teach(taught, random)
    return losses


def train(
    model: Model,
    vocabulary: Vocabulary,
    steps: Sequence[Sequence[Example]],
    checkpoint: Path,
    *,
    seed: int,
    rates: tuple[float, float],
    copies: int = 1,
    teacher: Teacher | None = None,
    report: Callable[[str], None],
) -> None:
    """Run the steps that `checkpoint` has not seen. An interrupted run ends with the same weights.

    `rates` are the peak learning rates of the encoder and of the heads. Several `copies` of the network
    share the steps, each on a thread, and their weights are averaged at every checkpoint.
    """
    saved = torch.load(checkpoint, "cpu", weights_only=True) if checkpoint.exists() else {}
    if saved:
        model.load(saved["model"])
    model.train()
    learners = [Learner(deepcopy(model) if i else model, vocabulary, teacher) for i in range(copies)]
    for learner, state in zip(learners, saved.get("optimisers", ()), strict=False):
        learner.optimiser.load_state_dict(state)

    def run(share: tuple[Learner, list[int]]) -> Counter[str]:
        learner, own = share
        totals: Counter[str] = Counter()
        for step in own:
            progress = (step + 0.5) / len(steps)
            factor = min(progress / WARM_UP, (1 - progress) / (1 - WARM_UP))
            totals.update(
                learner.step(steps[step], [factor * rate for rate in rates], Random(f"{seed} {step}"))
            )
        return totals

    for first in range(saved.pop("done", 0), len(steps), SAVE_EVERY):
        began, done = time.monotonic(), min(first + SAVE_EVERY, len(steps))
        shares = _shares({step: _cost(steps[step]) for step in range(first, done)}, copies)
        totals = sum(ordered_map(run, zip(learners, shares, strict=True), copies), Counter())
        _average(learners)
        states = [learner.optimiser.state_dict() for learner in learners]
        torch.save(
            {"model": model.state_dict(), "optimisers": states, "done": done},
            checkpoint.with_suffix(".partial"),
        )
        checkpoint.with_suffix(".partial").replace(checkpoint)
        words = sum(len(passage.words) for step in steps[first:done] for passage in step)
        summary = "  ".join(f"{task} {total / words:.3f}" for task, total in sorted(totals.items()))
        report(f"step {done}/{len(steps)}  {words / (time.monotonic() - began):.0f} words/s  {summary}")
    model.eval()


def _cost(passages: Sequence[Example]) -> float:
    """About how long a step takes: a teacher or a twin reads the passage again."""
    return sum(len(own.words) * (2 if own.taught or own.twin else 1) for own in passages)


def _shares(costs: dict[int, float], count: int) -> list[list[int]]:
    """Steps dealt out so that each share takes about as long."""
    shares: list[list[int]] = [[] for _ in range(count)]
    for step in sorted(costs, key=costs.__getitem__, reverse=True):
        min(shares, key=lambda share: sum(costs[own] for own in share)).append(step)
    return [sorted(share) for share in shares]


@torch.no_grad()
def _average(learners: Sequence[Learner]) -> None:
    for alike in zip(*(learner.weights for learner in learners), strict=True):
        mean = torch.stack(alike).mean(0)
        for weight in alike:
            weight.copy_(mean)

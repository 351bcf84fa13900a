"""The training loop: seeded, and resumable from its last checkpoint."""

import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

import msgspec
import torch
from torch import Tensor
from torch.utils.data import DataLoader, Dataset

from anaphora.core.errors import AnaphoraError
from anaphora.parallel import worker_count
from anaphora.training.data.batches import Batch, Batcher
from anaphora.training.data.passages import Cut, varied_passages
from anaphora.training.fit.losses import batch_losses
from anaphora.training.model.network import Model

WARM_UP = 0.04
LARGEST_GRADIENT = 5.0
SAVE_SECONDS = 60
DEV_SCORES = 4  # in a run


class Rates(NamedTuple):
    """The peak learning rates. After a warm-up they fall in a straight line, to the share `last` of that."""

    encoder: float
    heads: float
    last: float = 0

    def at(self, progress: float) -> tuple[float, float]:
        falling = self.last + (1 - self.last) * (1 - progress) / (1 - WARM_UP)
        share = min(progress / WARM_UP, falling)
        return share * self.encoder, share * self.heads


class Steps(Dataset[Batch]):
    """The batches of a run. Each depends only on the seed and its number."""

    def __init__(self, cuts: Sequence[Sequence[Cut]], batcher: Batcher, seed: int) -> None:
        self.cuts, self.batcher, self.seed = cuts, batcher, seed

    def __len__(self) -> int:
        return len(self.cuts)

    def __getitem__(self, index: int) -> Batch:
        random = Random(f"{self.seed} {index}")
        return self.batcher(varied_passages(self.cuts[index], random), random)

    def batches(self, numbers: range, model: Model) -> Iterable[Batch]:
        """A GPU takes them faster than one core makes them, so forks make them ahead."""
        if model.encoder.positions.is_cuda and sys.platform == "linux":
            workers = max(1, worker_count(None, most=16) - 2)
            return DataLoader(
                self,
                None,
                sampler=numbers,
                num_workers=workers,
                collate_fn=_same,
                multiprocessing_context="fork",
            )
        return map(self.__getitem__, numbers)


def _same(batch: Any) -> Any:
    return batch


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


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
    """A network with its optimiser, and the losses since they were last asked for."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.weights = [weight for weight in model.parameters() if weight.requires_grad]
        in_encoder: list[Tensor] = []
        in_heads: list[Tensor] = []
        for name, weight in model.named_parameters():
            is_pretrained = name.startswith("encoder.") and name != "encoder.traits"
            if weight.requires_grad:
                (in_encoder if is_pretrained else in_heads).append(weight)
        groups = [{"params": in_encoder}, {"params": in_heads}]
        self.optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.99), fused=True)
        self._restart()

    def step(self, batch: Batch, rates: Sequence[float], random: Random) -> None:
        for group, rate in zip(self.optimiser.param_groups, rates, strict=True):
            group["lr"] = rate
        self.model.dropout.random = self.model.encoder.dropout.random = random
        losses, words = batch_losses(self.model, batch), len(batch.words.tags)
        (losses.total() / words).backward()
        torch.nn.utils.clip_grad_norm_(self.weights, LARGEST_GRADIENT, foreach=True)
        self.optimiser.step()
        self.optimiser.zero_grad()
        self._words += words
        for task, loss in losses.by_task.items():
            self._losses[task] += loss.detach()

    def summary(self) -> str:
        losses = (f"{task} {float(total) / self._words:.3f}" for task, total in sorted(self._losses.items()))
        line = "  ".join([f"{self._words / (time.monotonic() - self._began):.0f} words/s", *losses])
        self._restart()
        return line

    def _restart(self) -> None:
        self._losses: defaultdict[str, Tensor | float] = defaultdict(float)
        self._words, self._began = 0, time.monotonic()


@torch.no_grad()
def dev_scores(model: Model, dev: Mapping[str, Sequence[Batch]]) -> dict[str, float]:
    """For each corpus: of the mentions that have an antecedent or are given one, the share that is right."""
    model.eval()
    scores = {}
    for corpus, batches in dev.items():
        counts = [batch_losses(model, batch)[1:] for batch in batches]
        right, asked = (sum(map(int, column)) for column in zip(*counts, strict=True))
        scores[corpus] = right / max(1, asked)
    model.train()
    return scores


def train(
    model: Model,
    steps: Steps,
    checkpoint: Path,
    *,
    rates: Rates,
    dev: Mapping[str, Sequence[Batch]] | None = None,
    report: Callable[[str], None],
) -> None:
    """Run the steps that `checkpoint` has not seen. On a CPU, a run that was stopped ends the same.

    If the rates fall to 0, the model ends with the weights that scored best on `dev`.
    """
    torch.set_flush_denormal(True)  # attention's tiniest weights would slow every step
    saved = torch.load(checkpoint, "cpu", weights_only=True) if checkpoint.exists() else {}
    if saved:
        model.load(saved["model"])
    learner = Learner(model.train())
    if saved:
        learner.optimiser.load_state_dict(saved["optimiser"])
    best, best_score = saved.get("best", {}), saved.get("best score", 0.0)
    remaining, last_saved = range(saved.get("done", 0), len(steps)), time.monotonic()
    scored = {round(len(steps) * (part + 1) / DEV_SCORES) for part in range(DEV_SCORES)} if dev else set()
    for step, batch in zip(remaining, steps.batches(remaining, model), strict=True):
        learner.step(batch, rates.at((step + 0.5) / len(steps)), Random(f"{steps.seed} dropout {step}"))
        done = step + 1
        if done in scored or done == len(steps) or time.monotonic() - last_saved >= SAVE_SECONDS:
            line = f"step {done}/{len(steps)}  {learner.summary()}"
            if dev and done in scored:
                scores = dev_scores(model, dev)
                line += "\ndev links right: " + "  ".join(
                    f"{name} {share:.1%}" for name, share in scores.items()
                )
                if rates.last == 0 and fmean(scores.values()) >= best_score:
                    best, best_score = deepcopy(model.learned()), fmean(scores.values())
            state = {"model": model.learned(), "optimiser": learner.optimiser.state_dict(), "done": done}
            torch.save(state | {"best": best, "best score": best_score}, checkpoint.with_suffix(".partial"))
            checkpoint.with_suffix(".partial").replace(checkpoint)
            last_saved = time.monotonic()
            report(line)
    model.load(best)
    model.eval()

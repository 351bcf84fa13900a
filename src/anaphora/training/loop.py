"""The training loop: seeded, and resumable from its last checkpoint."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random

import msgspec
import torch

from anaphora.errors import AnaphoraError
from anaphora.network.windows import Vocabulary
from anaphora.training.examples import Example
from anaphora.training.losses import step_losses
from anaphora.training.model import Model
from anaphora.training.passages import STEP_WORDS

ENCODER_RATE, HEAD_RATE = 1.6e-4, 1e-3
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


def train(
    model: Model,
    vocabulary: Vocabulary,
    steps: Sequence[Sequence[Example]],
    checkpoint: Path,
    *,
    seed: int,
    rate: float = 1,
    report: Callable[[str], None],
) -> None:
    """Run the steps that `checkpoint` has not seen. An interrupted run ends with the same weights."""
    pretrained = [p for name, p in model.encoder.named_parameters() if p.requires_grad and name != "traits"]
    fresh = [
        p
        for name, p in model.named_parameters()
        if name == "encoder.traits" or not name.startswith("encoder.")
    ]
    optimiser = torch.optim.AdamW([{"params": pretrained}, {"params": fresh}], betas=(0.9, 0.99), fused=True)
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, weights_only=True)
        model.load_state_dict(saved["model"])
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["done"]

    model.train()
    totals: Counter[str] = Counter()
    words, began = 0, time.monotonic()
    for step in range(done + 1, len(steps) + 1):
        random = Random(f"{seed} {step}")
        torch.manual_seed(random.getrandbits(63))
        progress = (step - 0.5) / len(steps)
        for group, peak in zip(optimiser.param_groups, (ENCODER_RATE, HEAD_RATE), strict=True):
            group["lr"] = rate * peak * min(progress / WARM_UP, (1 - progress) / (1 - WARM_UP))

        losses = step_losses(model, vocabulary, steps[step - 1], random)
        (torch.stack(list(losses.values())).sum() / STEP_WORDS).backward()
        torch.nn.utils.clip_grad_norm_(pretrained + fresh, 5.0, foreach=True)
        optimiser.step()
        optimiser.zero_grad()

        totals.update({task: loss.item() for task, loss in losses.items()})
        words += sum(len(passage.words) for passage in steps[step - 1])
        if step % SAVE_EVERY == 0 or step == len(steps):
            partial = checkpoint.with_suffix(".partial")
            torch.save(
                {"model": model.state_dict(), "optimiser": optimiser.state_dict(), "done": step}, partial
            )
            partial.replace(checkpoint)
            summary = "  ".join(f"{task} {total / words:.3f}" for task, total in sorted(totals.items()))
            report(f"step {step}/{len(steps)}  {words / (time.monotonic() - began):.0f} words/s  {summary}")
            totals.clear()
            words, began = 0, time.monotonic()
    model.eval()

"""What the network is asked to get right in a batch."""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from anaphora.network.features import Fact
from anaphora.training.data.batches import Batch, MentionTargets, WordTargets
from anaphora.training.data.rows import Anchors
from anaphora.training.data.targets import ANSWERS, RIGHT, UNKNOWN, WRONG
from anaphora.training.fit.prediction import Prediction
from anaphora.training.model.heads import IMPOSSIBLE
from anaphora.training.model.network import Model

WEIGHTS = {
    "sentences": 1.0,
    "tags": 0.4,
    "arcs": 0.8,
    "deprels": 0.6,
    "anchors": 1.5,
    "spans": 0.6,
    "types": 0.3,
    "links": 2.0,
    "shortlists": 0.6,
    "twins": 0.3,
}


class Losses(NamedTuple):
    """By task, and how the linker's best choices fared."""

    by_task: dict[str, Tensor]
    right_links: Tensor
    links: Tensor  # the mentions that have an antecedent, or were given one

    def total(self) -> Tensor:
        return torch.stack([WEIGHTS[task] * loss for task, loss in self.by_task.items()]).sum()


def batch_losses(model: Model, batch: Batch) -> Losses:
    prediction = Prediction(model, batch.rows)
    by_task = _word_losses(prediction, batch.words)
    if not len(batch.mentions.facts):
        return Losses(by_task, torch.tensor(0), torch.tensor(0))
    of_mentions = _mention_losses(prediction, batch.anchors, batch.mentions)
    return of_mentions._replace(by_task=by_task | of_mentions.by_task)


def _classify(scores: Tensor, classes: Tensor, weights: Tensor) -> Tensor:
    return functional.cross_entropy(scores, classes, reduction="none") @ weights


def _detect(scores: Tensor, chances: Tensor, weights: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(scores, chances, weights, reduction="sum")


def _word_losses(prediction: Prediction, targets: WordTargets) -> dict[str, Tensor]:
    sentences, tags, heads, deprels, weights, anchors, anchor_weights = prediction.tensors(targets)
    in_same_window = prediction.by_word(prediction.windows).diff() == 0
    is_elsewhere = prediction.in_rows(sentences)[prediction.rows] != sentences[:, None]
    return {
        "sentences": _detect(prediction.opens[1:], sentences.diff().float(), weights[1:] * in_same_window),
        "tags": _classify(prediction.tags, tags, weights),
        "arcs": _classify(prediction.arcs.masked_fill(is_elsewhere, IMPOSSIBLE), heads, weights),
        "deprels": _classify(prediction.deprels(heads.clamp(min=0)), deprels, weights),
        "anchors": _detect(prediction.anchors, anchors, anchor_weights),
    }


def _mention_losses(prediction: Prediction, anchors: Anchors, targets: MentionTargets) -> Losses:
    facts, firsts, lasts, types, codes, chances, weights, twins = prediction.tensors(targets)
    starts, ends, type_scores, vectors = prediction.mentions(anchors)
    shortlist, scores, rough = prediction.links(vectors, facts)

    # The linker counts mentions over the batch, and the codes count them within each passage.
    count, ranks = len(facts), facts[:, Fact.RANK, None]
    offsets = torch.arange(count, device=facts.device)[:, None] - ranks
    places = shortlist - offsets
    short_codes = codes[:, 1:].gather(1, places.clamp(0, codes.shape[1] - 2))
    short_codes = torch.cat(
        [codes[:, :1], short_codes.masked_fill((places < 0) | (places >= ranks), UNKNOWN)], 1
    )
    in_passage = (offsets + torch.arange(codes.shape[1] - 1, device=facts.device)).clamp(max=count - 1)
    scores, rough = functional.pad(scores, (1, 0)), functional.pad(rough.gather(1, in_passage), (1, 0))

    by_task = {
        "spans": _classify(starts, firsts, weights) + _classify(ends, lasts, weights),
        "types": _classify(type_scores, types, weights),
        "links": answer_losses(scores, short_codes, chances) @ weights,
        "shortlists": answer_losses(rough, codes, chances) @ weights,
        "twins": _twin_loss(scores, short_codes, twins),
    }
    best = scores.masked_fill(short_codes == UNKNOWN, IMPOSSIBLE).argmax(1, keepdim=True)
    chosen, needs_link = short_codes.gather(1, best)[:, 0], codes[:, 0] == WRONG
    return Losses(by_task, ((chosen == RIGHT) & needs_link).sum(), ((chosen == WRONG) | needs_link).sum())


def _mass(scores: Tensor, among: Tensor) -> Tensor:
    return torch.where(among, scores, IMPOSSIBLE).logsumexp(-1)


def answer_losses(scores: Tensor, codes: Tensor, chances: Tensor) -> Tensor:
    """Each mention's cross-entropy over the answers that are on offer, as `Answers` gives them.

    Which mention of an entity is the antecedent makes no difference, so the network may choose its own.
    """
    answers = torch.arange(RIGHT, RIGHT + ANSWERS, dtype=codes.dtype, device=codes.device)
    gives = codes[:, None] == answers[:, None]  # [mentions, answers, candidates]
    surprises = _mass(scores, codes != UNKNOWN)[:, None] - _mass(scores[:, None], gives)
    return (surprises * chances * gives.any(2)).sum(1)


def _twin_loss(scores: Tensor, codes: Tensor, twins: Tensor) -> Tensor:
    """A pronoun's gender alone must not change the odds of the right answer."""
    is_right, is_wrong = codes == RIGHT, codes == WRONG
    odds, has_odds = _mass(scores, is_right) - _mass(scores, is_wrong), is_right.any(1) & is_wrong.any(1)
    gaps = functional.smooth_l1_loss(odds[twins[0]], odds[twins[1]], reduction="none")
    return (gaps * has_odds[twins].all(0)).sum()

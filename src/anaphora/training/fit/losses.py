"""What the network is asked to get right in an annotated passage."""

from collections.abc import Mapping, Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from anaphora.core.schemes import Scheme
from anaphora.grammar.heads import anchor_of
from anaphora.network.features import Fact
from anaphora.training.data.examples import Choice, Gold, Syntax
from anaphora.training.data.targets import (
    Targets,
    chain_targets,
    choice_targets,
    partial_targets,
    sparse_targets,
)
from anaphora.training.fit.prediction import Prediction, Proposed, Tagged
from anaphora.training.model.heads import IMPOSSIBLE

WEIGHTS = {
    "sentences": 1.0,
    "tags": 0.4,
    "arcs": 0.8,
    "deprels": 0.6,
    "anchors": 1.5,
    "spans": 0.6,
    "types": 0.3,
    "links": 2.0,
    "choices": 3.0,
    "taught anchors": 1.0,
    "taught links": 2.0,
    "taught vectors": 1.0,
    "twins": 3.0,
}
SCHEME_WEIGHTS = {"gum": 1.0, "litbank": 1.2, "ontonotes": 0.4}
MARKED_WEIGHT = 1.2  # of the links of a corpus that marks less than everything
GUESSED_WEIGHT = 0.3  # of a tree that the default model gave
ROUGH_WEIGHT = 0.3  # of the linker's first pass
IGNORE = -100  # a class that torch leaves out of a loss


class Losses:
    """The weighted losses of a step, by task. It also counts how the linker's best choices fared."""

    def __init__(self) -> None:
        self.by_task: dict[str, Tensor] = {}
        self.right_links = 0
        self.links = 0  # the mentions that have an antecedent, or were given one

    def total(self) -> Tensor:
        return torch.stack(list(self.by_task.values())).sum()

    def add(self, task: str, loss: Tensor, weight: float = 1) -> None:
        self.by_task[task] = self.by_task.get(task, 0) + WEIGHTS[task] * weight * loss

    def classify(self, task: str, scores: Tensor, classes: Sequence[int] | Tensor, weight: float = 1) -> None:
        truth = torch.as_tensor(classes, dtype=torch.long)
        self.add(task, functional.cross_entropy(scores, truth, reduction="sum"), weight)

    def detect(self, task: str, scores: Tensor, truth: Tensor, weight: float = 1) -> None:
        self.add(
            task, functional.binary_cross_entropy_with_logits(scores, truth.float(), reduction="sum"), weight
        )


def supervise(losses: Losses, prediction: Prediction) -> None:
    """Add the losses for all that a passage's annotation marks. Anchors are found by its trees."""
    passage, syntax = prediction.passage, prediction.passage.syntax
    if syntax is None:
        return
    for window in prediction.windows:
        _syntax(losses, prediction, window, syntax)
    golds = {scheme: _by_anchor(mentions, syntax) for scheme, mentions in passage.mentions.items()}
    for scheme, mentions in golds.items():
        if passage.marks == "everything":
            # OntoNotes marks no singletons, so GUM's stand in for them where there are any.
            singletons = golds.get("gum", {}) if scheme == "ontonotes" else {}
            _whole(losses, prediction, scheme, mentions, sorted({*mentions, *singletons}))
        else:
            _marked(losses, prediction, scheme, mentions, syntax)
    if passage.choice:
        _choice(losses, prediction, passage.choice, syntax)


def supervise_mentions(
    losses: Losses, prediction: Prediction, proposed: Proposed, golds: Mapping[int, Gold], weight: float
) -> None:
    """The bounds and types of the mentions that are among `golds`."""
    type_ids = prediction.model.type_ids
    types = [(golds[anchor].type or "") if anchor in golds else "" for anchor, _, _ in proposed.extents]
    losses.classify("types", proposed.types, [type_ids.get(type, IGNORE) for type in types], weight)
    for window, anchors, starts, ends in proposed.bounds:
        firsts, lasts = [IGNORE] * len(anchors), [IGNORE] * len(anchors)
        for row, anchor in enumerate(anchors):
            gold = golds.get(anchor)
            if gold and prediction.sentences[gold.words[0]] == prediction.sentences[gold.words[-1]]:
                firsts[row], lasts[row] = gold.words[0] - window.start, gold.words[-1] - window.start
        losses.classify("spans", starts, firsts, weight)
        losses.classify("spans", ends, lasts, weight)


def _syntax(losses: Losses, prediction: Prediction, window: Tagged, syntax: Syntax) -> None:
    model, words = prediction.model, slice(window.words.start, window.words.stop)
    weight = GUESSED_WEIGHT if syntax.is_guessed else 1
    losses.detect("sentences", window.opens[1:], window.sentences.diff() > 0, weight)
    losses.classify(
        "tags", window.tags, [model.tag_ids.get(tag, IGNORE) for tag in syntax.tags[words]], weight
    )
    heads = torch.from_numpy(syntax.heads[words] - words.start)
    outside = (heads < 0) | (heads >= len(heads))
    losses.classify("arcs", window.arcs, heads.masked_fill(outside, IGNORE), weight)
    deprels = torch.tensor([model.deprel_ids.get(deprel, IGNORE) for deprel in syntax.deprels[words]])
    scores = model.labeller(window.states, heads.masked_fill(outside, 0))
    losses.classify("deprels", scores, deprels.masked_fill(outside, IGNORE), weight)


def _by_anchor(mentions: list[Gold], syntax: Syntax) -> dict[int, Gold]:
    """Of several mentions with one anchor, the longest stays."""
    heads = syntax.heads.tolist()
    by_length = sorted(mentions, key=lambda gold: len(gold.words))
    return {anchor_of(gold.words, heads, syntax.deprels): gold for gold in by_length}


def _whole(
    losses: Losses, prediction: Prediction, scheme: Scheme, golds: dict[int, Gold], anchors: list[int]
) -> None:
    weight = SCHEME_WEIGHTS[scheme]
    is_anchor = torch.zeros(len(prediction.heads), dtype=torch.bool)
    is_anchor[anchors] = True
    losses.detect("anchors", prediction.scores_in(scheme), is_anchor, weight)
    proposed = prediction.mentions(scheme, anchors, {anchor: gold.words for anchor, gold in golds.items()})
    supervise_mentions(losses, prediction, proposed, golds, weight)
    if len(proposed.extents) > 1:
        targets = chain_targets(
            [golds.get(extent.anchor) for extent in proposed.extents], _is_pronoun(proposed)
        )
        losses.add("links", _link_loss(losses, prediction, proposed, targets), weight)


def _marked(
    losses: Losses, prediction: Prediction, scheme: Scheme, golds: dict[int, Gold], syntax: Syntax
) -> None:
    proposed = prediction.mentions(scheme, golds, {})
    if len(proposed.extents) < 2:
        return
    anchors = [extent.anchor for extent in proposed.extents]
    marked = [golds.get(anchor) for anchor in anchors]
    if prediction.passage.marks == "some":
        targets = sparse_targets(marked, _is_pronoun(proposed))
    else:
        losses.detect("anchors", prediction.scores_in(scheme)[sorted(golds)], torch.ones(len(golds)))
        predicates = {
            head
            for head, deprel in zip(syntax.heads.tolist(), syntax.deprels, strict=True)
            if deprel == "cop"
        }
        is_aside = [
            anchor in predicates or syntax.deprels[anchor] in ("appos", "xcomp") for anchor in anchors
        ]
        targets = partial_targets(marked, _is_pronoun(proposed), np.array(is_aside))
    losses.add("links", _link_loss(losses, prediction, proposed, targets), MARKED_WEIGHT)


def _choice(losses: Losses, prediction: Prediction, choice: Choice, syntax: Syntax) -> None:
    spans = choice.pronoun, *choice.names
    anchors = [anchor_of(words, syntax.heads.tolist(), syntax.deprels) for words in spans]
    proposed = prediction.mentions("gum", anchors, dict(zip(anchors, spans, strict=True)))
    targets = choice_targets(proposed.facts.numpy(), prediction.passage.words, anchors, choice.answers)
    losses.add("choices", _link_loss(losses, prediction, proposed, targets))


def _is_pronoun(proposed: Proposed) -> NDArray[np.bool_]:
    return proposed.facts[:, Fact.PRONOUN].numpy() > 0


def _link_loss(losses: Losses, prediction: Prediction, proposed: Proposed, targets: Targets) -> Tensor:
    rows, right, wrong = map(torch.from_numpy, targets)
    vectors, facts = proposed.vectors, proposed.facts
    shortlist, scores, rough = prediction.model.linker(vectors[rows], facts[rows], vectors, facts)
    columns = functional.pad(shortlist + 1, (1, 0))
    short_right, short_wrong = right.gather(1, columns), wrong.gather(1, columns)

    known = functional.pad(scores.detach(), (1, 0)).masked_fill(~(short_right | short_wrong), IMPOSSIBLE)
    best = known.argmax(1, keepdim=True)
    is_right, needs_link = short_right.gather(1, best)[:, 0], wrong[:, 0]
    losses.right_links += int((is_right & needs_link).sum())
    losses.links += int((needs_link | ~is_right).sum())
    return _marginal_loss(scores, short_right, short_wrong) + ROUGH_WEIGHT * _marginal_loss(
        rough, right, wrong
    )


def _marginal_loss(scores: Tensor, right: Tensor, wrong: Tensor) -> Tensor:
    """How unlikely the right answers are among the known ones. Column 0 of both masks is "no antecedent"."""
    scores = functional.pad(scores, (1, 0))
    known = scores.masked_fill(~(right | wrong), IMPOSSIBLE).logsumexp(1)
    return (known - scores.masked_fill(~right, IMPOSSIBLE).logsumexp(1))[right.any(1)].sum()

"""Learn from what a larger network makes of text that nobody has annotated."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from anaphora.core.schemes import Scheme
from anaphora.network.features import Fact
from anaphora.network.windows import Vocabulary
from anaphora.training.data.examples import Example, Gold
from anaphora.training.fit.losses import ROUGH_WEIGHT, SCHEME_WEIGHTS, Losses, supervise_mentions
from anaphora.training.fit.prediction import Prediction, predict
from anaphora.training.model.network import Model

TEMPERATURE = 1.5  # above 1, the order of the unlikely antecedents counts for more
PRONOUN_WEIGHT = 2.0
_TINY = 1e-20


class Teacher(NamedTuple):
    model: Model
    vocabulary: Vocabulary

    def teach(self, losses: Losses, students: Sequence[Prediction], random: Random) -> None:
        """Add losses for the ways in which each prediction differs from the teacher's."""
        passages = [Example(student.passage.words, student.passage.opens_sentence) for student in students]
        with torch.no_grad():
            teachers = predict(self.model, self.vocabulary, passages, random)
        for student, teacher in zip(students, teachers, strict=True):
            _copy_vectors(losses, student, teacher)
            for scheme in self.model.labels.schemes:
                chances = teacher.scores_in(scheme).sigmoid()
                losses.detect("taught anchors", student.scores_in(scheme), chances, SCHEME_WEIGHTS[scheme])
            for scheme in student.passage.taught:
                _copy_links(losses, student, teacher, scheme, "taught links")


def even_out(losses: Losses, prediction: Prediction, twin: Prediction) -> None:
    """Twins teach each other, so that a pronoun's gender alone changes no answer."""
    for scheme in prediction.passage.mentions:
        _copy_links(losses, prediction, twin, scheme, "twins")
        _copy_links(losses, twin, prediction, scheme, "twins")


def _copy_vectors(losses: Losses, student: Prediction, teacher: Prediction) -> None:
    """How each word's vector differs from the others in its passage says far more than a few labels."""
    assert student.model.probe is not None
    wanted, guessed = teacher.states - teacher.states.mean(0), student.model.probe(student.states)
    errors = guessed - guessed.mean(0) - wanted / (wanted.square().mean(0).sqrt() + 0.05)
    losses.add("taught vectors", errors.square().mean(1).sum())


def _copy_links(losses: Losses, student: Prediction, teacher: Prediction, scheme: Scheme, task: str) -> None:
    """Both networks score the same mentions: those that either would find."""
    anchors = {*student.candidates(scheme), *teacher.candidates(scheme)}
    if len(anchors) < 2:
        return
    with torch.no_grad():
        taught = teacher.mentions(scheme, anchors, {})
    is_sure = (teacher.scores_in(scheme) > 0).tolist()
    golds = {
        extent.anchor: Gold(range(extent.start, extent.end), 0, teacher.model.labels.types[type])
        for extent, type in zip(taught.extents, taught.types.argmax(1).tolist(), strict=True)
        if is_sure[extent.anchor]
    }
    proposed = student.mentions(scheme, anchors, {anchor: gold.words for anchor, gold in golds.items()})
    supervise_mentions(losses, student, proposed, golds, SCHEME_WEIGHTS[scheme] / 2)
    vectors, facts = proposed.vectors, proposed.facts
    with torch.no_grad():
        their_shortlist, their_scores, _ = teacher.model.linker(taught.vectors, facts, taught.vectors, facts)
    entities = _entities(their_shortlist, their_scores)
    wanted = by_entity(their_scores, entities[their_shortlist])
    shortlist, scores, rough = student.model.linker(vectors, facts, vectors, facts)
    fine = soft_loss(by_entity(scores, entities[shortlist]), wanted)
    coarse = soft_loss(by_entity(rough, entities.expand_as(rough)), wanted)
    weights = torch.where(facts[:, Fact.PRONOUN] > 0, PRONOUN_WEIGHT, 1.0)
    losses.add(task, weights @ (fine + ROUGH_WEIGHT * coarse), SCHEME_WEIGHTS[scheme])


def _entities(shortlist: Tensor, scores: Tensor) -> Tensor:
    """For each mention, the first of its chain, where each follows its best antecedent."""
    best, places = scores.max(1)
    antecedents = shortlist.gather(1, places[:, None])[:, 0].tolist()
    firsts: list[int] = []
    for mention, (antecedent, score) in enumerate(zip(antecedents, best.tolist(), strict=True)):
        firsts.append(firsts[antecedent] if score > 0 else mention)
    return torch.tensor(firsts)


def by_entity(scores: Tensor, entities: Tensor) -> Tensor:
    """Candidates' scores and entities, [mentions, candidates], give probabilities [mentions, 1 + mentions].

    Which mention of an entity is the antecedent makes no difference, so the student may choose its own.
    """
    chances = functional.pad(scores, (1, 0)).softmax(1)
    columns = functional.pad(entities + 1, (1, 0))
    return chances.new_zeros(len(scores), 1 + len(scores)).scatter_add(1, columns, chances)


def soft_loss(chances: Tensor, wanted: Tensor) -> Tensor:
    """Each row's divergence from the teacher's, over the entities to which the student gives any chance."""
    reached = chances.detach() > 0
    guessed, target = _softened(chances), _softened(wanted * reached)
    return TEMPERATURE * (target.exp() * (target - guessed)).sum(1)


def _softened(chances: Tensor) -> Tensor:
    return (chances.clamp(min=_TINY).log() / TEMPERATURE).log_softmax(1)

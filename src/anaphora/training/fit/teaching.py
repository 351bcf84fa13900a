"""Learn from what a larger network makes of text that nobody has annotated."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from anaphora.network.features import Fact, describe
from anaphora.network.windows import Vocabulary
from anaphora.training.data.examples import Example, Gold
from anaphora.training.fit.losses import ROUGH_WEIGHT, SCHEME_WEIGHTS, Reading, no_losses, read_passages
from anaphora.training.model.network import Model

TEMPERATURE = 1.5  # above 1, the order of the unlikely antecedents counts for more
PRONOUN_WEIGHT = 2.0
_TINY = 1e-20


class Teacher(NamedTuple):
    model: Model
    vocabulary: Vocabulary

    def teach(self, readings: Sequence[Reading], random: Random) -> None:
        """Add to each reading's losses for the ways in which it differs from the teacher's."""
        passages = [Example(own.passage.words, own.passage.opens_sentence) for own in readings]
        with torch.no_grad():
            lessons = read_passages(self.model, self.vocabulary, passages, random, no_losses())
        for student, teacher in zip(readings, lessons, strict=True):
            _copy_vectors(student, teacher)
            for index, scheme in enumerate(self.model.labels.schemes):
                chances = teacher.anchor_scores[:, index].sigmoid()
                student.detect(
                    "taught anchors", student.anchor_scores[:, index], chances, SCHEME_WEIGHTS[scheme]
                )
            for scheme in student.passage.taught:
                _copy_links(student, teacher, scheme, "taught links")


def even_out(reading: Reading, twin: Reading) -> None:
    """Twins teach each other, so that a pronoun's gender alone changes no answer."""
    for scheme in reading.passage.mentions:
        _copy_links(reading, twin, scheme, "twins")
        _copy_links(twin, reading, scheme, "twins")


def _copy_vectors(student: Reading, teacher: Reading) -> None:
    """How each word's vector differs from the others in its passage says far more than a few labels."""
    assert student.model.probe is not None
    wanted, guessed = teacher.words - teacher.words.mean(0), student.model.probe(student.words)
    errors = guessed - guessed.mean(0) - wanted / (wanted.square().mean(0).sqrt() + 0.05)
    student.add("taught vectors", errors.square().mean(1).sum())


def _copy_links(student: Reading, teacher: Reading, scheme: str, task: str) -> None:
    """Both networks score the same mentions: those that either would find."""
    anchors = {*student.guesses(scheme), *teacher.guesses(scheme)}
    if len(anchors) < 2:
        return
    with torch.no_grad():
        phrases, their_vectors = teacher.mentions(scheme, {}, anchors, 0)
        types = teacher.model.mentions.kind(their_vectors).argmax(1).tolist()
    sure = set(teacher.guesses(scheme, 0))
    golds = {
        phrase.anchor: Gold(range(phrase.start, phrase.end), 0, teacher.model.labels.types[type])
        for phrase, type in zip(phrases, types, strict=True)
        if phrase.anchor in sure
    }
    phrases, vectors = student.mentions(scheme, golds, anchors, SCHEME_WEIGHTS[scheme] / 2)
    facts = torch.from_numpy(describe(phrases, student.passage.words, student.sentences, student.heads))
    with torch.no_grad():
        their_shortlist, their_scores, _ = teacher.model.linker(their_vectors, facts, their_vectors, facts)
    entities = _entities(their_shortlist, their_scores)
    wanted = by_entity(their_scores, entities[their_shortlist])
    shortlist, scores, rough = student.model.linker(vectors, facts, vectors, facts)
    fine = soft_loss(by_entity(scores, entities[shortlist]), wanted)
    coarse = soft_loss(by_entity(rough, entities.expand_as(rough)), wanted)
    weights = torch.where(facts[:, Fact.PRONOUN] > 0, PRONOUN_WEIGHT, 1.0)
    student.add(task, weights @ (fine + ROUGH_WEIGHT * coarse), SCHEME_WEIGHTS[scheme])


def _entities(shortlist: Tensor, scores: Tensor) -> Tensor:
    """For each mention, the first of its chain, where each follows its best antecedent."""
    best, places = scores.max(1)
    antecedents = shortlist.gather(1, places[:, None])[:, 0].tolist()
    firsts: list[int] = []
    for own, (antecedent, score) in enumerate(zip(antecedents, best.tolist(), strict=True)):
        firsts.append(firsts[antecedent] if score > 0 else own)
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
    own, target = (
        (each.clamp(min=_TINY).log() / TEMPERATURE).log_softmax(1) for each in (chances, wanted * reached)
    )
    return TEMPERATURE * (target.exp() * (target - own)).sum(1)

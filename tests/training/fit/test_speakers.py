import numpy as np
import pytest

from anaphora import Document
from anaphora.resolvers.neural.resolver import NeuralResolver
from anaphora.training.fit.conversations import Speaker, labelled_passage, lesson_of, with_hidden_tags
from anaphora.training.fit.speakers import averaged, fit, judged, lessons_of

TALK = '"Is it far?" asked Tom.\n\n"It is," said Agnes.\n\n"How far?"\n\n"A mile."\n\n'


@pytest.fixture(scope="module")
def passage():
    text = TALK * 3
    lines = [(text.index(line, at), at + TALK.index(line) + len(line)) for at in range(0, len(text), len(TALK))
             for line in TALK.split("\n\n")[:4]]  # fmt: skip
    speakers = [Speaker(["Tom"], lines[::2]), Speaker(["Agnes"], lines[1::2])]
    return labelled_passage(NeuralResolver(), Document(text), speakers)


def test_a_fit_learns_its_passage(passage):
    lesson = lessons_of([passage])
    weights = averaged([fit(lesson, batches=30, seed=seed) for seed in range(2)])
    assert [is_right for _, is_right in judged(passage, weights)] == [True] * 12


def test_a_hidden_tag_still_labels_its_quotation(passage):
    unlabelled = passage._replace(speakers=[None] * 12)
    hidden = with_hidden_tags(passage.finder, 0.5, np.random.default_rng(0))
    assert 0 < sum(quote.tag is not None for quote in hidden.quotes) < 6
    lesson = lesson_of(unlabelled, hidden)
    for row in (0, 1, 4, 5, 8, 9):
        [entity] = lesson.cues.entities[row][lesson.speakers[row]]
        assert passage.identities[entity] == row % 2
    assert lesson.speakers[2].all()

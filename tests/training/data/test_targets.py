import numpy as np
from samples import CONLL, one

from anaphora import Document
from anaphora.network.features import describe
from anaphora.network.sessions import open_network
from anaphora.network.spans import Extent
from anaphora.text.words import Words, split_words
from anaphora.training.data.examples import Advice, Gold, annotated
from anaphora.training.data.targets import (
    RIGHT,
    UNKNOWN,
    WRONG,
    advised_answers,
    chain_targets,
    choice_targets,
    partial_targets,
    sparse_targets,
)


def test_a_pronoun_whose_antecedent_was_cut_off_teaches_nothing():
    key = one(CONLL)
    golds = annotated(key.document, {"gum": key}, open_network()).passage(6, 10).mentions["gum"]
    targets = chain_targets(
        [*golds, Gold(range(4, 5), 0, continues=True), None], np.array([1, 1, 1, 0], bool)
    )
    assert targets.rows.tolist() == [2, 3]
    assert targets.right.astype(int).tolist() == [[0, 1, 0, 0, 0], [1, 0, 0, 0, 0]]


def test_gap_supervises_only_what_it_knows():
    text = "Sue Ann Jo doctor her Sue She"
    words = Words.of(Document(text, tokens=split_words(text)))
    facts = describe([Extent(i, i, i + 1) for i in range(7)], words, [0] * 7, [0] * 7)
    targets = choice_targets(facts, words, [6, 0, 1], (True, False))
    assert targets.right.astype(int).tolist() == [[0, 1, 0, 0, 0, 0, 1, 0]]
    assert targets.wrong.astype(int).tolist() == [[1, 0, 1, 1, 0, 0, 0, 0]]


def test_unmarked_predicates_are_neither_right_nor_wrong():
    sue, she = Gold(range(1), 0), Gold(range(5, 6), 0)
    targets = partial_targets(
        [sue, None, None, she], np.array([0, 0, 0, 1], bool), np.array([0, 1, 0, 0], bool)
    )
    assert targets.rows.tolist() == [0, 3]
    assert (targets.right[1].nonzero()[0].tolist(), targets.wrong[1].nonzero()[0].tolist()) == ([1], [0, 3])


def test_a_corpus_that_marks_only_some_mentions_says_nothing_of_the_others():
    desk, phone, it = Gold(range(1, 2), 0), Gold(range(2, 3), 1), Gold(range(4, 5), 0)
    targets = sparse_targets([None, desk, phone, None, it], np.array([0, 0, 0, 0, 1], bool))
    assert targets.rows.tolist() == [1, 2, 4]
    assert [row.nonzero()[0].tolist() for row in targets.right] == [[0, 1], [0, 1], [2]]
    assert [row.nonzero()[0].tolist() for row in targets.wrong] == [[], [2], [0, 3]]


def test_a_teachers_entity_that_the_passage_lacks_is_new_to_a_noun_and_teaches_a_pronoun_nothing():
    entities = np.array([7, 7, 3, 5])
    options = np.array([[0, 0, 0], [7, 2, 0], [3, 7, 0], [5, 7, 0]])
    chances = np.array([[1, 0, 0, 0], [0.125, 0.75, 0.125, 0], [0, 0.5, 0.5, 0], [0, 0.5, 0.5, 0]])
    advice = Advice(np.zeros((4, 1)), entities, options, chances)
    answers = advised_answers(advice, is_pronoun=np.array([False, True, False, True]))
    assert answers.chances[:, 0].tolist() == [1, 0.25, 0.5, 0] and not answers.chances[3].any()
    assert answers.codes[1].tolist() == [RIGHT, RIGHT + 1, UNKNOWN, UNKNOWN, UNKNOWN]
    assert answers.codes[3].tolist() == [RIGHT, RIGHT + 2, RIGHT + 2, WRONG, UNKNOWN]

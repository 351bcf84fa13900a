"""Explanations of endless sentences."""

import json

import pytest
from trees import penn

import anaphora
from anaphora.resolvers import ALGORITHMS
from anaphora.resolvers.classical import excerpts

RULE_BASED = ["hobbs", "lappin-leass", "bfp", "s-list", "lrc"]


def endless(clauses):
    """Two sentences, each of which has four words for every clause."""
    trees = []
    for kind in ("box", "cup"):
        parts = [f"(S (NP (DT the) (NN {kind}{i})) (VP (VBD hit) (NP (PRP it))))" for i in range(clauses)]
        trees.append(f"(S {' '.join(parts)})")
    return penn(*trees)


def nested(depth):
    """One noun phrase, which holds all the others."""
    phrases = "".join(f"(NP (NP (PRP$ its) (NN {'long' * 10}{i})) (PP (IN of) " for i in range(depth))
    return penn(f"(S (NP (NNP Sue)) (VP (VBD saw) {phrases}(NP (NN tea)){'))' * depth}))")


def many(sentences):
    return penn(*(f"(S (NP (DT the) (NN box{i})) (VP (VBD hit) (NP (PRP it))))" for i in range(sentences)))


@pytest.mark.parametrize("shape", [endless, nested, many])
@pytest.mark.parametrize("algorithm", [name for name in ALGORITHMS if name != "neural"])
def test_an_explanation_grows_as_its_text_does(algorithm, shape):
    short, long = (anaphora.resolve(shape(size), algorithm).explain() for size in (41, 82))
    assert len(json.dumps(long.to_dict())) < 2.4 * len(json.dumps(short.to_dict()))
    assert len(str(long)) < 2.4 * len(str(short))


def test_an_endless_sentence_has_cut_tables_and_no_tree():
    assert "more rows" in str(anaphora.resolve(endless(35), "lappin-leass").explain())
    assert "The tree of" not in str(anaphora.resolve(endless(35), "hobbs").explain())


@pytest.mark.parametrize("algorithm", RULE_BASED)
def test_rows_that_are_left_out_are_counted_and_the_chosen_one_stays(algorithm, monkeypatch):
    result = anaphora.resolve(endless(31), algorithm)
    shown = result.explain().steps
    monkeypatch.setattr(excerpts, "LONGEST_IN_FULL", 1000)
    for step, whole in zip(shown, result.explain().steps, strict=True):
        assert len(step.rows) <= excerpts.MOST_ROWS + 2
        assert sum(row.get("more rows", 1) for row in step.rows) == len(whole.rows)
        assert all(row in step.rows for row in whole.rows if row.get("outcome") == "chosen")


@pytest.mark.parametrize(("algorithm", "clauses"), [("s-list", 30), ("log-linear", 31)])
def test_ordinary_sentences_and_tables_of_features_are_whole(algorithm, clauses):
    steps = anaphora.resolve(endless(clauses), algorithm).explain().steps
    assert max(len(step.rows) for step in steps) > excerpts.MOST_ROWS + 2
    assert not any("more rows" in row for step in steps for row in step.rows)

"""What other programs need of the CoNLL-2012 and CoNLL-U that we write."""

import unicodedata
from dataclasses import replace

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import CONLL, PENN, chains, one, over, read_all

import anaphora
from anaphora import Document, Resolution, Token
from anaphora.evaluation import score
from anaphora.formats import dumps


def column(text, number):
    return [line.split("\t")[number] for line in text.splitlines() if line and not line.startswith("#")]


def trees(result):
    return [sentence.tree for sentence in result.document.sentences]


@pytest.mark.parametrize(("text", "bits"), [("Sue saw herself", ["(TOP*", "*", "*)"]), ("Yes", ["(TOP*)"])])
def test_a_sentence_without_a_tree_gets_a_flat_one_that_is_not_read_back(text, bits):
    written = dumps(over(text), "conll")
    assert column(written, 5) == bits
    assert trees(one(written)) == [None]


def test_a_flat_tree_does_not_take_the_parsers_place():
    written = dumps(anaphora.resolve("Sue bought a van. She loves it."), "conll")
    again = anaphora.resolve(one(written).document, "hobbs")
    assert chains(again) == [["Sue", "She"], ["a van", "it"]]
    assert again.document.tokens[0].deprel == "nsubj"


def test_real_trees_stay_beside_a_flat_one():
    result = one(PENN + "(UH Yes)")
    first, second, third = result.document.sentences
    sentences = msgspec.structs.replace(first, tree=None), second, third
    document = msgspec.structs.replace(result.document, sentences=sentences)
    written = dumps(replace(result, document=document), "conll")
    assert column(written, 5)[-1] == "(TOP*)"
    assert [tree is not None for tree in trees(one(written))] == [False, True, True]


@pytest.mark.parametrize("text", ["", " \n"])
def test_an_empty_document_has_a_sentence_and_reads_back_empty(text):
    empty = Resolution(Document(text, "blank"))
    written = dumps([empty, one(CONLL), empty], "conllu")
    assert all(column(block, 0) for block in written.rstrip().split("\n\n"))
    results = read_all(written)
    assert [(result.id, len(result.document.tokens)) for result in results] == [
        ("blank", 0), ("nw/van; part 1", 10), ("blank", 0),
    ]  # fmt: skip
    assert dumps(results, "conllu") == written


def test_conllu_is_composed_and_still_scores_against_its_source():
    key = over("Zoe\u0308 met Rene\u0301 and she left", [0, 4])
    written = dumps(key, "conllu")
    assert column(written, 1)[:3] == ["Zo\u00eb", "met", "Ren\u00e9"]
    for source in (key, replace(key, algorithm="any")):  # aligned by token, and by character
        assert score(source, one(written)).metrics["muc"].f1 == 1
        assert score(one(written), source).metrics["muc"].f1 == 1


@given(st.lists(st.text("e\u0301\u0323\u212b\u1100\u1161", min_size=1, max_size=3), min_size=1, max_size=5))
def test_the_text_line_is_composed_and_agrees_with_the_words(words):
    tokens, start = [], 0
    for word in words:
        tokens.append(Token(start, start + len(word), word))
        start += len(word)
    written = dumps(Resolution(Document("".join(words), "e\u0301", tuple(tokens))), "conllu")
    assert unicodedata.is_normalized("NFC", written)
    assert f"# text = {one(written).text}\n" in written

import itertools

import numpy as np
import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from anaphora import Document
from anaphora.network.sessions import open_network
from anaphora.network.trees import best_trees
from anaphora.network.windows import CONTEXT_PIECES, break_strengths
from anaphora.text.words import Words, split_words


def words_of(text):
    return Words.of(Document(text, tokens=split_words(text)))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("He's sure she didn't.", "He 's sure she did n't ."),
        ("I cannot, won’t", "I can not , wo n’t"),
        ("Dr. J. O'Brien's well-known e-mail", "Dr. J. O'Brien 's well - known e-mail"),
        ("U.S. sales: $1,200.50...", "U.S. sales : $ 1,200.50 ..."),
        (
            "See https://example.org/a?b=1. Or jo@example.org.",
            "See https://example.org/a?b=1 . Or jo@example.org .",
        ),
        ("she👩‍🔬left", "she 👩‍🔬 left"),
        ("Zoe\u0308 left\x0cearly", "Zoe\u0308 left early"),
        ("\ufeffShe\u200b left", "She left"),
        (
            "We cannot go, gonna stay, and wanna Cannot be",
            "We can not go , gon na stay , and wan na Can not be",
        ),
        ("So did I. Then", "So did I . Then"),
    ],
)
def test_words_are_split_as_in_the_treebanks(text, expected):
    assert [token.text for token in split_words(text)] == expected.split()


@given(st.text(st.characters() | st.sampled_from("an't’ .-@\u0301\u200d\ud800")))
def test_every_visible_character_is_in_exactly_one_token(text):
    at = 0
    for token in split_words(text):
        assert regex.fullmatch(r"[\s\p{Cc}\p{Cf}\p{Cs}]*", text[at : token.start])
        assert at <= token.start < token.end and text[token.start : token.end] == token.text
        at = token.end
    assert regex.fullmatch(r"[\s\p{Cc}\p{Cf}\p{Cs}]*", text[at:])


@pytest.mark.parametrize("marks", ['""', "“”", "''", "‘’"])
def test_quotations_are_numbered_however_they_are_typed(marks):
    left, right = marks
    words = words_of(f"{left}Go,{right} Jo said. {left}Now.{right}")
    assert words.quotations.tolist() == [1, 1, 1, 1, 0, 0, 0, 2, 2, 2, 2]


def test_an_open_quotation_ends_with_its_paragraph_and_an_elision_opens_none():
    assert words_of("\"Go on\n\nShe went in the '80s").quotations.tolist() == [1, 1, 1, 0, 0, 0, 0, 0, 0]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_only_a_blank_line_opens_a_paragraph(end):
    assert words_of(f"a{end}b.{end} {end}c").opens_paragraph.tolist() == [False, False, False, True]


@given(
    st.lists(st.sampled_from(["Sue", "left", ".", ";", "antidisestablishment", "x" * 300]), min_size=1),
    st.integers(8, 30),
)
def test_windows_cover_the_words_within_their_limit(texts, limit):
    words = words_of(" ".join(texts))
    pieces = open_network().vocabulary.pieces(words)
    windows = list(pieces.cut(break_strengths(words), limit))
    assert [i for window in windows for i in window] == list(range(len(words)))
    assert all(pieces.offsets[window.stop] - pieces.offsets[window.start] <= limit for window in windows)
    assert all(len(pieces.window(window).pieces) <= CONTEXT_PIECES + limit + 2 for window in windows)


def test_windows_end_between_sentences():
    words = words_of('He said "Go." She went home. ' * 20)
    windows = open_network().vocabulary.pieces(words).cut(break_strengths(words), 25)
    assert {words.texts[window.start] for window in windows} <= {"He", "She"}


def is_tree(heads):
    tops = list(range(len(heads)))
    for _ in heads:
        tops = [heads[top] for top in tops]
    return len(set(tops)) == 1 and heads[tops[0]] == tops[0]


@given(st.integers(1, 5), st.integers(0, 10**6))
def test_the_decoded_tree_is_the_best_of_all_trees(size, seed):
    arcs = np.random.default_rng(seed).normal(size=(size + 2, size + 2))
    heads = (best_trees(arcs, np.array([1, 1] + [2] * size))[2:] - 2).tolist()
    trees = filter(is_tree, itertools.product(range(size), repeat=size))
    assert tuple(heads) == max(trees, key=lambda tree: arcs[2:, 2:][range(size), tree].sum())

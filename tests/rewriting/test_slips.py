"""Slips of speech stay out of names."""

import random

import pytest
from trees import ud

from anaphora.grammar.dependencies import Dependencies
from anaphora.rewriting.slips import is_abandoned, is_fluent, slips_in

TAGS = {"the": "DT", "an": "DT", "our": "PRP$", "uh": "UH", ",": ",", "I": "PRP", "guess": "VBP", "new": "JJ"}


def phrase(text):
    """Every word hangs on the last."""
    *first, last = words = text.split()
    spelt = [f"{word}/{TAGS.get(word, 'NN')}/{len(words)}/dep" for word in first]
    return Dependencies(ud(" ".join([*spelt, f"{last}/NN/0/root"])))


def kept(tree):
    words = range(len(tree.tokens))
    return [word for word in words if word not in slips_in(tree, words)]


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("the , uh , the new screen", "the new screen"),
        ("the our screen", "our screen"),
        ("an uh an action", "an action"),
        ("the scr uh screen", "the screen"),
        ("the , I guess new screen", "the new screen"),
        ("the car carpet", "the car carpet"),
        ("Walla Walla", "Walla Walla"),
    ],
)
def test_what_is_left(said, meant):
    tree = phrase(said)
    assert " ".join(tree.tokens[word].text for word in kept(tree)) == meant


def test_fillers_and_repeats_anywhere_leave_the_phrase():
    generator = random.Random(0)
    for _ in range(200):
        said = []
        for word in ("the", "new", "volume"):
            for _ in range(generator.randint(1, 2)):
                said += word, generator.choice(["", "uh", ", uh ,", "uh uh"])
        tree = phrase(" ".join([*said, "button"]))
        assert [tree.tokens[word].text for word in kept(tree)] == ["the", "new", "volume", "button"], said


def test_a_determiner_without_its_noun_is_not_fluent():
    tree = phrase("the , first , the new screen")
    assert not is_fluent(tree, kept(tree))


def test_a_subject_that_is_said_again_is_abandoned_and_an_object_is_not():
    tree = Dependencies(ud("It/PRP/5/nsubj ,/,/5/punct uh/UH/5/discourse it/PRP/5/nsubj works/VBZ/0/root"))
    assert [is_abandoned(tree, word) for word in (0, 3)] == [True, False]
    tree = Dependencies(ud("Try/VB/0/root it/PRP/1/obj ,/,/5/punct it/PRP/5/nsubj works/VBZ/1/parataxis"))
    assert not is_abandoned(tree, 1)

from itertools import chain

import pytest

import anaphora
from anaphora.grammar.contrast import contrasts
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.markable import markables_of
from anaphora.grammar.names import Name, are_incompatible, is_variant, names_of

MISS, MRS = (Name("", "bennet", "feminine", station) for station in ("miss", "mrs"))


@pytest.mark.parametrize(
    ("one", "other", "relation"),
    [
        (MISS, MRS, "incompatible"),
        (MISS, Name("", "bennet", "masculine"), "incompatible"),
        (Name("jane", "bennet"), Name("lydia", "bennet"), "incompatible"),
        (Name("lizzy"), Name("elizabeth", "bennet"), "variant"),
        (Name("j", "bennet"), Name("jane", "bennet"), "variant"),
        (Name("bessie"), Name("eliza"), "neither"),
        (Name("jane"), MISS, "neither"),
        (Name("", "wickham", "feminine", "mrs"), Name("lydia", "bennet"), "neither"),
    ],
)
def test_how_two_names_stand(one, other, relation):
    for pair in ((one, other), (other, one)):
        assert are_incompatible(*pair) == (relation == "incompatible")
        assert is_variant(*pair) == (relation == "variant")


def test_a_lone_name_is_the_part_that_it_mostly_is_in_full_names():
    text = "Newland Archer came in. " * 6 + "Archer Madeira left. Archer sat. "
    text += "Rachel Lynde smiled. Rachel laughed. Then Mrs. Rachel left."
    tree = Dependencies(anaphora.resolve(text).document)
    mentions = [entity.mentions for entity in anaphora.resolve(text, singletons=True).entities]
    markables = markables_of(tree, sorted(chain(*mentions), key=lambda mention: mention.start))
    names = {markables[index].mention.text: name for index, name in names_of(tree, markables).items()}
    assert names["Archer"][:2] == ("", "archer") and names["Mrs. Rachel"][:2] == ("rachel", "")


def test_modifiers_contrast_only_within_one_kind():
    red, blue, safety = ("amod", "red"), ("amod", "blue"), ("compound", "safety")
    assert contrasts(frozenset({red, safety}), frozenset({blue}))
    assert not contrasts(frozenset({red}), frozenset({safety}))
    assert not contrasts(frozenset({red, blue}), frozenset({red}))

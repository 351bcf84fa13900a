import pytest

from anaphora.grammar.contrast import contrasts
from anaphora.grammar.names import Name, are_incompatible, is_variant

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


def test_modifiers_contrast_only_within_one_kind():
    red, blue, safety = ("amod", "red"), ("amod", "blue"), ("compound", "safety")
    assert contrasts(frozenset({red, safety}), frozenset({blue}))
    assert not contrasts(frozenset({red}), frozenset({safety}))
    assert not contrasts(frozenset({red, blue}), frozenset({red}))

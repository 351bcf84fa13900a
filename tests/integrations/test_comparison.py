from dataclasses import replace

from trees import penn

from anaphora import Entity, Link, Resolution
from anaphora.integrations.server.comparison import Choice, compared

DOCUMENT = penn(
    "(S (NP (NP (NNP John)) (CC and) (NP (NNP Bill))) (VP (VBD came)) (. .))",
    "(S (NP (DT The) (NN cook)) (VP (VBD left)) (. .))",
    "(S (NP (PRP He)) (VP (VBD ran)) (. .))",
    "(S (NP (PRP He)) (VP (VBD fell)) (. .))",
)
JOHN, BILL, BOTH, COOK, HE, HE_AGAIN = (
    DOCUMENT.mention(range(start, stop), head, form=form)
    for start, stop, head, form in [
        (0, 1, 0, "proper"),
        (2, 3, 2, "proper"),
        (0, 3, 0, "proper"),
        (5, 7, 6, "definite"),
        (9, 10, 9, "pronoun"),
        (12, 13, 12, "pronoun"),
    ]
)
JUDGE = Resolution(DOCUMENT, (Entity(0, "John", "person", (JOHN, COOK)),))


def camps(**choices):
    """Each algorithm is given as its antecedents for the two pronouns."""
    results = {
        name: replace(
            JUDGE, links=tuple(Link(*pair) for pair in zip((HE, HE_AGAIN), chosen, strict=True) if pair[1])
        )
        for name, chosen in choices.items()
    }
    return [pronoun.camps for pronoun in compared(results, JUDGE)]


def test_two_phrases_for_one_entity_are_no_disagreement():
    first, _ = camps(a=[(JOHN,), ()], b=[(COOK,), ()], c=[(JOHN,), ()])
    assert first == [{Choice("John"): ["a", "c"], Choice("The cook"): ["b"]}]


def test_a_pronoun_that_is_chosen_stands_for_what_the_same_algorithm_gave_it():
    _, second = camps(a=[(JOHN,), (HE,)], b=[(BILL,), (HE,)], c=[(BILL,), (JOHN,)])
    assert second == [{Choice("He", "John"): ["a"], Choice("John"): ["c"]}, {Choice("He", "Bill"): ["b"]}]


def test_a_split_antecedent_a_coordination_its_first_part_and_no_choice_are_told_apart():
    first, _ = camps(a=[(JOHN, BILL), ()], b=[(BOTH,), ()], c=[(JOHN,), ()], d=[(), ()])
    assert [choice.antecedents for camp in first for choice in camp] == [
        "John + Bill",
        "John and Bill",
        "John",
        "",
    ]
    assert len(first) == 4


def test_links_that_go_round_end():
    assert len(camps(a=[(HE_AGAIN,), (HE,)])) == 2

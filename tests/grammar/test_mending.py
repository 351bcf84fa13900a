import pytest
from trees import RACE, ud

import anaphora
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.mending import mended

DRIVES = "Sue/NNP/2/nsubj drives/VBZ/0/root"


@pytest.mark.parametrize(
    ("rest", "mentions"),
    [
        ("an/DT/5/det Alfa/NNP/2/obj Romeo/NNP/2/obj", ["an Alfa Romeo"]),
        ("an/DT/4/det Alfa/NNP/2/obj Romeo/NNP/2/obj", ["an Alfa Romeo"]),
        ("an/DT/5/det Alfa/NNP/2/iobj Romeo/NNP/2/obj", ["an Alfa Romeo"]),
        ("an/DT/6/det Alfa/NNP/2/obj Romeo/NNP/2/obj Spider/NNP/2/obj", ["an Alfa Romeo Spider"]),
        ("a/DT/5/det sports/NNS/2/obj car/NN/2/obj", ["a sports car"]),
        ("Colin/NNP/2/obj Powell/NNP/2/obj", ["Colin Powell"]),
        ("Mary/NNP/2/iobj Bob/NNP/2/obj", ["Mary", "Bob"]),
        ("Mary/NNP/2/obj home/NN/2/obl", ["Mary", "home"]),
    ],
)
def test_a_name_that_the_parse_cuts_in_two_is_one_mention(rest, mentions):
    assert [mention.text for mention in ud(f"{DRIVES} {rest}").mentions] == ["Sue", *mentions]


def test_a_sound_tree_stays_as_it_is():
    shared_article = "the/DT/2/det north/NN/5/compound and/CC/4/cc south/NN/2/conj gates/NNS/0/root"
    document = ud(*RACE, shared_article)
    assert document.tokens[-2].deprel == "conj"
    assert mended(Dependencies(document)) is document


@pytest.mark.parametrize("algorithm", ["neural", "bfp"])
def test_the_textbook_car_from_raw_text(algorithm):
    [utterance] = anaphora.resolve("Sue drives an Alfa Romeo.", algorithm).centering().utterances
    assert [center.mention.text for center in utterance.cf] == ["Sue", "an Alfa Romeo"]

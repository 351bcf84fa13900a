from collections import Counter

import pytest

import anaphora
from anaphora.books.stage import _roles

PLAY = """ACT I

HALE. I have lost my hat. [He looks under the table.]

MRS. HALE. You never had one. I know it.

NORA [entering] I found it.

HALE [to Nora] I thank you.

MRS. HALE. I do not.
"""


@pytest.fixture(scope="module")
def result():
    return anaphora.resolve(PLAY)


def test_each_line_has_its_role_as_speaker(result):
    assert [(line.speaker, PLAY[line.start : line.end]) for line in result.quotations] == [
        ("Hale", "I have lost my hat."),
        ("Mrs. Hale", "You never had one. I know it."),
        ("Nora", "I found it."),
        ("Hale", "I thank you."),
        ("Mrs. Hale", "I do not."),
    ]


def test_each_role_has_its_own_i_and_no_label_is_a_mention(result):
    assert {entity.name: entity.pronouns["I"] for entity in result.entities if "I" in entity.pronouns} == {
        "Hale": 3,
        "Mrs. Hale": 2,
        "Nora": 1,
    }
    assert not any(
        mention.text in ("HALE", "NORA") for entity in result.entities for mention in entity.mentions
    )


def test_a_direction_tells_the_addressee(result):
    assert result.entities[result.quotations[3].addressee].name == "Nora"


def test_what_a_direction_quotes_is_no_speech():
    text = PLAY.replace("[entering]", '[singing "I am here!"]')
    assert len(anaphora.resolve(text).quotations) == 5


def test_a_rewrite_names_the_roles_and_keeps_the_labels(result):
    assert "\n\nNORA [entering] Nora found " in result.rewrite(all_persons=True)


def test_a_full_label_is_the_same_role_and_kin_are_not():
    labels = {"BRACK": 40, "JUDGE BRACK": 2, "MRS. BRACK": 1, "BRACK AND O'HARA": 1, "McKAY": 3}
    assert list(_roles(Counter(labels)).values()) == [
        "Brack",
        "McKay",
        "Brack",
        "Mrs. Brack",
        "Brack and O'Hara",
    ]


def test_dialogue_in_dashes_has_speakers():
    result = anaphora.resolve("—I need you, Tom said. Come here.\n\n—Why do you need me? asked Agnes.")
    assert [quotation.speaker for quotation in result.quotations] == ["Tom", "Tom", "Agnes"]

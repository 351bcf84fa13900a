"""A name goes only where it reads well, and where nothing speaks against its link."""

import re

import pytest

import anaphora
from anaphora import Entity, Link
from anaphora.result import Resolution

FIRM = 'Norvex, Inc. ("we") sells games. '


def linked(marked):
    """A result whose entities are given as `[words|type|number]`, each mention surely linked to the last."""
    text, marks, done = "", [], 0
    for match in re.finditer(r"\[(.+?)\|(\w+)\|(\d)\]", marked):
        text += marked[done : match.start()]
        marks.append(((len(text), len(text) + len(match[1])), match[2], int(match[3])))
        text, done = text + match[1], match.end()
    document = anaphora.resolve(text + marked[done:]).document
    chains = {}
    for span, type, number in marks:
        words, said = document.covering(span), text[slice(*span)]
        form = "definite" if said.lower().startswith("the ") else "proper" if said.istitle() else "indefinite"
        form = "pronoun" if said.lower() in ("it", "its", "they", "he", "you") else form
        chains.setdefault(number, []).append(document.mention(words, words[-1], type, form))
    entities = [entity_of(number, chain) for number, chain in chains.items()]
    links = [Link(chain[i], (chain[i - 1],)) for chain in chains.values() for i in range(1, len(chain))]
    return Resolution(document, tuple(entities), tuple(links))


def entity_of(number, chain):
    aliases = tuple(dict.fromkeys(mention.text for mention in chain if mention.form == "proper"))
    return Entity(id=number, name=chain[0].text, type=chain[0].type, mentions=tuple(chain), aliases=aliases)


def names(marked, **options):
    return [edit.replacement for edit in linked(marked).edits(**options)]


def test_the_numbers_must_agree():
    assert names("We saw [the engines|object|0]. Sue fixed [it|object|0].") == []
    assert names("We saw [the engine|object|0]. [They|object|0] will stop.") == []
    assert names("We saw [the firm|organization|0]. [They|organization|0] will stop.") == ["The firm"]


def test_a_thing_does_not_own_what_the_text_gives_to_firms():
    usual = "[Norvex|organization|0] pays [its|organization|0] Affiliates, and audits [its|organization|0] Affiliates. "
    odd = "We test [the software|abstract|1] without [its|abstract|1] Affiliates."
    assert names(usual + odd) == ["Norvex's", "Norvex's"]
    assert names(odd) == ["the software's"]


def test_a_thing_is_not_called_by_a_title_that_comes_later():
    text = "[The sea|abstract|0] is deep, and [it|abstract|0] is cold. We read [Ocean|abstract|0]."
    assert names(text) == ["the sea"]


def test_a_name_that_took_in_a_heading_gives_way_to_the_usual_one():
    text = (
        "[Warranty Norvex|organization|0] says that [it|organization|0] owns the code. "
        "We pay [Norvex|organization|0]. We thank [Norvex|organization|0]."
    )
    assert names(text) == ["Norvex"]


def test_nobody_says_he_of_themselves():
    text = "[Tom|person|0]: Hello.\n[Ana|person|1]: Hi.\n[Tom|person|0]: Then [he|person|0] left.\n"
    assert names(text + "[Ana|person|1]: Yes, [he|person|0] left.") == ["Tom"]


def test_among_several_speakers_you_is_named_only_in_a_question_or_a_short_reply():
    opening = (
        "[Tom|person|0]: Hello.\nBo: Hi.\nAna: Hi.\nBo: Go on.\nAna: " + "Sales rose again last year. " * 12
    )
    assert names(opening + "So [you|person|0] can see a trend.", all_persons=True) == []
    assert names(opening + "Can [you|person|0] see a trend?", all_persons=True) == ["Tom"]


@pytest.mark.parametrize(
    ("said", "written"),
    [
        ("We pride ourselves on quality.", "Norvex prides itself on quality."),
        (
            "If we end the deal or suspend access, fees stop.",
            "If Norvex ends the deal or suspends access, fees stop.",
        ),
        ("We each agree to this.", "We each agree to this."),
        ("We, the seller, pay tax.", "We, the seller, pay tax."),
    ],
)
def test_a_firms_we(said, written):
    assert anaphora.resolve(FIRM + said).rewrite(all_persons=True) == FIRM + written


@pytest.mark.parametrize(
    "said", ["I got out by myself.", "I wanna go.", "Oh my gosh.", "But I mean it was wet."]
)
def test_an_i_whose_clause_would_break_stays(said):
    text = f"Ana: Who fell?\nBo: {said}\nAna: Well.\nBo: Yes."
    assert anaphora.resolve(text).rewrite(all_persons=True) == text


def test_a_firm_that_is_taken_for_a_person_keeps_its_whole_name():
    text = "[Virgin Enterprises Limited|person|0] appeals from the denial of [its|person|0] motion."
    assert "of Virgin Enterprises Limited's motion" in linked(text).rewrite(threshold=0)

import json

import pytest

import anaphora
from anaphora import Document, Resolution

BENNETS = [
    {"id": "e", "name": "Elizabeth Bennet", "aliases": ["Lizzy", "the Dragon", "Miss Bennet"]},
    {"id": "j", "name": "Jane Bennet", "aliases": "Miss Bennet"},
]


def entity_of(result, text):
    return next(entity for entity in result.entities if text in [mention.text for mention in entity.mentions])


def known_in(result):
    return {
        entity.known: [mention.text for mention in entity.mentions]
        for entity in result.entities
        if entity.known
    }


def test_real_cases_of_what_a_document_says_of_itself(data):
    lines = (data / "real-cases.jsonl").read_text(encoding="utf-8").splitlines()
    cases = [
        case for case in map(json.loads, lines) if case["kind"] in ("defined_term", "we_as_organisation")
    ]
    assert len(cases) == 2
    for case in cases:
        result = anaphora.resolve(case["text"])
        assert result.rewrite(**case.get("options", {})) == case["rewritten"]
        for pronoun, _, name in case["links"]:
            assert entity_of(result, pronoun) is entity_of(result, name)


def test_each_party_has_its_terms_and_the_definitions_stay():
    opening = (
        'This Agreement is between you ("Customer", "you") and Norvex Ltd, a Delaware corporation with offices'
        ' in Dover ("Provider", "we"). '
    )
    result = anaphora.resolve(f"{opening}We host the site. You pay us monthly.")
    expected = f"{opening}Norvex Ltd hosts the site. Customer pays Norvex Ltd monthly."
    assert result.rewrite(all_persons=True) == expected
    assert Resolution.from_dict(result.to_dict()).rewrite(all_persons=True) == expected


def test_a_quoted_we_is_not_the_firm_and_a_plural_name_is_one_firm():
    text = '"We" and "our" refer to Galaxy Brands, Inc. We sell shoes. "We are glad," a customer said.'
    rewritten = anaphora.resolve(text).rewrite(all_persons=True)
    assert rewritten == text.replace("We sell", "Galaxy Brands sells")


def test_two_terms_are_two_entities_however_alike_their_parties():
    text = (
        'Norvex, Inc. ("Norvex") owns Norvex Ltd (the "Company"). Norvex lends money. The Company repays it.'
    )
    result = anaphora.resolve(text)
    assert entity_of(result, "The Company") is entity_of(result, "Norvex Ltd")
    assert entity_of(result, "The Company") is not entity_of(result, "Norvex")


def test_a_term_that_is_defined_again_changes_its_party():
    text = 'Acme Inc. (the "Seller") signed. The Seller paid.\n\nBolt LLC (the "Seller") signed. The Seller left.'
    rewritten = anaphora.resolve(text).rewrite(descriptions=True)
    assert "Acme Inc. paid" in rewritten and "Bolt LLC left" in rewritten


@pytest.mark.parametrize(
    ("title", "text", "rewritten"),
    [
        ("The life of Ada Lovelace", "She wrote a program.", "Ada Lovelace wrote a program."),
        ("Norvex Gaming", "It was founded in 1998.", "Norvex Gaming was founded in 1998."),
        ("Ada Lovelace", "Sue read a lot. She was tired.", "Sue read a lot. Sue was tired."),
        ("Pride and Prejudice", "She walked to town.", "She walked to town."),
        ("Annual Report", "It was a good year.", "It was a good year."),
    ],
)
def test_a_title_names_only_an_opening_pronoun_that_it_fits(title, text, rewritten):
    assert anaphora.resolve(Document(text, title=title)).rewrite() == rewritten


@pytest.mark.parametrize(
    ("author", "text", "rewritten"),
    [
        ("Helen Osei", 'I sing. "I dance," Tom said.', 'Helen Osei sings. "Tom dances," Tom said.'),
        ("Helen Osei", "I sing. We argue.", "Helen Osei sings. We argue."),
        ("Kestrel Works", "We build ramps.", "Kestrel Works builds ramps."),
        ("Ann Lee and Bo Chen", "We build ramps.", "We build ramps."),
        ("[deleted]", "I sing.", "I sing."),
    ],
)
def test_the_author_speaks_outside_quotations(author, text, rewritten):
    assert anaphora.resolve(Document(text, author=author)).rewrite(all_persons=True) == rewritten


@pytest.mark.parametrize("algorithm", ["neural", "hobbs", "mention-pair"])
def test_a_row_is_one_entity_and_two_rows_are_two(algorithm):
    known = [*BENNETS, {"name": "Robert Smith"}, {"id": 7, "name": "Bob Smith"}]
    text = "Lizzy read. The Dragon was bored. Robert Smith left. Bob Smith ran."
    result = anaphora.resolve(text, algorithm, known=known)
    assert known_in(result) == {
        "e": ["Lizzy", "The Dragon"],
        "Robert Smith": ["Robert Smith"],
        "7": ["Bob Smith"],
    }
    assert Resolution.from_dict(result.to_dict()).entities == result.entities
    assert result.chunks()[0].to_dict()["entities"][0]["known"] == "e"


def test_a_name_in_two_rows_is_decided_mention_by_mention():
    text = "Jane Bennet sang. Miss Bennet sang well.\n\nElizabeth Bennet came in. Miss Bennet sat down."
    found = known_in(anaphora.resolve(text, known=BENNETS))
    assert found == {"j": ["Jane Bennet", "Miss Bennet"], "e": ["Elizabeth Bennet", "Miss Bennet"]}


def test_a_known_pronoun_outweighs_a_name():
    known = [{"name": "John", "pronouns": "she/her"}]
    assert known_in(anaphora.resolve("John met Peter. She was late.", known=known)) == {
        "John": ["John", "She"]
    }
    assert known_in(anaphora.resolve("John met Peter. He was late.", known=known)) == {"John": ["John"]}


def test_a_known_party_lends_its_id_to_its_terms_but_not_to_a_common_noun():
    text = 'Apple Inc. (the "Company") sells phones. The Company grew.'
    resolver = anaphora.load(known=[{"name": "Apple"}])
    assert "The Company" in known_in(resolver(text))["Apple"]
    assert known_in(resolver("Sue ate the apple.")) == {}


def test_a_speaker_is_known_by_name():
    talk = Document.from_turns([("Lizzy", "I am late."), ("Ben", "So what?")])
    assert known_in(anaphora.resolve(talk, known=BENNETS)) == {"e": ["I"]}


def test_a_term_is_written_without_the_marks_of_its_definition():
    text = 'We signed a paper (this "Agreement"). This Agreement ends in May, and the Agreement binds both.'
    assert anaphora.resolve(text).rewrite(descriptions=True).count('"') == 2


def test_a_placed_alias_is_one_mention_and_its_description_no_other():
    text = "The man came in. He sat down.\n\nYears later, in another town, the man who sold fish died."
    known = [{"id": "m", "name": "the man", "type": "person", "aliases": ["The man @0"]}]
    assert known_in(anaphora.resolve(text, known=known))["m"][:2] == ["The man", "He"]
    assert known_in(anaphora.resolve(f"It rained. {text}", known=known)) == {}


def test_an_alias_may_be_a_phrase_or_the_narrator_and_a_name_may_not():
    text = 'I saw my convict. "I am cold," said Magwitch. Our father slept.'
    known = [
        {"name": "Magwitch", "aliases": "my convict"},
        {"name": "Pip", "aliases": "I"},
        {"name": "our father"},
    ]
    found = known_in(anaphora.resolve(text, known=known))
    assert found.keys() == {"Pip", "Magwitch"}
    assert (found["Pip"][:2], found["Magwitch"][:3]) == (["I", "my"], ["my convict", "I", "Magwitch"])

"""Dialogue, whole books, and text as people have it."""

import json
import pickle

import pytest
from samples import chains

import anaphora
from anaphora import Document, Resolution
from anaphora.books.characters import Characters
from anaphora.core.document import in_order
from anaphora.formats import dumps
from anaphora.formats.conllu import read_conllu
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.markable import markables_of
from anaphora.grammar.names import Name


def speakers(text):
    return [quotation.speaker for quotation in anaphora.resolve(text).quotations]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('"Go home," said Agnes.', ["Agnes"]),
        ("Agnes said, “Go home.”", ["Agnes"]),
        ("‘Go home,’ Agnes whispered, ‘and stay there.’", ["Agnes", "Agnes"]),
        ('Agnes came in. "Where is the key?" she asked.', ["Agnes"]),
        ('Tom shut the door. "It is late."\n\nAgnes looked up. "I know."', ["Tom", "Agnes"]),
        ('"Hello," said Tom.\n\n"Hello," said Agnes.\n\n"Is it far?"\n\n"It is."', ["Tom", "Agnes"] * 2),
        ('Tom read "Middlemarch" twice.', []),
        ('"It is late."', [None]),
    ],
)
def test_speakers(text, expected):
    assert speakers(text) == expected


def test_i_and_you_follow_speaker_and_addressee():
    text = '"I need you," said Tom.\n\n"And I need your van," said Agnes.'
    assert chains(anaphora.resolve(text)) == [["I", "Tom", "your"], ["you", "I", "Agnes"]]


def test_a_quotation_has_the_id_of_its_addressee():
    result = anaphora.resolve('"I need you," said Tom.\n\n"And I need your van," said Agnes.')
    assert [result.entities[quotation.addressee].name for quotation in result.quotations] == ["Agnes", "Tom"]
    assert Resolution.from_dict(json.loads(json.dumps(result.to_dict()))).quotations == result.quotations


def test_a_quotation_within_a_quotation_has_its_own_i():
    text = "“Bill came to me and said, ‘I quit,’ and left,” said Agnes."
    [agnes] = [chain for chain in chains(anaphora.resolve(text)) if "Agnes" in chain]
    assert agnes == ["me", "Agnes"]


@pytest.mark.parametrize(
    "layout", ["{}: {}", "[10:42] {}: {}", "**{}:** {}", "{} (00:01:02): {}", "{}:\n{}\n", "- {}: {}\r"]
)
def test_transcripts(layout):
    turns = [
        ("Ana", "I found a flat."),
        ("Ben", "You did? I want to see it."),
        ("Ana", "My sister likes it."),
    ]
    found = chains(anaphora.resolve("\n".join(layout.format(*turn) for turn in turns)))
    assert ["Ana", "I", "You", "Ana", "My"] in found and ["Ben", "I"] in found


def test_speakers_from_the_caller():
    document = Document.from_turns([("Ana", "I am late."), ("Ben", "I saw you. My bus was on time.")])
    assert {entity.name: entity.count for entity in anaphora.resolve(document).entities} == {
        "Ana": 2,
        "Ben": 2,
    }


def test_a_split_antecedent_keeps_its_parts_as_entities():
    result = anaphora.resolve("Oscar met Priya at the station. They shared a taxi, and then they parted.")
    assert [entity.name for entity in result.entities] == ["Oscar", "Priya", "Oscar and Priya"]
    assert [[m.text for m in link.antecedents] for link in result.links] == [["Oscar", "Priya"], ["They"]]
    assert "SplitAnte=e1<e3,e2<e3" in dumps(result, "conllu")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Someone left their bag here.", ["Someone", "their"]),
        ("If a user is idle, they are logged out.", ["a user", "they"]),
        ("Alex said they would come later.", ["Alex", "they"]),
        ("When he got home, Peter slept.", ["he", "Peter"]),
        ("hey did you see tom today\nyeah he was at the gym", ["tom", "he"]),
    ],
)
def test_harder_pronouns(text, expected):
    assert expected in chains(anaphora.resolve(text))


FILLER = "Rain fell on the hills all night. The roads flooded, and the trains stopped. " * 200


def test_variants_of_a_name_join_across_a_book_and_a_family_stays_apart():
    scenes = [
        "Elizabeth Bennet walked to town.", "Mrs. Bennet stayed at home.", "Mr. Bennet read a book.",
        "Jane Bennet wrote a letter.", "Lizzy laughed.", "Elizabeth sat down.", "Jane smiled.",
        "Mr. Bennet slept.", "Mrs. Bennet sighed.",
    ]  # fmt: skip
    result = anaphora.resolve(f" {FILLER}".join(scenes))
    people = {
        frozenset(entity.aliases): entity.count for entity in result.entities if entity.type == "person"
    }
    assert people == {
        frozenset({"Elizabeth Bennet", "Lizzy", "Elizabeth"}): 3,
        frozenset({"Jane Bennet", "Jane"}): 2,
        frozenset({"Mrs. Bennet"}): 2,
        frozenset({"Mr. Bennet"}): 2,
    }


def test_nicknames_join_the_name_that_a_book_mostly_uses():
    text = "Lizzy sang. Eliza danced. Dearest Lizzy sat. " + "Elizabeth read a book. " * 4
    assert anaphora.resolve(text).entities[0].count == 7


@pytest.mark.parametrize(
    ("first", "second", "are_one"),
    [
        ("Kitty and Lydia", "Jane and Elizabeth", False),
        ("Jo and Laurie", "Jo and Meg", False),
        ("Ann, Tom and Sue", "Ann and Tom", False),
        ("Jo and Laurie", "Laurie and Jo", True),
        ("Jo March and Tom Laurence", "Jo and Tom", True),
    ],
)
def test_groups_are_one_only_if_they_name_the_same_people(first, second, are_one):
    found = chains(anaphora.resolve(f"{first} skated. They were happy. {second} skated. They were happy."))
    expected = [[first, "They", second, "They"]] if are_one else [[first, "They"], [second, "They"]]
    assert [chain for chain in found if "They" in chain] == expected


@pytest.mark.parametrize(
    ("full", "given"), [("Tom Sawyer", "Tom"), ("Meg March", "Meg"), ("Jane Eyre", "Jane")]
)
def test_a_familiar_given_name_joins_its_full_name_however_often_both_occur(full, given):
    result = anaphora.resolve(f"{full} swept. " * 4 + FILLER + f"{given} sang. " * 5)
    assert [entity.count for entity in result.entities if entity.type == "person"] == [9]


@pytest.mark.parametrize(("one", "other"), [("Aunt Polly", "Mary"), ("Sally", "Sarah"), ("Anne", "Nancy")])
def test_an_old_nickname_that_is_now_a_name_is_someone_else(one, other):
    result = anaphora.resolve(f"{one} swept. " * 4 + FILLER + f"{other} sang. " * 5)
    assert [entity.count for entity in result.entities if entity.type == "person"] == [4, 5]


MEMOIR = "I walked to the mill, and I took my lunch with me. Leah swept the hall.\n\n" * 15


def narrator_of(text):
    return max(anaphora.resolve(text).entities, key=lambda entity: entity.count)


def test_a_narrator_bears_the_name_that_others_call_it():
    talk = '"Come here, Nora," said Mr. Hale.\n\n"I am coming, sir," I said.\n\n"Mind the step, boy."\n\n'
    narrator = narrator_of((MEMOIR + talk) * 5)
    assert (narrator.aliases, narrator.pronouns["I"]) == (("Nora",), 5 * (15 * 4 + 2))


def test_a_narrator_whose_name_is_known_still_bears_it():
    """As when a book's own cast is given back: a known name must be free to join the narrator."""
    talk = '"Come here, Nora," said Mr. Hale.\n\n"I am coming, sir," I said.\n\n"Mind the step, boy."\n\n'
    result = anaphora.resolve((MEMOIR + talk) * 5, known=[{"name": "Nora"}, {"name": "Mr. Hale"}])
    assert max(result.entities, key=lambda entity: entity.count).known == "Nora"


@pytest.mark.parametrize(
    "talk",
    [
        '"Come here, Leah," said Mr. Hale.\n\n"She is busy," I said.\n\n',
        '"Come here, Nora," I said.\n\n"Now," I added.\n\n',
        '"Come here, my dear," said Mr. Hale.\n\n"Yes," I said.\n\n',
    ],
)
def test_a_narrator_takes_no_name_that_is_someone_elses(talk):
    narrator = narrator_of((MEMOIR + talk) * 5)
    assert (narrator.name, narrator.aliases) == ("I", ())


def test_one_link_cannot_merge_two_main_characters():
    text = (
        "Walter swept. Walter ate. Walter sang. This is Walter, also known as Dennis. "
        + "Dennis mended a net. " * 4
    )
    assert [entity.aliases for entity in anaphora.resolve(text).entities if entity.aliases] == [
        ("Walter",),
        ("Dennis",),
    ]


def test_an_entity_has_its_aliases_pronouns_and_count():
    result = anaphora.resolve(
        'Colin Powell spoke. "I agree," he said. Later Mr. Powell left. His car was waiting.'
    )
    [record] = result.to_dict()["entities"]
    assert (record["aliases"], record["pronouns"], record["count"]) == (
        ["Colin Powell", "Mr. Powell"],
        {"he": 2, "I": 1},
        5,
    )
    restored = Resolution.from_dict(json.loads(json.dumps(result.to_dict())))
    assert (restored.entities, restored.quotations) == (result.entities, result.quotations)


def sentences(text):
    document = anaphora.resolve(text).document
    return [" ".join(document.tokens[i].text for i in sentence.tokens) for sentence in document.sentences]


def test_headings_items_and_chat_lines_end_sentences_and_wrapped_lines_do_not():
    assert sentences("# The plan\nTom buys\nthe van.\n- Sue drives\n- Al pays") == [
        "The plan",
        "Tom buys the van .",
        "Sue drives",
        "Al pays",
    ]
    assert sentences("did you see tom\nyeah at the gym") == ["did you see tom", "yeah at the gym"]


def test_column_formats_keep_the_markup():
    text = "# Hi\n\n**Sue** left. She ran.\n\n```\nx = 1\n```\n"
    [back] = read_conllu(dumps(anaphora.resolve(text), "conllu"), "test")
    assert ("".join(back.text.split()), chains(back)) == ("".join(text.split()), [["Sue", "She"]])


@pytest.mark.parametrize(
    "text",
    [
        '"' * 3000,
        '"I said ' * 700,
        "a: I\n" * 700,
        "`" * 30_000,
        "[a](" * 2000,
        "<a " * 2000,
        "\n" * 200_000,
        "    a(\n\n" * 700,
    ],
)
def test_unbalanced_marks_give_a_result(text):
    assert anaphora.resolve(text).rewrite() == text


def test_results_and_resolvers_can_be_pickled():
    resolver = pickle.loads(pickle.dumps(anaphora.load()))
    result = pickle.loads(pickle.dumps(resolver("Sue left. She ran.")))
    assert "She → Sue" in str(result.explain())


def test_a_brother_who_is_named_once_does_not_share_the_heros_name():
    text = "Mr. Edmund Thorne and Mr. Giles Thorne were brothers. " + "Mr. Thorne rode out. " * 12
    for passage, is_shared in ((text, False), (text + "Edmund sang. Giles slept. " * 2, True)):
        document = anaphora.resolve(passage, singletons=True)
        tree = Dependencies(document.document)
        mentions = sorted(
            (mention for entity in document.entities for mention in entity.mentions), key=in_order
        )
        characters = Characters(tree, markables_of(tree, mentions))
        assert characters.is_shared(Name(family="thorne", sex="masculine")) == is_shared

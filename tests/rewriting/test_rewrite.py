import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from trees import CAR_UD, ud

import anaphora
from anaphora import AnaphoraError, Document, Resolution


def rewritten(text, **options):
    return anaphora.resolve(text).rewrite(**options)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        # Possessives
        ("Anna called Tom. He thanked her for her help.", "Tom thanked Anna for Anna's help."),
        ("Mia is tidy. The pen on the desk is hers.", "The pen on the desk is Mia's."),
        ("James left. His wife was glad.", "James's wife was glad."),
        ("The children cried. Their ball was gone.", "The children's ball was gone."),
        ("The girls cried. Their ball was gone.", "The girls' ball was gone."),
        ("Tom isn’t here. His bus is late.", "Tom’s bus is late."),
        ("Anna called. Tom gave her a book.", "Tom gave Anna a book."),
        # Contractions and verbs
        ("Tom is late. He's missed the bus.", "Tom has missed the bus."),
        ("Lena sings. She’s loved by all.", "Lena is loved by all."),
        (
            "Tom was tired. He'd walked all day, and he'd like a rest.",
            "Tom had walked all day, and Tom would like a rest.",
        ),
        ("The children lost. They're sad.", "The children are sad."),
        ("Microsoft is hiring. They don't pay well.", "Microsoft doesn't pay well."),
        ("Microsoft is hiring. They're growing and try hard.", "Microsoft is growing and tries hard."),
        ("Microsoft is hiring. Are they growing?", "Is Microsoft growing?"),
        # Articles and capitals
        ("Sue bought a van. She loves it.", "Sue loves the van."),
        ("A van stopped. It was red.", "The van was red."),
        ("Sue bought apples. She ate them.", "Sue ate the apples."),
        ("Dogs bark. They also bite.", "Dogs also bite."),
        ("Two men entered. They sat down.", "The two men sat down."),
        ("The doctor came. Sue thanked him.", "Sue thanked the doctor."),
        ("SUE BOUGHT A VAN. SHE LOVES IT.", "SUE LOVES THE VAN."),
        # What a name leaves out, and pronouns within it
        ("An old woman with a red umbrella crossed the road. She was limping.", "The old woman was limping."),
        ("The man who came late sat down. He was cold.", "The man was cold."),
        ("Ada Okafor (born 1961), a judge, retired. She was tired.", "Ada Okafor was tired."),
        ("Peter has lost his keys. They were new.", "Peter's keys were new."),
        ('"My sister is ill," said Tom. She had the flu.', "Tom's sister had the flu."),
        # Split antecedents
        ("Oscar met Priya. Their train was late.", "Oscar and Priya's train was late."),
        ("Oscar, Priya and Sam went out. They were hungry.", "Oscar, Priya and Sam were hungry."),
    ],
)
def test_the_last_sentence(text, expected):
    assert rewritten(text, threshold=0).endswith(" " + expected)


@pytest.mark.parametrize(
    "text",
    [
        "Tom hurt himself.",
        "Tom bought a coat. It is raining. It is important to stay warm.",
        "He rinsed the cups. Then he dried his hands.",
        "Everyone lost their keys.",
        "No student forgot his book.",
        "Tom left early, didn't he?",
        '"I am late," said Tom. "You must wait for me."',
        "A pilot must know what he or she flies.",
    ],
)
def test_what_is_left_alone(text):
    assert rewritten(text) == text


def test_a_name_that_fits_two_people_gives_way_to_a_fuller_one():
    text = "John Smith met John Brown. Smith smiled. Smith sat down. He was happy."
    assert rewritten(text).endswith("Smith was happy.")
    text = "Anna Berg met Tom Berg. Berg smiled. Berg sat down. He was happy."
    assert rewritten(text, threshold=0).endswith(" Tom Berg was happy.")


def test_a_description_that_fits_two_things_is_not_used():
    passed = "A/DT/3/det {}/JJ/3/amod car/NN/4/nsubj passed/VBD/0/root a/DT/7/det red/JJ/7/amod car/NN/4/obj"
    for colour, name in {"blue": "The blue car", "red": "It"}.items():
        document = ud(passed.format(colour), "It/PRP/2/nsubj stopped/VBD/0/root")
        assert anaphora.resolve(document, "hobbs").rewrite().endswith(f"car {name} stopped ")


def test_markup_code_and_addresses_are_never_touched():
    text = (
        "# Report\n\n**Sue** wrote to [her team](http://x.org/her/it). She was glad.\n\n"
        "```\nshe = her.run()\n```\n\n    he = f(she)\n\n- Tom ran `he said` and <b title='he'>he</b> left\n"
    )
    expected = text.replace("[her", "[Sue's").replace("She was", "Sue was").replace(">he<", ">Tom<")
    assert rewritten(text) == expected


def test_options():
    text = "Acme makes anvils. The company is growing. Sue said she was glad."
    assert rewritten(text, descriptions=True, threshold=0.3).startswith("Acme makes anvils. Acme is growing.")
    assert rewritten(text, unless_named=True) == text
    assert rewritten("Sue left. She took her bag.", unless_named=True) == "Sue left. Sue took her bag."
    assert rewritten("Sue left. She ran.", threshold=1) == "Sue left. She ran."
    chat = "Ana: I'm late, and I have lost my keys.\nBen: You are always late."
    assert rewritten(chat) == chat
    assert (
        rewritten(chat, all_persons=True)
        == "Ana: Ana is late, and Ana has lost Ana's keys.\nBen: Ana is always late."
    )
    with pytest.raises(AnaphoraError, match="threshold cannot be 2"):
        rewritten(text, threshold=2)
    with pytest.raises(AnaphoraError, match="choose from threshold"):
        rewritten(text, treshold=0.5)


def test_speakers_from_the_caller_name_their_pronouns():
    document = Document.from_turns([("Ana", "I am late."), ("Ben", "You are always late. I don't mind.")])
    assert rewritten(document, all_persons=True) == "Ana is late.\nAna is always late. Ben doesn't mind."


def test_a_rule_based_result_and_a_stored_one_can_be_rewritten():
    result = anaphora.resolve(ud(*CAR_UD), "hobbs")
    assert result.rewrite().endswith("John bought the beautiful Integra ")
    assert {edit.confidence for edit in result.edits()} == {None}
    stored = json.dumps(anaphora.resolve("Sue bought a van. She loves it.").to_dict())
    assert Resolution.from_dict(json.loads(stored)).rewrite() == "Sue bought a van. Sue loves the van."


PARTS = [
    *(
        "Sue",
        "Tom",
        "the boys",
        "a van",
        "Microsoft",
        "she",
        "He's",
        "her",
        "his",
        "they're",
        "They",
        "it",
        "I",
        "you",
    ),
    *("saw", "have", "and", "said", ".", ".", ",", '"', "**", "`", "\n", "\n\n", "Ana:", "🎉", "(", "'s"),
]


@settings(max_examples=200)
@given(
    st.lists(st.sampled_from(PARTS), max_size=30).map(" ".join),
    st.booleans(),
    st.sampled_from(["neural", "lrc"]),
)
def test_edits_turn_the_input_into_the_output_and_touch_nothing_else(text, everything, algorithm):
    result = anaphora.resolve(text, algorithm)
    options = {"threshold": 0, "all_persons": everything, "descriptions": everything}
    output, at, new_at = result.rewrite(**options), 0, 0
    for edit in result.edits(**options):
        assert at <= edit.start < edit.end
        assert text[at : edit.start] == output[new_at : edit.new_start]
        assert text[edit.start : edit.end] == edit.original != edit.replacement
        assert output[edit.new_start : edit.new_end] == edit.replacement
        at, new_at = edit.end, edit.new_end
    assert text[at:] == output[new_at:]


def test_the_reported_faults_of_other_resolvers(data):
    for case in map(json.loads, (data / "cases.jsonl").read_text(encoding="utf-8").splitlines()):
        result = anaphora.resolve(case["text"])
        assert case["rewritten"] in (None, result.rewrite()), case["kind"]
        entities = {m.span: entity for entity in result.entities for m in entity.mentions}
        for anaphor, occurrence, antecedent in case["links"]:
            found = [m for entity in result.entities for m in entity.mentions if m.text == anaphor]
            links = [
                link
                for link in result.links
                if link.anaphor in sorted(found, key=lambda m: m.span)[occurrence:][:1]
            ]
            if antecedent is None:
                assert not links, case["kind"]
            elif isinstance(antecedent, list):
                assert [m.text for m in links[0].antecedents] == antecedent, case["kind"]
            else:
                assert antecedent in [m.text for m in entities[links[0].anaphor.span].mentions], case["kind"]

"""Pronouns that are no reference, or that no name can stand for. No threshold replaces them."""

import pytest

import anaphora


@pytest.mark.parametrize(
    "text",
    [
        # Set phrases
        "The engine started on its own.",
        "The twins want a room of their own.",
        "The nurses did their best.",
        "The judge read the letter in its entirety.",
        "Tom forced his way in.",
        "Tom lost his temper.",
        "The plan has failed, it seems.",
        "The market, as I see it, is calm.",
        "The deal is off, it looks like.",
        "The nurse left. Who called? It was the doctor.",
        "Run the command. That's it!",
        "The twins changed their minds.",
        # No clean name
        "The British withdrew their fleet.",
        "Sue took samples of that. They were big.",
        "We sold the sample sensor {disfmarker} sample speaker. It is big.",
        "We closed the transa- Tribune deal. It was big.",
        "Norvex may show its Norvex logo.",
        # Bound
        "Norvex, a corporation with its offices in Leeds, sells games.",
        "Each Party warrants to the other Party that its staff are trained.",
        "Neither party nor its staff may copy the data.",
        "All drivers must renew their licences.",
        "Most students said that they were ready.",
        "Three players lost their passports.",
        "Ana and Bo each brought their lunch.",
        "The firms signed for their respective owners.",
        "Cats wash their paws.",
        "Sue took the dog with her.",
        # Phrases that need a pronoun
        "The cakes were good, and Tom ate them all.",
        "The girls are late, are they not?",
        "Alexandra was styled Her Majesty.",
        "Alix, as the family called her, was born in 1844.",
        "[C]ourts decide cases. They write opinions.",
        "Tom is here, and his name is Tom.",
    ],
)
def test_third_person(text):
    assert anaphora.resolve(text).rewrite(threshold=0) == text


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("I mean, I tried.", "I mean, Ben tried."),
        ("The test is, you know, slow.", "The test is, you know, slow."),
        ("Thank you for asking.", "Thank you for asking."),
        ("Let me check.", "Let me check."),
        ("I know the answer.", "Ben knows the answer."),
        ("I will call you.", "Ben will call Ana."),
    ],
)
def test_speakers(reply, expected):
    opening = "Ana: Is the build ready?\nBen: "
    assert anaphora.resolve(opening + reply).rewrite(all_persons=True, threshold=0) == opening + expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Tom drove his own car.", "Tom drove Tom's own car."),
        ("Tom met his best friend.", "Tom met Tom's best friend."),
        ("Sue has a van. It seems old.", "Sue has a van. The van seems old."),
        ("Sue has a van. Tom can see it.", "Sue has a van. Tom can see the van."),
    ],
)
def test_their_lookalikes_are_replaced(text, expected):
    assert anaphora.resolve(text).rewrite(threshold=0) == expected

import random

import pytest
from prose import read

from anaphora.text.runs import runs_of
from anaphora.text.words import Words


def quoted(text):
    document = read(text)
    numbers = Words.of(document).quotations
    runs = [run for run in runs_of(numbers) if numbers[run.start]]
    assert [numbers[run.start] for run in runs] == list(range(1, len(runs) + 1))
    return [document.mention(run).text for run in runs]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("—Yes, my love?", ["—Yes, my love?"]),
        ("--Come up, Tom!", ["--Come up, Tom!"]),
        ("— Go home, said Agnes.", ["— Go home,"]),
        ("—Thanks, old chap, he cried briskly. That will do.", ["—Thanks, old chap,", "That will do."]),
        ("—A lunatic! Mr Hale said. Were you there?", ["—A lunatic!", "Were you there?"]),
        ("—That fellow, said Tom Hale, says you are ill.", ["—That fellow,", "says you are ill."]),
        ("—No, the old man said, turning away.", ["—No,"]),
        ("—Come —said Ana—. It is late.", ["—Come —", "It is late."]),
        ("—Well, he said he would. She told me so.", ["—Well, he said he would. She told me so."]),
        ('—He called it "a pity" twice.', ['—He called it "a pity" twice.']),
    ],
)
@pytest.mark.parametrize("gap", ["\n\n", "\n", "\r\n\r\n"])
def test_a_tag_is_not_spoken(line, expected, gap):
    assert quoted(gap.join(["He came in.", line, "She rose.", "—Is it you?"])) == [*expected, "—Is it you?"]


@pytest.mark.parametrize(
    "text",
    [
        "Bring these:\n\n– a tent\n\n– two pegs\n\n– a map",
        "All is vanity.\n\n—Ecclesiastes.\n\nKnow thyself.\n\n—Thales.",
        "He left\n—or so I thought—and I wept\n—did you?",
    ],
)
def test_lists_and_sources_are_no_dialogue(text):
    assert quoted(text) == []


def test_a_dropped_letter_opens_no_quotation():
    assert quoted("I told 'im I would go.\n\nThen I went.") == []


def test_any_mixture_is_numbered_in_order():
    parts = ["—", "\n\n—", "\n", " he", " said", " Tom", ",", ".", "?", " you", '"', " the"]
    chance = random.Random(0)
    texts = ["—Is it you?\n\n—No!" + "".join(chance.choices(parts, k=25)) for _ in range(100)]
    assert sum(quoted(text)[:1] == ["—Is it you?"] for text in texts) > 80

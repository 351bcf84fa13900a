import random
from collections import Counter

import pytest
from prose import read

NAMES = ["JACK", "MISS PRISM", "JACK", "MISS PRISM"]
SCREENPLAY = """FADE IN:

INT. KITCHEN - NIGHT

MAYA (30s), tired, stirs a pot. Her brother comes in.

                    MAYA
          You're late. I waited
          all day.

                    DEV (O.S.)
               (from the hall)
          My train broke down.

He drops his bag. Is he lying?

                    MAYA (CONT'D)
          Sit.

                                        CUT TO:

EXT. STREET - DAY

                    COP #2
          Move along!

BANG

The van hits a wall.
"""
VERSE = """ACT I. Scene I.
Elsinore. A platform.

Enter two Sentinels.

  Ber. Who's there?
  Fran. Nay, answer me. Stand and unfold yourself.
  Ber. Long live the King!
    Get thee to bed (I pray thee) now.
  Fran. Give you good night.                    Exit.
"""


def speeches(text):
    """Each stretch that is spoken, with its speaker."""
    document = read(text)
    return [
        (turn.speaker, " ".join(text[start:end].split()))
        for turn in document.turns or ()
        for start, end in document.prose.spoken
        if turn.start <= start < turn.end
    ]


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "layout",
    [
        "{}.  {}",
        "{}.\n{}",
        "{}.\n\n[_Rising._] {}\n\n  [_She goes\n  out._",
        "{}--[Sadly.] {}",
        "{} -- [uneasily.] -- {} (Sits.)",
        "{} [aside] {} [He sits].",
        "{} (_rising_). {}",
        "{}: (Outside) {}",
        "{}\n{}",
        "{}\t{}",
        "_{}._ {}",
        "{}. {}\n\nThe clock strikes, and Jack goes out.",
    ],
)
def test_labels_and_directions_are_not_spoken(layout, end):
    text = "\n\n".join(layout.format(name, "No. I left.") for name in NAMES).replace("\n", end)
    assert speeches(text) == [(name, "No. I left.") for name in NAMES]


@pytest.mark.parametrize(
    "text",
    [
        "JACK. I left.\n\nANN. Why?\n\nJACK. No.",
        "JACK: I left.\nANN: Why?\n(She exits.)\nJACK: No.\nANN: Yes.",
    ],
)
def test_a_short_excerpt(text):
    assert speeches(text)[:3] == [("JACK", "I left."), ("ANN", "Why?"), ("JACK", "No.")]


def test_a_screenplay():
    assert speeches(SCREENPLAY) == [
        ("MAYA", "You're late. I waited all day."),
        ("DEV", "My train broke down."),
        ("MAYA", "Sit."),
        ("COP #2", "Move along!"),
    ]


def test_verse_with_short_labels_and_no_blank_lines():
    assert speeches(VERSE)[2:] == [
        ("Ber", "Long live the King! Get thee to bed (I pray thee) now."),
        ("Fran", "Give you good night."),
    ]


def test_a_speech_goes_on_after_a_direction_and_ends_at_a_heading():
    text = (
        "ACT I\n\nJACK. Go. [He waits.] Now!\n\nI mean it.\n\nANN and A MAID. Why?\n\nACT II\n\nWhat a room!"
    )
    assert speeches(text) == [
        ("JACK", "Go."),
        ("JACK", "Now!"),
        ("JACK", "I mean it."),
        ("ANN and A MAID", "Why?"),
    ]


def test_a_list_of_the_persons_is_no_speech():
    play = "\n\n".join(f"{name}. I left." for name in NAMES * 2)
    text = f"PERSONS\n\nJOHN WORTHING.\n\nA landowner.\n\nACT I.\n\n{play}"
    assert [name for name, _ in speeches(text)] == NAMES * 2


def test_a_play_within_a_novel():
    story = "The rain fell on the hills all night.\n\n" * 300
    assert len(speeches(story + "\n\n".join(f"{name}. I left." for name in NAMES * 4) + f"\n\n{story}")) == 16


@pytest.mark.parametrize(
    "text",
    [
        "THE COURT: Go on.\n\nMR. HALE: Thank you. (Laughter.)\n\nTHE COURT: Sit.\n\nMR. HALE: I will.",
        "REPLY TO:\nEXT. 204\n\nAna: I left.\nBen: Why?\nAna: No.\nBen: Yes.",
        "Ana: (laughs) I left.\nBen: (sighs) Why?\nAna: No.\nBen: Yes.",
        "NAME\nls\n\nOPTIONS\nnone\n\nNAME\ncp\n\nOPTIONS\nmany\n\nSYNOPSIS\nls\n\nSYNOPSIS\ncp",
        "Scene 1. The inquiry\n\nNobody came.\n\nLondon. It rained.\n\nParis. It did not.",
    ],
)
def test_transcripts_and_headings_are_no_plays(text):
    assert read(text).prose.spoken == ()


def test_any_mixture_gives_lines_in_order_inside_turns():
    parts = [
        "JACK.",
        "ANN:",
        "JACK",
        "ANN--",
        "[",
        "]",
        "(",
        ")",
        "\n",
        "\n\n",
        "\n\n",
        " ",
        "I go!",
        "ACT I",
        "Exit.",
    ]
    chance, found = random.Random(0), 0
    for _ in range(100):
        text = "ACT I\n\nJACK. Go!\n\nANN. No!\n\n" + "".join(chance.choices(parts, k=40))
        document = read(text)
        edges = [edge for line in document.prose.spoken for edge in line]
        assert edges == sorted(edges) and len(speeches(text)) == len(document.prose.spoken)
        found += bool(edges)
    assert found > 50


@pytest.mark.parametrize("text", ["AB. (" * 5000, "AB. [\n\nCD. (\n\n" * 2000, "AB, " * 9000 + "\n"])
def test_unbalanced_brackets_are_read(text):
    assert Counter(token.text for token in read(text).tokens)["AB"] >= 2000

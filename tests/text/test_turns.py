import pytest
from prose import read, shown, speakers_of_i

import anaphora

NAMES = ["Ana Ruiz", "Pieter van der Berg", "Ana Ruiz", "Omar Haddad", "Pieter van der Berg"]
LAYOUTS = [
    "{}: {}",
    "**{}:** {}\n",
    "- {}: {}",
    "[{}]: {}",
    "<p><b>{}</b>: {}</p>",
    "{} (Platform): {}",
    "{} (she/her) [Norvex]: {}",
    "{}, Head of Sales: {}",
    "{} - Norvex Inc.: {}",
    "{} (00:12):\n{}\n",
    "[10:42] {}: {}",
    "00:01:02\t{}:\t{}",
    "10:42:07 From {} to Everyone:\n\t{}",
    "10:42:07\t From  {} : {}",
    "[{}] 10:42:07\n{}\n",
    "{}   0:03\n{}\n",
    "[10:42 AM] {}\n{}\n",
    "[3/12/2024 10:42 AM] {} (Guest)\n{}\n",
    "{}  10:42 AM\n{}",
    "{} [10:42 AM]\n{}",
    "{}\n  10:42 AM\n{}\n",
    "{} — Today at 10:42\n{}",
    "12/03/2024, 10:42 - {}: {}",
    "\u200e[3/12/24, 10:42:07\u202fAM] ~\u202f{} 🎉: {}",
    "{}, Norvex Inc. - CFO & EVP [3]\n----------\n{}\n",
    "{} -- Chief Financial Officer\n\n{}\n",
    "{}\n\n{}\n",
]


@pytest.mark.parametrize(("end", "space"), [("\n", " "), ("\r\n", " "), ("\n", "\u00a0")])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_labels_as_programs_and_publishers_write_them(layout, end, space):
    text = "\n".join(layout.format(name.replace(" ", space), "Then I left.") for name in NAMES).replace(
        "\n", end
    )
    assert speakers_of_i(text) == NAMES
    assert [text[slice(*turn.label)].replace(space, " ") for turn in read(text).turns] == NAMES
    assert "10:42" not in shown(text)


@pytest.mark.parametrize(
    ("label", "speaker"),
    [
        ("Speaker 3", "Speaker 3"),
        ("SPEAKER_03", "SPEAKER_03"),
        ("omar.h", "omar.h"),
        ("Dr. Layla al-Amin", "Dr. Layla al-Amin"),
        ("Haddad, Omar (Platform)", "Omar Haddad"),
        ("+44 7700 900123", "+44 7700 900123"),
        ("12/03/24, 10:42 - bob from work", "bob from work"),
        ("the guy from ops", ""),
        ("🎉🎉", ""),
        ("Phone caller", ""),
        ("Question", ""),
        ("(unknown caller #2)", ""),
        ("12/03/24, 10:42 - Ana added Omar, and then", ""),
    ],
)
def test_no_label_hands_its_turn_to_the_speaker_before(label, speaker):
    colon = "" if label.endswith("then") else ":"
    text = f"Ana: Hello.\nBen: Hi.\nAna: Who was it?\nBen: Not me.\n{label}{colon} I broke the build.\nAna: I see."
    assert speakers_of_i(text) == [speaker, "Ana"]
    result = anaphora.resolve(text)
    [ben] = [entity for entity in result.entities if entity.name == "Ben"]
    assert [mention.text for mention in ben.mentions] == ["Ben", "Ben", "me"]
    assert f" {speaker or 'I'} broke the build".lower() in result.rewrite(all_persons=True).lower()


def test_a_message_that_ends_in_a_time_names_no_speaker():
    text = "Ana Ruiz\n  10:42 AM\nThanks\n10:43\nI left\nBen Cole  10:44 AM\nTomorrow 10:30\nI go\nLunch 12:30\nI eat"
    assert speakers_of_i(text) == ["Ana Ruiz", "Ben Cole", ""]


def test_a_label_is_used_as_it_is_written():
    text = "Marketing: Hello.\nDesign: Hi.\nMarketing: Well, my name is Jens."
    assert anaphora.resolve(text).rewrite(all_persons=True) == text.replace("my", "Marketing's")


def test_two_unknown_speakers_are_not_one():
    text = "Ana: Hello.\nBen: Hi.\nthe guy from ops: I broke my phone.\nAna: Oh.\n🎉: I fixed it.\nBen: Good."
    [entity] = [entity for entity in anaphora.resolve(text).entities if "I" in entity.pronouns]
    assert (entity.name, [mention.text for mention in entity.mentions]) == ("I", ["I", "my"])


def test_the_headings_and_lists_of_an_answer_stay_with_its_speaker():
    text = (
        "User: Which?\nAssistant: Two points.\n1. **Speed:** I like it.\n- Cost: I do not.\nNote: I may err.\n"
        "Here is the rest: I agree.\nUser: I see.\nAssistant: Good."
    )
    assert speakers_of_i(text) == ["Assistant"] * 4 + ["User"]


@pytest.mark.parametrize("layout", ["{}.  {}", "{}.\n\n{}", "{}--[Sadly.] {}", "{} [aside] {}"])
def test_the_speeches_of_a_play(layout):
    names = ["JACK", "MISS PRISM", "JACK", "MISS PRISM"]
    assert speakers_of_i("\n\n".join(layout.format(name, "No. I left.") for name in names)) == names


@pytest.mark.parametrize(
    "text",
    [
        "Note: it is late.\nWarning: I left.",
        "Ana: I left.",
        "Title: Owls\nDate: May\n\nI saw one.",
        "* Text: Ana\n* Language: English",
        "9:00 Opening Remarks\nI greet all.\n10:30 Coffee Break\nI rest.\n",
        "Return Values\n\nI list them.\n\nSee Also\n\nMore.\n\nReturn Values\n\nI list them.\n",
        "Ana Ruiz\n\nAna is a vet.\n\nBen Cole\n\nBen is a cook.\n",
        "Yes. I did.\n\nNo. I did not.\n\nYes. I did.\n\nNo. I did not.",
    ],
)
def test_headings_are_no_speakers(text):
    assert read(text).turns is None

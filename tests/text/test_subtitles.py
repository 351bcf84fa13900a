import pytest
from prose import shown, speakers_of_i

TIMING = "00:00:01.000 --> 00:00:03.000"


def srt(*cues):
    return "".join(f"{number}\n{TIMING.replace('.', ',')}\n{cue}\n\n" for number, cue in enumerate(cues, 1))


def vtt(*cues):
    return "WEBVTT - her talk\nKind: captions\n\n" + "".join(
        f"{TIMING} align:start\n{cue}\n\n" for cue in cues
    )


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("file", [srt, vtt])
def test_sentences_run_across_cues(file, end):
    text = file(
        "{\\an8}<i>Sue and\nher</i>", "<c.loud>son</c> <00:00:02.000>left in", "1984", "- Did he?\n- Yes."
    )
    assert shown(text.replace("\n", end)) == "Sue and her son left in 1984 ¶ Did he ? ¶ Yes ."


def test_names_of_cues_and_notes_are_no_prose():
    text = f"\ufeffWEBVTT\n\nSTYLE\n::cue {{}}\n\nher cue\n{TIMING}\nAT&amp;T\n\nNOTE she\nleft\n\nb-2\n{TIMING}\nwon."
    assert shown(text) == "AT & T won ."


def test_blank_lines_out_of_place_lose_nothing():
    assert shown(srt("Sue\n\nleft", "early.")) == "Sue left early ."
    assert shown(srt("Sue left", "early.").replace("\n\n", "\n")) == "Sue left early ."


@pytest.mark.parametrize(
    "layout",
    ["<v {}>{}</v>", "<v.loud {} (Platform)>{}", "{}: {}", "{} (Platform): {}", ">> {}: {}", "{}\n{}"],
)
def test_voices_and_labels_give_speakers(layout):
    cues = [("Ana Ruiz", "I came and my"), ("Ana Ruiz", "son and I left."), ("Ben Cole", "I stayed.")]
    text = vtt(*(layout.format(*cue) for cue in cues))
    assert speakers_of_i(text) == ["Ana Ruiz", "Ana Ruiz", "Ben Cole"]
    assert "my son" in shown(text)


def test_a_voice_may_have_its_surname_first():
    assert speakers_of_i(vtt("<v\u00a0Ruiz,\u00a0Ana>I came.</v>")) == ["Ana Ruiz"]


def test_a_speaker_is_known_only_to_the_end_of_a_sentence():
    assert speakers_of_i(srt("ANA: I came, and", "I left.", "I stayed.", "BEN: I ran.\n- I hid.")) == [
        *("ANA", "ANA", "", "BEN", "")
    ]
    assert speakers_of_i(vtt("<v Ana>I came.", "I stayed.")) == ["Ana", ""]
    assert speakers_of_i(vtt("Ana: I came", "Ben: I ran", "Ana: I hid", "the guy from ops: I left")) == [
        *("Ana", "Ben", "Ana", "")
    ]

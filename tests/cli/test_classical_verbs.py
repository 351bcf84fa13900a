import json

from samples import CONLLU

RACE = "Sue drives an Alfa Romeo. She drives too fast. Mary races her on weekends. She goes to Laguna Seca."


def test_the_verbs(command, tmp_path):
    (tmp_path / "race.txt").write_text(RACE)
    (tmp_path / "key.conllu").write_text(CONLLU)
    explained = command(
        "explain", "race.txt", "--algorithm", "lappin-leass:accumulate=false,weights.object=55"
    ).stdout
    assert "She → Mary" in explained and "Salience" in explained
    record = json.loads(
        command(
            "centering", "race.txt", "--algorithm", "bfp", "-p", "preference=cheap", "--format", "json"
        ).stdout
    )
    assert [utterance["cb"] and utterance["cb"]["name"] for utterance in record["utterances"]] == [
        None,
        "Sue",
        "Sue",
        "Mary",
    ]
    assert "Cf: Oscar" in command("centering", "key.conllu").stdout
    assert "choose from utterance" in command("centering", "race.txt", "-p", "a=b").stderr
    assert command("rewrite", "-", stdin=b"Sue left.\r\nShe ran.").stdout == "Sue left.\r\nSue ran."
    record = json.loads(command("rewrite", "-", "--format", "json", stdin=b"Susan left. She ran.").stdout)
    [edit] = record["edits"]
    assert (record["rewritten"], edit["start"], edit["end"], edit["new_end"]) == (
        "Susan left. Susan ran.",
        12,
        15,
        17,
    )
    assert command("cast", "race.txt").stdout.splitlines()[2].split()[:3] == ["Sue", "person", "she"]

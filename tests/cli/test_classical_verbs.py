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


def test_the_verbs_show_their_working(command, tmp_path):
    (tmp_path / "race.txt").write_text(RACE)
    (tmp_path / "key.conllu").write_text(CONLLU)
    assert (
        command("explain", "race.txt", "key.conllu", "--algorithm", "hobbs", "-o", "walks.html").returncode
        == 0
    )
    page = (tmp_path / "walks.html").read_text()
    assert page.count("<!doctype") == 1 and page.count("<h1>") > 1 and "<svg" in page
    centers = command("centering", "key.conllu").stdout
    assert "Cp: Oscar" in centers and "Cp: the preferred center" in centers
    assert "MUC recall = found / needed" in command("score", "key.conllu", "key.conllu", "--working").stdout

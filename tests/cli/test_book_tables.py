"""`cast`, `quotes` and `network`."""

import csv
import io
import json
from xml.etree import ElementTree

import pytest
from stories import TEXT, story

from anaphora.formats import dumps

TALK = """Chapter 1

Zoë Berg opened the door. She was tired.

"Tom, you are late," said Zoë Berg.

"I am sorry," said Tom. He took off his hat.

Chapter 2

Captain Hale came in. He was wet.

"Zoë, I need tea," said Captain Hale.
"""


def rows_of(output):
    assert output.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(output.decode("utf-8-sig"))))


def columns(rows, *names):
    return [tuple(row[name] for name in names) for row in rows]


@pytest.fixture
def saved(save):
    return lambda *results: save("saved.jsonl", dumps(results or story(), "json"))


def test_the_cast(run, saved):
    rows = rows_of(run("cast", saved(), "--format", "csv").stdout)
    assert columns(rows, "name", "aliases", "quotations", "first_chapter", "last_chapter") == [
        ("Zoë", "Zoë", "2", "1", "2"),
        ("Tom", "Tom", "1", "1", "2"),
        ("Ann", "Ann", "0", "1", "2"),
        ("a man", f"a man @{TEXT.index('a man')}", "0", "2", "2"),
    ]
    assert "met 1" in rows[0]["agent"] and "met 1" in rows[1]["patient"]
    assert json.loads(run("cast", saved(), "--format", "json").stdout)["cast"] == story().cast()
    shown = run("cast", saved(), "--top", "1").stdout.decode()
    assert "1–2" in shown and "Is called" in shown and "And 3 more" in shown


def test_the_quotations(run, saved):
    rows = rows_of(run("quotes", saved(), "--format", "csv").stdout)
    assert columns(rows, "chapter", "speaker", "addressee", "text", "words") == [
        ("1", "Zoë", "Tom", '"Where is Ann?"', "3"),
        ("1", "Tom", "Zoë", '"-1 is my guess,"', "4"),
        ("2", "Zoë", "Tom", '"Hello,"', "1"),
    ]
    assert json.loads(run("quotes", saved(), "--format", "json").stdout)["quotations"] == story().quotes()
    assert run("quotes", saved()).stdout.decode().split()[-4:] == ["2", "Zoë", "Tom", '"Hello,"']


def test_the_network(run, saved):
    rows = rows_of(run("network", saved(), "--format", "csv").stdout)
    assert columns(rows, "source", "target", "weight", "source_speaks", "target_speaks") == [
        ("Zoë", "Tom", "4", "2", "1"),
        ("Tom", "Ann", "1", "0", "0"),
    ]
    record = json.loads(run("network", saved(), "--format", "json").stdout)
    assert record == {"id": "story", **story().network().to_dict()}
    assert "| Zoë | Tom | 4 | 2 | 1 |" in run("network", saved(), "--format", "markdown").stdout.decode()


def test_namesakes_stay_apart_in_a_list_of_edges(run, saved):
    rows = rows_of(run("network", saved(story("Tom")), "--format", "csv").stdout)
    assert columns(rows, "source", "target")[0] == ("Tom (0)", "Tom (1)")


def test_gexf_keeps_any_name_as_text(run, saved, tmp_path):
    assert run("network", saved(story('<Zoë&"Co">\x01')), "-o", "story.gexf").returncode == 0
    graph = ElementTree.parse(tmp_path / "story.gexf")
    nodes = [node.attrib for node in graph.iterfind(".//{*}node")]
    assert columns(nodes, "id", "label") == [("0", '<Zoë&"Co">\ufffd'), ("1", "Tom"), ("2", "Ann")]
    edge = graph.find(".//{http://www.gexf.net/1.2draft}edge")
    assert edge.attrib == {"id": "0", "source": "0", "target": "1", "weight": "4"}
    assert [value.get("value") for value in edge.iterfind(".//{*}attvalue")] == ["2", "1"]


def test_gexf_takes_one_document(run, saved):
    done = run("network", saved(story(), story()), "--format", "gexf")
    assert done.returncode == 1 and "saved.jsonl:2: GEXF holds one" in done.stderr
    assert len(ElementTree.fromstring(done.stdout)) == 1


@pytest.mark.parametrize(("verb", "column"), [("cast", "name"), ("quotes", "speaker"), ("network", "source")])
def test_a_name_is_never_a_formula(run, saved, verb, column):
    assert rows_of(run(verb, saved(story("=1+1")), "--format", "csv").stdout)[0][column] == "'=1+1"


def test_ids_are_the_same_in_every_table(run, saved):
    file = saved(story(known="1"), story())
    cast, quotes, edges = (
        rows_of(run(verb, file, "--format", "csv").stdout) for verb in ("cast", "quotes", "network")
    )
    names = dict(columns(cast, "id", "name"))
    assert len(names) == len(cast) == 8 and names["1"] == "Zoë"
    ends = [*columns(quotes, "speaker_id", "speaker"), *columns(quotes, "addressee_id", "addressee")]
    assert all(names[id] == name for id, name in [*ends, *columns(edges, "target_id", "target")])


@pytest.mark.parametrize("verb", ["cast", "quotes", "network"])
def test_a_saved_result_gives_the_table_of_its_text(run, save, verb):
    save("talk.txt", TALK)
    run("resolve", "talk.txt", "-o", "talk.jsonl")
    table = run(verb, "talk.txt", "--format", "csv").stdout
    assert rows_of(table) and run(verb, "talk.jsonl", "--format", "csv").stdout == table


@pytest.mark.parametrize("verb", ["cast", "quotes", "network"])
@pytest.mark.parametrize("format", ["text", "json", "csv"])
def test_an_empty_text_has_an_empty_table(run, save, verb, format):
    done = run(verb, save("empty.txt", ""), "--format", format)
    assert done.returncode == 0 and len(done.stdout.splitlines()) == 1


def test_every_table_follows_a_cast_that_a_spreadsheet_saved(run, save):
    save("talk.txt", TALK)
    rows = {row["name"]: row for row in rows_of(run("cast", "talk.txt", "--format", "csv").stdout)}
    rows["Tom"]["aliases"] += "; " + rows.pop("Captain Hale")["aliases"] + "; the skipper"
    rows["Tom"]["name"], rows["Zoë Berg"]["name"] = "Thomas Hale", "Renée"
    file = io.StringIO()
    writer = csv.DictWriter(file, rows["Tom"], delimiter=";")
    writer.writeheader()
    writer.writerows(rows.values())
    save("cast.csv", file.getvalue().encode("cp1252"))
    cast, quotes, edges = (
        rows_of(run(verb, "talk.txt", "--known", "cast.csv", "--format", "csv").stdout)
        for verb in ("cast", "quotes", "network")
    )
    assert set(columns(cast, "id", "name")) == set(columns(rows.values(), "id", "name"))
    assert any("the skipper" in row["aliases"] for row in cast)
    assert [row["speaker"] for row in quotes] == ["Renée", "Thomas Hale", "Thomas Hale"]
    assert [set(ends) for ends in columns(edges, "source", "target")] == [{"Renée", "Thomas Hale"}]


def test_an_algorithm_that_finds_no_speakers_is_refused(run, saved):
    assert "'hobbs' finds no speakers" in run("quotes", saved(), "--algorithm", "hobbs").stderr

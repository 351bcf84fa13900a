import csv
import json

import pytest

KNOWN = "id,name,aliases\n0,Susan Berg,Sue\n"


def rows_of(file):
    return list(csv.DictReader(file.read_text(encoding="utf-8-sig").splitlines()))


def test_a_cast_ties_another_document_to_its_own(run, save, tmp_path):
    save("one.txt", "Tom said he was late. Zoë Berg said she was early.")
    save("two.txt", "Zoë Berg left.")
    assert run("cast", "one.txt", "-o", "cast.csv").returncode == 0
    rows = rows_of(tmp_path / "cast.csv")
    assert [(row["name"], row["pronouns"]) for row in rows] == [("Tom", "he"), ("Zoë Berg", "she")]
    [entity] = json.loads(run("resolve", "two.txt", "--known", "cast.csv").stdout)["entities"]
    assert entity["known"] == rows[1]["id"]


def test_a_cast_of_many_documents_is_one_table_with_distinct_ids(run, save, tmp_path):
    save("known.csv", KNOWN)
    save("posts.jsonl", '{"id": "=1", "text": "Tom said he saw Sue."}\n{"id": "b", "text": "Sue left."}\n')
    assert run("cast", "posts.jsonl", "--known", "known.csv", "-o", "cast.csv").returncode == 0
    rows = rows_of(tmp_path / "cast.csv")
    assert [(row["document"], row["known"]) for row in rows] == [("'=1", ""), ("'=1", "0"), ("b", "0")]
    assert len({row["id"] for row in rows}) == 3 and rows[1]["id"] == "0"


@pytest.mark.parametrize("verb", ["resolve", "rewrite", "cast", "explain", "centering"])
def test_every_verb_reads_the_file_and_never_writes_over_it(run, save, verb):
    save("story.txt", "Sue left.")
    save("bad.csv", "name,type\nSue,wizard\n")
    known = save("known.csv", KNOWN)
    assert run(verb, "story.txt", "--known", "known.csv").returncode == 0
    assert "bad.csv:2: unknown type" in run(verb, "story.txt", "--known", "bad.csv").stderr
    assert "one of the inputs" in run(verb, "story.txt", "--known", "known.csv", "-o", "known.csv").stderr
    assert known.read_text() == KNOWN


def test_records_and_rows_bring_their_title_and_author(run, save):
    save("lives.csv", "Title,author,text\nMarie Curie,,She was born in Warsaw.\n,Helen Osei,I keep bees.\n")
    save("lives.jsonl", '{"title": "Marie Curie", "author": {"id": 3}, "text": "She was born in Warsaw."}\n')
    rewritten = run("rewrite", "lives.csv", "--all-persons").stdout
    assert b",Marie Curie was born" in rewritten and b",Helen Osei keeps bees." in rewritten
    record = json.loads(run("rewrite", "lives.jsonl", "--format", "json").stdout)
    assert record["rewritten"].startswith("Marie Curie was") and record["author"] == {"id": 3}

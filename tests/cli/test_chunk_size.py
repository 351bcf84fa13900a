import json

import pytest

VAN = "Susanna bought a van. She loves it."
CHUNKS = ["Susanna bought a van. ", "Susanna loves the van."]


def records(output):
    return [json.loads(line) for line in output.splitlines()]


def test_each_chunk_is_a_record(run, save):
    save("van.txt", VAN)
    first, second = records(run("rewrite", "van.txt", "--chunk-size", 25).stdout)
    assert [first["text"], second["text"]] == CHUNKS
    assert (second["id"], second["chunk"], second["start"], second["end"]) == ("van.txt", 1, 22, 35)
    assert [entity["name"] for entity in second["entities"]] == ["Susanna", "a van"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("posts.csv", f"id,Body,start\n7,{VAN},May\n"),
        ("posts.jsonl", json.dumps({"id": "7", "body": VAN, "start": "May", "turns": []})),
    ],
)
def test_a_chunk_has_the_other_fields_and_not_the_whole_text(run, save, tmp_path, name, content):
    save(name, content)
    assert run("rewrite", name, "--text-field", "body", "--chunk-size", 25, "-o", "out/").returncode == 0
    [output] = (tmp_path / "out").iterdir()
    chunks = records(output.read_text())
    assert output.suffix == ".jsonl" and [chunk["text"] for chunk in chunks] == CHUNKS
    assert (chunks[1]["id"], chunks[1]["input_start"]) == ("7", "May")
    assert VAN not in output.read_text() and "turns" not in chunks[1]


@pytest.mark.parametrize("asked", [("-o", "out.txt"), ("-o", "out.md"), ("--format", "csv")])
def test_chunks_are_written_only_as_json(run, save, asked):
    save("van.txt", VAN)
    refused = run("rewrite", "van.txt", "--chunk-size", 25, *asked)
    assert refused.returncode and ".jsonl" in refused.stderr

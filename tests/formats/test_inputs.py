"""Folders, notations and the streaming of records."""

import json
from pathlib import Path

import pytest

from anaphora import AnaphoraError
from anaphora.formats import dumps, read
from anaphora.formats.folders import list_files
from anaphora.formats.inputs import ReadOptions, parse, parts_of
from anaphora.text import files


def test_linked_folders_are_read_once(tmp_path):
    for name in ("in/real/a", "outside/b", "in/out.jsonl.0a1b2c.partial"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    for link, target in {"in/again": "in/real", "in/link": "outside", "outside/loop": "in"}.items():
        (tmp_path / link).symlink_to(tmp_path / target)
    assert list_files([tmp_path / "in"]) == [tmp_path / "in/real/a", tmp_path / "in/link/b"]


@pytest.mark.parametrize(
    ("name", "format", "notation"),
    [
        ("a.txt", None, None),
        ("a.MD", None, "markdown"),
        ("a.htm", None, "html"),
        ("a.vtt", None, "subtitles"),
        ("a.srt", "text", "subtitles"),
        ("a.txt", "html", "html"),
        ("a.md", "plain", "plain"),
    ],
)
def test_the_notation_comes_from_the_name_or_the_user(name, format, notation):
    [result] = parse("Hi", Path(name), format)
    assert result.document.notation == notation


@pytest.mark.parametrize("opening", ["", "\n \r\n", "\ufeff\n", "broken\n"])
def test_records_are_streamed_and_go_on_after_a_long_line(tmp_path, monkeypatch, opening):
    monkeypatch.setattr(files, "LARGEST", 100)
    lines = [json.dumps({"text": text}) for text in ("a", "b" * 300, "c")]
    (tmp_path / "a.jsonl").write_text(opening + "\n".join(lines))
    *_, first, error, last = (part.content for part in parts_of(tmp_path / "a.jsonl", ReadOptions()))
    assert (first.text, error.cause, last.text) == ("a", "this line is over 100 bytes", "c")
    assert error.line == opening.count("\n") + 2


@pytest.mark.parametrize("text", ['{"id": 1,\n "text": "a"}', '{\n"text": "a"\n}', '[{"text": "a"}]'])
def test_a_record_may_be_spread_over_lines(text):
    assert [result.text for result in parse(text, Path("a.json"))] == ["a"]


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ('{"text": "a", "score": NaN}', "NaN is no JSON value"),
        ('{"text": "a", "score": -Infinity}', "-Infinity is no JSON value"),
        ('{"text": "a NaN", "t": "\\ud83d"}', "\\ud83d is a lone surrogate"),
        ('{"body": "a", "n": 1}', "with --text-field, choose from 'body', 'n'"),
        ('{"text": null}', "that is a string, not null"),
    ],
)
def test_a_bad_record_is_told_why(record, message):
    [error] = parse(record, Path("a.jsonl"))
    assert message in error.cause


@pytest.mark.parametrize(
    "fields",
    [
        {"version": "2.1", "entities": {"hashtags": ["a"]}, "links": ["x"]},
        {"version": 1, "entities": ["Sue"], "links": []},
        {"version": 1, "entities": [], "links": ["x"]},
    ],
)
def test_fields_that_only_share_our_names_are_carried_through(fields):
    [result] = parse(json.dumps({"text": "a", **fields}), Path("a.jsonl"))
    written = json.loads(dumps(result, "json"))
    assert {name: written[f"input_{name}"] for name in fields} == fields


def test_a_stored_result_keeps_its_notation():
    stored = dumps(parse("Hi", Path("a.md")), "json")
    [result] = parse(stored, Path("a.jsonl"))
    assert (result.document.notation, dumps(result, "json")) == ("markdown", stored)


def test_another_field_may_hold_the_text(tmp_path):
    (tmp_path / "a.jsonl").write_text('{"body": "a", "text": "b"}')
    written = json.loads(dumps(read(tmp_path / "a.jsonl", text_field="body"), "json"))
    assert [written[name] for name in ("text", "body", "input_text")] == ["a", "a", "b"]


@pytest.mark.parametrize("options", [{"format": "docx"}, {"encoding": "klingon"}, {"encoding": "base64"}])
def test_an_unknown_format_or_encoding_is_refused(options):
    with pytest.raises(AnaphoraError, match="unknown"):
        list(read("a.txt", **options))

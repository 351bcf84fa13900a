import json
import os
import pty
import subprocess
import sys

import pytest
from samples import CONLL, CONLLU, PENN, chains, one, read_all

VAN = "Sue bought a van. She loves it."


def records(text):
    return [json.loads(line) for line in text.split("\n") if line]


def jsonl(*texts):
    return "".join(json.dumps({"id": i, "text": text}) + "\n" for i, text in enumerate(texts))


def on_terminal(*arguments, cwd):
    ours, theirs = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": ""}
    process = subprocess.Popen(
        [sys.executable, "-m", "anaphora", *arguments], stdout=theirs, stderr=theirs, cwd=cwd, env=environment
    )
    os.close(theirs)
    shown = b""
    try:
        while chunk := os.read(ours, 65536):
            shown += chunk
    except OSError:
        pass  # how Linux says that the other end has closed
    assert process.wait() == 0
    os.close(ours)
    return shown.decode()


def test_files_folders_and_standard_input_each_give_a_record(command, tmp_path):
    (tmp_path / "texts" / "inner").mkdir(parents=True)
    for name, text in {
        "texts/b.txt": VAN,
        "texts/inner/a.md": "",
        "texts/.hidden": "x",
        "c.jsonl": jsonl(VAN),
    }.items():
        (tmp_path / name).write_text(text)
    done = command("resolve", "texts", "c.jsonl", "-", stdin=b'{"text": "Tom lost his keys."}\n')
    assert (done.returncode, done.stderr) == (0, "")
    found = [(record["id"], len(record["entities"])) for record in records(done.stdout)]
    assert found == [("texts/b.txt", 2), ("texts/inner/a.md", 0), (0, 2), ("<stdin>:1", 1)]


def test_encodings_give_the_same_result(command, tmp_path):
    text = "Zoë bought a “van”.\r\nShe loves it.\r\n"
    encodings = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]
    for encoding in encodings:
        (tmp_path / encoding).write_bytes(text.encode(encoding))
    first, *others = ({**record, "id": None} for record in records(command("resolve", *encodings).stdout))
    assert first["text"] == text and first["entities"][0]["name"] == "Zoë"
    assert others == [first] * 3


def test_each_bad_input_gets_one_line_and_the_rest_go_on(command, tmp_path):
    (tmp_path / "picture.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    (tmp_path / "empty").mkdir()
    (tmp_path / "a.jsonl").write_text(
        jsonl(VAN) + '{"text": "cut\n{"body": "x"}\n' + '{"text": "ok", "id": "z"}'
    )
    done = command("resolve", "missing.txt", "picture.png", "empty", "a.jsonl")
    assert done.returncode == 1
    assert [record["id"] for record in records(done.stdout)] == [0, "z"]
    starts = ["missing.txt: cannot be read", "picture.png: is binary", "empty: is a folder with no files"]
    starts += ["a.jsonl:2: broken JSON", 'a.jsonl:3: a record needs a "text"']
    for line, start in zip(done.stderr.splitlines(), starts, strict=True):
        assert line.startswith(f"anaphora: {start}")


@pytest.mark.parametrize("inputs", [["a.txt"], ["."], ["link.txt"]])
def test_output_never_replaces_an_input(command, tmp_path, inputs):
    (tmp_path / "a.txt").write_text(VAN)
    (tmp_path / "link.txt").symlink_to("a.txt")
    done = command("resolve", *inputs, "--output", "a.txt")
    assert done.returncode == 1 and "is one of the inputs" in done.stderr
    assert (tmp_path / "a.txt").read_text() == VAN


def test_only_a_complete_run_replaces_an_output(command, tmp_path):
    (tmp_path / "a.txt").write_text(VAN)
    output = tmp_path / "out.jsonl"
    assert command("resolve", "missing.txt", "-o", output).returncode == 1
    assert not output.exists()
    assert command("resolve", "a.txt", "missing.txt", "-o", output).returncode == 1
    assert len(records(output.read_text())) == 1

    output.write_text("good")
    output.chmod(0o600)
    done = command("resolve", "a.txt", "missing.txt", "-o", output)
    [draft] = tmp_path.glob("*.partial")
    assert output.read_text() == "good" and draft.name in done.stderr
    assert len(records(draft.read_text())) == 1
    assert command("resolve", "a.txt", "a.txt", "-o", output).returncode == 0
    assert len(records(output.read_text())) == 2 and output.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("output", ["nowhere/out.json", ".", "/dev/full"])
def test_an_output_that_cannot_be_written_is_one_line(command, output):
    done = command("resolve", "-", "-o", output, stdin=VAN.encode())
    assert done.returncode == 1 and "cannot be written" in done.stderr and done.stderr.count("\n") == 1


@pytest.mark.parametrize("suffix", ["conll", "conllu", "jsonl"])
def test_every_input_format_goes_to_every_output_format(command, tmp_path, suffix):
    for name, text in {"a.txt": VAN, "b.conll": CONLL, "c.conllu": CONLLU, "d.ptb": PENN}.items():
        (tmp_path / name).write_text(text)
    assert command("resolve", "a.txt", "b.conll", "c.conllu", "d.ptb", "-o", f"out.{suffix}").returncode == 0
    results = read_all((tmp_path / f"out.{suffix}").read_text())
    assert [result.id for result in results] == ["a.txt", "nw/van; part 1", "taxi", "d.ptb"]
    assert [["Sue", "She"] in chains(result) for result in results] == [True, True, False, True]


def test_scheme_and_singletons(command):
    done = command("resolve", "-", "--scheme", "litbank", "--singletons", stdin=b"Sue gave Tom a lamp.")
    assert chains(one(done.stdout)) == [["Sue"], ["Tom"]]


def test_columns_on_a_terminal_hold_no_escape(tmp_path):
    (tmp_path / "a.conll").write_text(CONLL.replace(" van ", " van\x1b[2J "))
    shown = on_terminal("resolve", "a.conll", "--format", "conll", cwd=tmp_path)
    assert "\x1b[2J" not in shown and "van\\x1b[2J" in shown


def test_a_terminal_gets_colours_and_no_escape_from_the_text(tmp_path):
    (tmp_path / "a.jsonl").write_text(json.dumps({"id": "\x1b]0;x\x07", "text": f"{VAN}\n\n\x1b[2J[bold]"}))
    shown = on_terminal("resolve", "a.jsonl", cwd=tmp_path)
    assert "\x1b[36mSue\x1b[0m" in shown
    assert "\x1b]0" not in shown and "\x1b[2J" not in shown and "\\x1b" in shown


def test_the_text_view_reads_without_colour(command):
    shown = command("resolve", "-", "--format", "text", stdin=VAN.encode()).stdout
    assert "[Sue]0 bought [a van]1. [She]0 loves [it]1." in shown
    assert "  0  Sue (person): Sue, She" in shown


def test_long_work_shows_progress_on_a_terminal_only(command, tmp_path):
    (tmp_path / "a.txt").write_text(f"{VAN} " * 2500)
    assert "Resolving" in on_terminal("resolve", "a.txt", "--workers", "1", "-o", "out.json", cwd=tmp_path)
    assert command("resolve", "a.txt", "-o", "out.json").stderr == ""


def test_a_closed_pipe_ends_quietly(tmp_path):
    (tmp_path / "a.jsonl").write_text(jsonl(*[VAN] * 500))
    line = f"'{sys.executable}' -m anaphora resolve a.jsonl | head -c 10"
    done = subprocess.run(line, shell=True, capture_output=True, cwd=tmp_path)
    assert (done.stdout, done.stderr) == (b'{"version"', b"")


@pytest.mark.parametrize("verb", ["resolve", "score", "evaluate"])
def test_help_has_examples(command, verb):
    assert f"Examples:\n    anaphora {verb} " in command(verb, "--help").stdout

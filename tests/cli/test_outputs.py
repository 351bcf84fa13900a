"""Where results go, and in which format and encoding."""

import gzip
import json
import subprocess
import sys

import pytest

from anaphora.cli.batch import bookmark
from anaphora.cli.batch.writing import ResultFile

BEFORE, AFTER = "Zoë left.\r\nShe ran.", "Zoë left.\r\nZoë ran."
RECORD = json.dumps({"text": BEFORE}) + "\n"


def contents(folder):
    return {str(file.relative_to(folder)): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_rewrite_keeps_the_encoding_and_its_mark(run, save, mark, encoding):
    source = save("a.txt", (mark + BEFORE).encode(encoding))
    assert run("rewrite", source).stdout == (mark + AFTER).encode(encoding)


@pytest.mark.parametrize("options", [["cp1252"], ["mac-roman", "--encoding", "macintosh"]])
def test_a_rewrite_keeps_an_older_encoding(run, save, options):
    encoding, *naming = options
    source = save("a.txt", BEFORE.encode(encoding))
    run("rewrite", source, *naming, "-o", "b.txt")
    assert source.with_name("b.txt").read_bytes() == AFTER.encode(encoding)


def test_several_rewrites_in_one_stream_are_utf8(run, save):
    sources = [save(encoding, BEFORE.encode(encoding)) for encoding in ("utf-16", "cp1252")]
    assert run("rewrite", *sources).stdout.decode() == f"{AFTER}\n" * 2


def test_a_folder_is_rewritten_into_a_folder(run, save, tmp_path):
    save("in/a.md", BEFORE.encode("utf-16"))
    save("in/deep/b.txt.gz", gzip.compress(BEFORE.encode()))
    save("in/c.csv", f'id,text\n1,"{BEFORE}"\n')
    save("in/d.jsonl", RECORD)
    save("in/empty.jsonl", "")
    save("in/e.mrg", "(S (NP (NNP Sue)) (VP (VBD left)))")
    save("in/f.pdf", "%PDF-1.4")
    done = run("rewrite", "in", "-o", "out/")
    assert done.returncode == 1 and done.stderr.startswith("anaphora: in/f.pdf: is a PDF")
    written = contents(tmp_path / "out")
    assert json.loads(written.pop("d.jsonl"))["rewritten"] == AFTER
    assert written == {
        "a.md": AFTER.encode("utf-16"),
        "deep/b.txt": AFTER.encode(),
        "c.csv": f'id,text\n1,"{AFTER}"\n'.encode(),
        "empty.jsonl": b"",
        "e.mrg.txt": b"Sue left",
    }


def test_each_file_of_a_folder_is_whole_in_itself(run, save, tmp_path):
    for name in ("a.txt", "a.md"):
        save(f"in/{name}", BEFORE)
    assert run("resolve", "in", "-o", "out/", "--format", "conllu").returncode == 0
    written = contents(tmp_path / "out")
    assert sorted(written) == ["a.md.conllu", "a.txt.conllu"]
    assert all(b"Entity=(e1-" in text for text in written.values())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["in", "-o", "in/"], "is one of the inputs"),
        (["in/a.txt", "other/a.txt", "-o", "out/"], "would both go to out/a.txt"),
        (["in", "in/a.txt", "-o", "out/"], "named twice"),
        (["in", "-o", "other/a.txt/"], "cannot be written"),
    ],
)
def test_a_folder_run_overwrites_neither_an_input_nor_its_own_output(run, save, tmp_path, arguments, message):
    save("in/a.txt", BEFORE)
    save("other/a.txt", BEFORE)
    before = contents(tmp_path)
    done = run("rewrite", *arguments)
    assert done.returncode == 1 and message in done.stderr
    assert contents(tmp_path) == before


@pytest.fixture
def interrupt(monkeypatch):
    """Makes the run's fourth write a Ctrl-C."""
    add, calls = ResultFile.add, []

    def interrupted(*arguments):
        calls.append(arguments)
        if len(calls) == 4:
            raise KeyboardInterrupt
        add(*arguments)

    monkeypatch.setattr(bookmark, "SAVE_EVERY", -1)
    monkeypatch.setattr(ResultFile, "add", interrupted)


def test_a_run_does_not_read_its_own_draft(run, save, tmp_path, interrupt):
    save("c/a.jsonl", RECORD * 5)
    assert "the same command goes on" in run("resolve", "c", "-o", "c/out.jsonl").stderr
    assert "going on after 3 documents" in run("resolve", "c", "-o", "c/out.jsonl").stderr
    written = contents(tmp_path / "c")
    assert sorted(written) == ["a.jsonl", "out.jsonl"]
    assert [json.loads(line)["id"] for line in written["out.jsonl"].splitlines()] == [
        f"c/a.jsonl:{line}" for line in range(1, 6)
    ]


def test_a_table_goes_on_with_one_header(run, save, tmp_path, interrupt):
    table = "id,text\r\n" + '1,"{0}"\r\n' * 5
    save("a.csv", table.format(BEFORE).encode("utf-16"))
    run("rewrite", "a.csv", "-o", "b.csv")
    assert "going on after 2 documents" in run("rewrite", "a.csv", "-o", "b.csv").stderr
    assert (tmp_path / "b.csv").read_bytes() == table.format(AFTER).encode("utf-16")


def test_a_folder_run_goes_on_after_its_last_whole_file(run, save, tmp_path, interrupt):
    for name in "abcde":
        save(f"in/{name}", BEFORE)
    run("rewrite", "in", "-o", "out/")
    assert "going on after 3 files" in run("rewrite", "in", "-o", "out/").stderr
    assert contents(tmp_path / "out") == dict.fromkeys("abcde", AFTER.encode())


@pytest.mark.parametrize(("output", "redirection"), [("/dev/stdout", ">>"), ("/dev/fd/3", "3>>")])
def test_a_log_that_the_shell_opened_is_added_to(save, tmp_path, output, redirection):
    log = save("log", "earlier\n")
    save("a.txt", BEFORE)
    line = f"'{sys.executable}' -m anaphora rewrite a.txt -o {output} {redirection} log"
    subprocess.run(line, shell=True, cwd=tmp_path, check=True)
    assert log.read_bytes().decode() == f"earlier\n{AFTER}"


def test_standard_output_is_not_read_as_an_input(save, tmp_path):
    save("a.jsonl", RECORD)
    line = f"'{sys.executable}' -m anaphora resolve . > out.jsonl"
    done = subprocess.run(line, shell=True, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 1 and "out.jsonl is one of the inputs" in done.stderr


@pytest.mark.parametrize(
    ("verb", "output"),
    [
        ("resolve", "x.gexf"),
        ("cast", "x.xlsx"),
        ("rewrite", "x.docx"),
        ("explain", "x.csv"),
        ("centering", "x.csv"),
    ],
)
def test_an_extension_is_kept_to_or_refused(run, save, tmp_path, verb, output):
    save("a.txt", BEFORE)
    done = run(verb, "a.txt", "-o", output)
    assert done.returncode == 1 and f"cannot write {output[1:]} files" in done.stderr
    assert not (tmp_path / output).exists()
    assert run(verb, "a.txt", "-o", output, "--format", "json").returncode == 0


def test_an_id_stays_text(run, save, tmp_path):
    save(
        "a.jsonl",
        "".join(json.dumps({"id": id, "text": BEFORE}) + "\n" for id in ("a\x1b[2J", "<img src=x>")),
    )
    run("cast", "a.jsonl", "-o", "x.md")
    assert "## \\<img src=x\\>" in (tmp_path / "x.md").read_text()
    for format in ("conll", "conllu"):
        written = run("resolve", "a.jsonl", "--format", format).stdout
        assert b"\x1b" not in written and b"a\\x1b[2J" in written


@pytest.mark.parametrize("verb", ["resolve", "rewrite", "cast", "explain", "centering"])
def test_each_verb_opens_the_model_that_it_is_given(run, save, verb):
    assert "no-such-model" in run(verb, save("a.txt", BEFORE), "--model", "no-such-model").stderr

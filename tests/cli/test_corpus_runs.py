"""Runs over many records: streaming, other fields, interruptions and cores."""

import gzip
import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from anaphora.parallel import bundled

RECORD = {"id": 7, "text": "Zoë left. She ran.", "url": "x", "meta": {"n": [1, 2.5, None]}, "links": ["a"]}


def test_other_fields_are_carried_through_even_under_a_name_of_ours(command, tmp_path):
    (tmp_path / "a.jsonl.gz").write_bytes(gzip.compress(json.dumps(RECORD, ensure_ascii=False).encode()))
    for verb in ("resolve", "rewrite"):
        record = json.loads(command(verb, "a.jsonl.gz", "--format", "json").stdout)
        assert [record[name] for name in ("id", "url", "meta", "input_links")] == [
            7,
            "x",
            RECORD["meta"],
            ["a"],
        ]
        assert record["entities"][0]["name"] == "Zoë"
    once = command("resolve", "a.jsonl.gz").stdout
    assert command("resolve", "-", stdin=once.encode()).stdout == once


def test_a_bad_line_spoils_no_other(command, tmp_path):
    line = json.dumps(RECORD, ensure_ascii=False) + "\n"
    (tmp_path / "a.jsonl").write_bytes(
        line.encode() + b'{"text": "\x81"}\n' + line.encode("cp1252") + line.encode()
    )
    done = command("resolve", "a.jsonl")
    assert [json.loads(written)["text"] for written in done.stdout.splitlines()] == [RECORD["text"]] * 3
    assert done.returncode == 1 and "a.jsonl:2:" in done.stderr


def test_a_cut_off_archive_gives_what_it_holds_and_an_error(command, tmp_path):
    (tmp_path / "a.jsonl.gz").write_bytes(gzip.compress((json.dumps(RECORD) + "\n").encode() * 200)[:-8])
    done = command("resolve", "a.jsonl.gz")
    assert done.stdout and done.returncode == 1 and "a.jsonl.gz: cannot be read" in done.stderr


def test_records_are_answered_before_the_input_ends():
    line = [sys.executable, "-m", "anaphora", "resolve", "-", "--workers", "1"]
    with subprocess.Popen(line, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(json.dumps(RECORD).encode() + b"\n")
        process.stdin.flush()
        assert json.loads(process.stdout.readline())["id"] == 7


@pytest.mark.parametrize("interruption", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_run_goes_on_without_losing_or_repeating_a_record(command, tmp_path, interruption):
    lines = [json.dumps({"id": i, "text": "Sue bought a van. She loves it. " * 6}) for i in range(900)]
    (tmp_path / "a.jsonl").write_text("\n".join([lines[0], "broken", *lines[1:]]))
    arguments = "resolve", "a.jsonl", "-o", "out.jsonl"
    with subprocess.Popen(
        [sys.executable, "-m", "anaphora", *arguments], cwd=tmp_path, stderr=subprocess.PIPE
    ) as process:
        while not any(tmp_path.glob(".*.bookmark")) and process.poll() is None:
            time.sleep(0.01)
        time.sleep(0.05)
        process.send_signal(interruption)
        assert b"Traceback" not in process.stderr.read()
    assert not (tmp_path / "out.jsonl").exists()
    done = command(*arguments)
    assert "going on after" in done.stderr and done.returncode == 1
    assert [json.loads(line)["id"] for line in (tmp_path / "out.jsonl").read_text().splitlines()] == list(
        range(900)
    )
    assert sorted(file.name for file in tmp_path.iterdir()) == ["a.jsonl", "out.jsonl"]


@pytest.mark.parametrize(
    "arguments",
    [
        ["resolve"],
        ["resolve", "--format", "conllu"],
        ["rewrite"],
        ["explain", "--algorithm", "hobbs"],
        ["centering"],
        ["cast"],
    ],
    ids=" ".join,
)
def test_workers_change_neither_results_nor_errors(command, tmp_path, arguments):
    lines = [
        json.dumps(RECORD | {"id": i, "text": "Sue met Tom. She paid him. " * (i % 7)}) for i in range(80)
    ]
    lines[3] = "broken"
    lines[50] = '{"text": "Al left. He ran.", "deep": ' + "[" * 700 + "]" * 700 + "}"
    lines[60] = '{"text": "Hi", "turns": [{"start": 0, "end": 9, "speaker": "Al"}]}'
    (tmp_path / "a.jsonl").write_text("\n".join(lines))
    (tmp_path / "b.mrg").write_text("(S (NP (PRP he)) (VP (VBD said) " * 140 + "(NP (PRP it))" + "))" * 140)
    one, three = (command(*arguments, "a.jsonl", "b.mrg", "--workers", count) for count in (1, 3))
    assert (three.returncode, three.stdout, three.stderr) == (1, one.stdout, one.stderr)
    assert [line.split(": ")[1] for line in one.stderr.splitlines()] == ["a.jsonl:4", "a.jsonl:61"]


def test_workers_leave_a_redirected_input_alone(tmp_path):
    (tmp_path / "a.jsonl").write_text("".join(json.dumps(RECORD | {"id": i}) + "\n" for i in range(200)))
    with (tmp_path / "a.jsonl").open() as file:
        line = [sys.executable, "-m", "anaphora", "resolve", "-", "--workers", "3"]
        lines = subprocess.check_output(line, stdin=file).splitlines()
    assert [json.loads(record)["id"] for record in lines] == list(range(200))


linux_only = pytest.mark.skipif(sys.platform != "linux", reason="workers are threads elsewhere")


@contextmanager
def under_way(folder, records):
    """A run with two workers that has left a bookmark, and the workers' process ids."""
    (folder / "a.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    line = [sys.executable, "-m", "anaphora", "resolve", "a.jsonl", "-o", "out.jsonl", "--workers", "2"]
    with subprocess.Popen(line, cwd=folder, stderr=subprocess.PIPE, text=True, start_new_session=True) as run:
        try:
            while not any(folder.glob(".*.bookmark")) and run.poll() is None:
                time.sleep(0.01)
            yield run, list(map(int, Path(f"/proc/{run.pid}/task/{run.pid}/children").read_text().split()))
        finally:
            run.kill()


@linux_only
def test_a_dead_worker_is_an_error_and_the_run_can_go_on(command, tmp_path):
    records = [{"id": i, "text": "Sue bought a van. She loves it. " * 6} for i in range(1200)]
    with under_way(tmp_path, records) as (run, workers):
        os.kill(workers[0], signal.SIGKILL)
        errors = run.communicate(timeout=60)[1]
    assert run.returncode == 1 and "a worker died" in errors and "Traceback" not in errors
    done = command(*run.args[3:])
    assert done.returncode == 0 and "going on after" in done.stderr
    results = map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines())
    assert [result["id"] for result in results] == list(range(1200))


@linux_only
@pytest.mark.parametrize(("send", "number"), [("killpg", "SIGINT"), ("kill", "SIGTERM"), ("kill", "SIGKILL")])
def test_no_worker_outlives_the_command(tmp_path, send, number):
    with under_way(tmp_path, [{"text": "Sue bought a van. She loves it. " * 200}] * 500) as (run, workers):
        getattr(os, send)(run.pid, signal.Signals[number])
        errors = run.communicate(timeout=60)[1]  # it ends once every worker has let go of standard error
    assert len(workers) == 2 and run.returncode and "Traceback" not in errors


@given(st.lists(st.integers(0, 9)), st.integers(0, 20))
def test_bundles_keep_every_job_and_stop_at_their_size(jobs, least):
    bundles = list(bundled(jobs, float, least))
    assert [job for bundle in bundles for job in bundle] == jobs
    assert all(sum(bundle) >= least for bundle in bundles[:-1])
    assert all(len(bundle) == 1 or sum(bundle[:-1]) < least for bundle in bundles)

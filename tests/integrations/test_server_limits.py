"""The server stops work that nobody waits for, or that takes too much."""

import json
import re
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest

from anaphora.integrations.server.limits import Limits

VAN = "Sue bought a van. She loves it."

# The command, with a resolver that misbehaves on request
SERVER = """
import os, sys, time
from pathlib import Path
from anaphora.cli import main
from anaphora.integrations.server import app, limits
from anaphora.resolvers.neural.resolver import NeuralResolver

resolve = NeuralResolver._resolve

def misbehave(self, document, workers, progress):
    if document.text.startswith("stall"):
        Path("stalled").touch()
        while True:
            time.sleep(0.01)
            if progress:
                progress(0)
    if document.text == "grow":
        held = b"x" * 200_000_000
        time.sleep(600)
    if document.text.startswith("die"):
        os._exit(1)
    return resolve(self, document, workers, progress)

NeuralResolver._resolve = misbehave
limits.WORK_SECONDS = 1
if sys.argv.pop() == "threads":
    app.ProcessWorker = app.ThreadWorker
main()
"""
AMPLE = " " * 500_000  # earns a request 500 seconds


def wait_for(condition, process):
    while not condition():
        assert process.poll() is None
        time.sleep(0.02)


class Served:
    def __init__(self, process, folder):
        self.process, self.folder = process, folder
        log = folder / "log"
        wait_for(lambda: "/\n" in log.read_text(), process)
        self.port = int(re.search(r":(\d+)/", log.read_text())[1])

    def post(self, text, padding=AMPLE):
        address = f"http://127.0.0.1:{self.port}/resolve"
        return httpx.post(address, json={"texts": [text, padding]}, timeout=120, trust_env=False)

    def send(self, text):
        body = json.dumps({"text": text}).encode()
        head = b"POST /resolve HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
        connection = socket.create_connection(("127.0.0.1", self.port), 120)
        connection.sendall(head + b"Connection: close\r\nContent-Length: %d\r\n\r\n" % len(body) + body)
        return connection

    def is_well(self):
        return self.post(VAN).json()["results"][0]["entities"][0]["name"] == "Sue"


@pytest.fixture(scope="module", params=["processes", "threads"])
def served(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    line = [sys.executable, "-c", SERVER, "serve", "--port", "0", "--workers", "1"]
    if sys.platform == "linux":
        line += ["--memory-limit", "100"]
    with (
        (folder / "log").open("w") as log,
        subprocess.Popen([*line, request.param], cwd=folder, stderr=log) as process,
    ):
        try:
            yield Served(process, folder)
        finally:
            process.kill()
    assert len((folder / "log").read_text().splitlines()) == 1


only_processes = pytest.mark.parametrize(
    "served", ["processes"] if sys.platform == "linux" else [], indirect=True
)


def test_work_for_clients_that_have_left_is_dropped(served):
    marker = served.folder / "stalled"
    marker.unlink(missing_ok=True)
    with ExitStack() as connections:
        for _ in range(5):
            connections.enter_context(served.send("stall" + AMPLE))
        wait_for(marker.exists, served.process)
    assert served.is_well()


def test_work_ends_when_its_time_is_up(served):
    response = served.post("stall", padding="")
    assert (response.status_code, response.json()["detail"]) == (
        504,
        "the request was stopped after 1 s: split its text",
    )
    assert served.is_well()


@only_processes
def test_work_ends_when_its_memory_is_used_up(served):
    response = served.post("grow")
    assert response.status_code == 413 and "over 100 MB" in response.json()["detail"]
    assert served.is_well()


@only_processes
def test_a_dead_worker_is_replaced_by_one_that_holds_no_connection_open(served):
    response = served.post("die")
    assert response.status_code == 500 and "the worker died" in response.json()["detail"]
    with served.send(VAN + AMPLE) as connection:
        assert connection.makefile("rb").read().startswith(b"HTTP/1.1 200")  # reads until it is closed
    children = Path(f"/proc/{served.process.pid}/task/{served.process.pid}/children").read_text()
    assert len(children.split()) == 1


def test_a_slow_model_has_time_for_the_longest_text_and_the_largest_batch():
    words_a_second, words = 800, 400_000
    assert Limits().allowance(["word " * words]).seconds > 4 * words / words_a_second
    assert Limits().allowance(["Hi"] * 1000).seconds == 120
    assert Limits(5, 50).allowance(["word " * words]) == (5, 50)

import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("OMP_NUM_THREADS", "1")  # toy models gain nothing from threads that spin
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job would pass on that it is ignored
settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--no-skips", action="store_true", help="fail where ANAPHORA_DATA or a browser is missing"
    )


@pytest.fixture(scope="session")
def lacking(request):
    """Call it with what a test needs, and this machine does not have."""
    give_up = pytest.fail if request.config.getoption("--no-skips") else pytest.skip
    return lambda what: give_up(f"needs {what}")


@pytest.fixture(scope="session")
def data(lacking):
    """The folder with `corpora`, `scorer-cases` and `cases.jsonl`."""
    folder = os.environ.get("ANAPHORA_DATA")
    if not folder or not Path(folder, "corpora").is_dir():
        lacking("ANAPHORA_DATA")
    return Path(folder).resolve()


@pytest.fixture
def command(tmp_path):
    """Runs `anaphora` in the test's own folder."""

    def run(*arguments, stdin=b""):
        line = [sys.executable, "-m", "anaphora", *map(str, arguments)]
        done = subprocess.run(line, input=stdin, capture_output=True, cwd=tmp_path, timeout=300)
        return subprocess.CompletedProcess(line, done.returncode, done.stdout.decode(), done.stderr.decode())

    return run


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """`anaphora serve` on a free port of loopback: its address, and the file that it logs to."""
    log = tmp_path_factory.mktemp("server") / "log"
    line = [sys.executable, "-m", "anaphora", "serve", "--port", "0", "--workers", "2"]
    with log.open("w") as file, subprocess.Popen(line, stdout=file, stderr=file) as process:
        try:
            while not (address := re.search(r"http://\S+/", log.read_text())):
                assert process.poll() is None, log.read_text()
                time.sleep(0.05)
            yield address[0], log
        finally:
            process.terminate()

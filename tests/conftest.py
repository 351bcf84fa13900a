import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail where ANAPHORA_DATA is missing")


@pytest.fixture(scope="session")
def data(request):
    """The folder with `corpora`, `scorer-cases` and `cases.jsonl`."""
    folder = os.environ.get("ANAPHORA_DATA")
    if not folder or not Path(folder, "corpora").is_dir():
        (pytest.fail if request.config.getoption("--no-skips") else pytest.skip)("needs ANAPHORA_DATA")
    return Path(folder).resolve()


@pytest.fixture
def command(tmp_path):
    """Runs `anaphora` in the test's own folder."""

    def run(*arguments, stdin=b""):
        line = [sys.executable, "-m", "anaphora", *map(str, arguments)]
        done = subprocess.run(line, input=stdin, capture_output=True, cwd=tmp_path, timeout=300)
        return subprocess.CompletedProcess(line, done.returncode, done.stdout.decode(), done.stderr.decode())

    return run

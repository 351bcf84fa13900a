import sys
from subprocess import CompletedProcess

import pytest

from anaphora.cli import main


@pytest.fixture
def run(tmp_path, monkeypatch, capfdbinary):
    """Runs `anaphora` with one worker, within the test's process and folder. Its output stays bytes."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["anaphora", *map(str, arguments), "--workers", "1"])
        with pytest.raises(SystemExit) as ending:
            main()
        output, errors = capfdbinary.readouterr()
        return CompletedProcess(arguments, int(ending.value.code), output, errors.decode())

    return run


@pytest.fixture
def save(tmp_path):
    """Writes a file, given as text or bytes, into the test's folder."""

    def save(name, content):
        file = tmp_path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return file

    return save

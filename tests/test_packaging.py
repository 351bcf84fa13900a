"""The wheel and a git URL each give a working command, away from the checkout and with an empty home.

Each goes into a new environment, because without the test extra pip picks newer dependencies.
"""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import anaphora
from anaphora import Document

CHECKOUT = Path(__file__).parents[1]
TEXT = "Zoë bought a van. She loves it. [SEP] 😀 한국어"


def wheel(folder):
    subprocess.run(
        [sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", CHECKOUT, "-w", folder], check=True
    )
    [file] = folder.glob("*.whl")
    assert file.stat().st_size < 60_000_000
    return file


def git_url(folder):
    shutil.copytree(CHECKOUT / "src", folder / "src")
    for name in ("pyproject.toml", "README.md", "LICENSE", "NOTICE", ".gitignore"):
        shutil.copy(CHECKOUT / name, folder)
    for step in (["init"], ["add", "."], ["commit", "-m", "All"]):
        subprocess.run(
            ["git", "-c", "user.name=test", "-c", "user.email=test@example.org", *step],
            cwd=folder,
            check=True,
        )
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_install_runs_the_main_job(source, tmp_path):
    programs, home = tmp_path / "venv" / "bin", tmp_path / "home"
    home.mkdir()
    subprocess.run([sys.executable, "-m", "venv", programs.parent], check=True)
    subprocess.run(
        [programs / "pip", "install", "-q", "--no-compile", source(tmp_path / "source")], check=True
    )

    def run(*arguments):
        line, environment = (
            [programs / "anaphora", *arguments, "-"],
            {"HOME": str(home), "PATH": os.environ["PATH"]},
        )
        return subprocess.check_output(line, input=TEXT.encode(), cwd=home, env=environment).decode()

    for algorithm in ("neural", "log-linear"):
        expected = anaphora.resolve(Document(TEXT, "<stdin>"), algorithm)
        assert expected.links and json.loads(run("resolve", "--algorithm", algorithm)) == expected.to_dict()
    assert "<style>" in run("resolve", "--format", "html")
    assert not any(home.iterdir())

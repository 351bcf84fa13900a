"""The wheel and a git URL each give a working command, away from the checkout and with an empty home."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[1]


def pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", *map(str, arguments), "--quiet", "--no-deps"], check=True)


def wheel(folder):
    pip("wheel", CHECKOUT, "--wheel-dir", folder)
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
    site, home = tmp_path / "site", tmp_path / "home"
    home.mkdir()
    pip("install", source(tmp_path / "source"), "--target", site)
    script = (
        "import anaphora; text = 'Sue bought a van. She loves it.'; anaphora.resolve(text, 'log-linear').to_html();"
        "print(anaphora.__file__, anaphora.resolve(text).rewrite())"
    )
    environment = {"HOME": str(home), "PYTHONPATH": str(site), "PATH": os.environ["PATH"]}
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=home, env=environment, text=True)
    assert printed == f"{site / 'anaphora' / '__init__.py'} Sue bought a van. Sue loves the van.\n"
    assert not any(home.iterdir())

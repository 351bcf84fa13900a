"""The docs' commands and links. Their Python examples run as doctests."""

import re
import shlex
from pathlib import Path

import pytest
from typer.main import get_command

from anaphora.cli import app

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
VERBS = get_command(app).commands
SOURCES = [*(page.read_text() for page in PAGES), *(verb.epilog for verb in VERBS.values())]
COMMAND = re.compile(r"(?m)(?:^ *|\| |bin/)anaphora ([a-z]+ [^|\n]*)$")
COMMANDS = sorted({line for text in SOURCES for line in COMMAND.findall(text)})


@pytest.mark.parametrize("line", COMMANDS)
def test_a_documented_command_is_valid(line):
    verb, *arguments = shlex.split(line.replace("$name", "log-linear"))
    assert VERBS[verb].make_context(verb, arguments).params


def test_the_example_story(command):
    shown = command("resolve", ROOT / "examples" / "story.txt", "--format", "text").stdout
    assert "[Marta Okafor]0 runs [a bakery]1 near the harbour" in shown
    assert "[She]0 opened [it]1" in shown


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\(([^)]+)\)", page.read_text()):
        target, _, anchor = link.partition("#")
        file = page.parent / target
        assert file.is_file()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", file.read_text())
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]

"""The docs' commands, records and links. Their Python examples run as doctests.

Each `sh` or `console` block runs in a copy of `examples/`, and so does each example of `--help`. A `console` block
shows what its commands print, with `...` for what it leaves out.
"""

import doctest
import json
import re
import shlex
import shutil
from pathlib import Path

import pandas as pd
import pytest
from fastapi.testclient import TestClient
from samples import PENN
from typer.main import get_command
from typer.testing import CliRunner

import anaphora
from anaphora import formats
from anaphora.cli import app
from anaphora.integrations.server import create_app

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
GROUP = get_command(app)
VERBS = GROUP.commands

# These are parsed, and not run. They need the network, training, a model that is not shipped, a GPU or a corpus.
# `serve` never ends, so the `curl` calls that follow it go to the same app within this process.
ONLY_PARSED = re.compile(r"^anaphora (download|train|serve|evaluate (gum|project-))|--model |--device cuda")

GAP = (
    "ID\tText\tPronoun\tPronoun-offset\tA\tA-offset\tA-coref\tB\tB-offset\tB-coref\tURL\n"
    "test-1\tSue met Ann. She left.\tShe\t13\tSue\t0\tTRUE\tAnn\t8\tFALSE\t\n"
)


def blocks(page, kind):
    """The text of each fenced block of that kind, after the page's name and the line where it starts."""
    text = page.read_text(encoding="utf-8")
    for block in re.finditer(rf"(?ms)^```{kind}\n(.*?)^```", text):
        line = text.count("\n", 0, block.start()) + 1
        yield f"{page.name}:{line}", block[1]


def our_commands(script):
    """The lines of a script that call the command or its server, with no output to expect."""
    return [(line, None) for line in re.findall(r"(?m)^ *((?:echo .*\| )?anaphora .*|curl .*)", script)]


def sessions():
    for page in PAGES:
        for place, script in blocks(page, "sh"):
            if commands := our_commands(script):
                yield pytest.param(commands, id=place)
        for place, shown in blocks(page, "console"):
            commands = [part.split("\n", 1) for part in re.split(r"(?m)^\$ ", shown)[1:]]
            yield pytest.param(commands, id=place)
    for verb in (GROUP, *VERBS.values()):
        for command in our_commands(verb.epilog):
            yield pytest.param([command], id=f"--help: {command[0]}")


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    """The examples, and a small file for each name that stands for a reader's own."""
    folder = tmp_path_factory.mktemp("docs") / "files"
    shutil.copytree(ROOT / "examples", folder)
    shutil.copytree(ROOT / "examples", folder / "examples")  # the README runs one folder up
    text = (folder / "lovelace.txt").read_text(encoding="utf-8")
    result = anaphora.resolve(anaphora.Document(text, "lovelace"))
    contents = {
        "articles/one.txt essay.txt opinion.txt notes.md": text,
        "volume-1.txt volume-2.txt": (folder / "novel.txt").read_text(encoding="utf-8"),
        "cast.csv": "name,aliases\nAgnes Moreland,Agnes\n",
        "records.jsonl": json.dumps({"text": text}),
        "results.jsonl": formats.dumps([result], "json"),
        "key.conll response.conll": formats.dumps([result], "conll"),
        "key.conllu response.conllu theirs.conllu parsed.conllu annotated.conllu annotated/one.conllu": (
            formats.dumps([result], "conllu")
        ),
        "trees.mrg": PENN,
        "gap-test.tsv": GAP,
        "answers.tsv": "test-1\tTRUE\tFALSE\n",
    }
    for names, content in contents.items():
        for name in names.split():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_text(content, encoding="utf-8")
    pd.DataFrame({"text": [text]}).to_parquet(folder / "reviews.parquet")
    return folder


def printed_by(line):
    """Runs a line of the docs, and gives what it printed, or None if it was only parsed."""
    words, piped = shlex.split(line.replace("$name", "log-linear"), comments=True), None
    if words[0] == "echo":
        piped, words = words[1] + "\n", words[3:]
    match words:
        case ["cat", name]:
            return Path(name).read_text(encoding="utf-8-sig")
        case ["curl", address, "--json", body]:
            with TestClient(create_app(workers=1)) as client:
                answer = client.post(address.removeprefix("localhost:8000"), json=json.loads(body))
            assert answer.status_code == 200, answer.text
            return answer.text
        case ["anaphora", verb, *arguments] if ONLY_PARSED.search(line):
            assert VERBS[verb].make_context(verb, arguments).params
            return None
        case ["anaphora", verb, *arguments]:
            return run(verb, arguments, piped)
    pytest.fail(f"cannot run {line}")


def run(verb, arguments, piped):
    options = VERBS[verb].make_context(verb, list(arguments)).params
    if "workers" in options:  # more would fork the tests' process
        arguments = [*arguments, "--workers", "1"]
    done = CliRunner().invoke(app, [verb, *arguments], input=piped, catch_exceptions=False)
    assert done.exit_code == (1 if done.stderr else 0), done.output
    if not done.exit_code:
        assert Path(options["output"]).stat().st_size if options["output"] else done.stdout
    return done.output


@pytest.mark.parametrize("commands", list(sessions()))
def test_documented_commands_do_as_shown(commands, files, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(files, tmp_path / "files"))
    for line, shown in commands:
        printed = printed_by(line)
        if shown is None:
            assert not re.search(r"(?m)^anaphora: ", printed or ""), line
        else:
            assert printed is not None, f"what {line} prints cannot be checked: show it in an sh block"
            printed, shown = trimmed(printed), trimmed(shown)
            if not doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS):
                assert printed == shown, line


def trimmed(output):
    return "\n".join(line.rstrip() for line in output.rstrip().splitlines())


def test_the_records_that_are_shown_can_be_read(tmp_path):
    given, written = (json.loads(text) for _, text in blocks(ROOT / "docs" / "formats.md", "json"))
    (tmp_path / "given.jsonl").write_text(json.dumps(given))
    [read] = formats.read(tmp_path / "given.jsonl")
    assert [turn.speaker for turn in read.document.turns] == ["Ana", "Ben"]

    found = anaphora.resolve(anaphora.Document(written["text"], written["id"])).to_dict()
    for link in (*found["links"], *written["links"]):
        del link["probability"]
    assert found == written


def test_the_example_story(command):
    shown = command("resolve", ROOT / "examples" / "story.txt", "--format", "text").stdout
    assert "[Marta Okafor]0 runs [a bakery]1 near the harbour" in shown
    assert "[She]0 opened [it]1" in shown


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\(([^)]+)\)", page.read_text(encoding="utf-8")):
        target, _, anchor = link.partition("#")
        file = page.parent / target if target else page
        assert file.is_file()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", file.read_text(encoding="utf-8"))
            slugs = [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
            assert anchor in slugs, link

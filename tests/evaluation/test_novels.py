import csv
import random
import re
import tarfile

import pytest

from anaphora import Resolution
from anaphora.core.document import Document, Mention
from anaphora.core.entities import Entity, Quotation
from anaphora.core.errors import InputError
from anaphora.evaluation import evaluate
from anaphora.formats.corpora.pdnc import pdnc

TEXT = (
    'Ann Lee met Mr. Cole.\n\n"Good day, Cole," said Ann.\n\n"Good day," said Mr. Cole, "and\ngood bye."\n\n'
    '"Hurrah!" they cried. Then Mrs. Cole came for Ann.\n'
)
CHARACTERS = [
    ["Main Name", "Aliases"],
    ["Ann Lee", "{'Ann', 'Ann Lee'}"],
    ["Mr. Cole", "['Cole']"],
    ["_group", "['_group']"],
]
COLUMNS = "subQuotationList quoteByteSpans speaker addressees quoteType mentionSpansList mentionEntitiesList"


def place(words, after=""):
    start = TEXT.index(words, TEXT.index(after))
    return [start, start + len(words)]


def save(path, rows):
    with path.open("w", newline="") as file:
        csv.writer(file).writerows(rows)


@pytest.fixture
def clone(tmp_path):
    folder = tmp_path / "data" / "Meeting"
    folder.mkdir(parents=True)
    (folder / "novel_text.txt").write_text(TEXT)
    save(folder / "character_info.csv", CHARACTERS)
    reply = [place("Good day,", "said Ann"), place("and\ngood bye.")]
    called = [[place("Cole", "Good day")]], [[["Mr. Cole"]]]
    rows = [
        COLUMNS.split(),
        [["Good day, Cole,"], [place("Good day, Cole,")], "Ann", ["Cole"], "Explicit", *called],
        [["Good day,", "and\ngood bye."], reply, "Mr. Cole", ["Ann Lee"], "Explicit", [[], []], [[], []]],
        [["Hurrah!"], [place("Hurrah!")], "_group", [], "Anaphoric", [[]], [[]]],
    ]
    save(folder / "quotation_info.csv", rows)
    return tmp_path


def figures(clone, entities, speakers):
    """The shares of speakers and names, given an entity for each name and each quotation in turn."""
    chains = {}
    for found, entity in zip(re.finditer("Ann Lee|Ann|(Mrs?. )?Cole", TEXT), entities, strict=True):
        chains.setdefault(entity, []).append(Mention(*found.span(), found[0]))
    quoted = zip(re.finditer('"[^"]*"', TEXT), speakers, strict=True)
    response = Resolution(
        Document(TEXT, "Meeting"),
        tuple(Entity(id, "", "person", tuple(chain)) for id, chain in chains.items()),
        quotations=tuple(Quotation(*found.span(), entity=entity) for found, entity in quoted),
    )
    sections = evaluate(clone, [], responses={"ours": [response]})["systems"]["ours"]["figures"]
    return sections["Speakers right"]["all (2)"]["value"], sections["Names right"]["all (6)"]["value"]


def test_a_novel_is_read_with_main_names_and_without_groups(clone):
    [novel] = pdnc(clone)
    assert [(speech.speaker, speech.addressees) for speech in novel.speeches] == [
        ("Ann Lee", ["Mr. Cole"]),
        ("Mr. Cole", ["Ann Lee"]),
    ]
    assert list(novel.annotated.values()) == ["Mr. Cole"]
    assert [TEXT[slice(*span)] for span in novel.listed] == ["Ann Lee", "Mr. Cole", "Ann", "Mr. Cole", "Ann"]
    assert pdnc(clone / "data") == pdnc(clone / "data" / "Meeting") == [novel]


def test_a_clone_with_windows_line_ends_reads_the_same(clone):
    expected = pdnc(clone)
    (clone / "data/Meeting/novel_text.txt").write_bytes(TEXT.replace("\n", "\r\n").encode())
    assert pdnc(clone) == expected


def test_the_right_cast_scores_in_full(clone):
    assert figures(clone, [0, 1, 1, 0, 1, 2, 0], [0, 1, 1, None]) == (1, 1)


def test_a_split_costs_the_smaller_part(clone):
    assert figures(clone, [3, 1, 1, 0, 1, 2, 0], [0, 1, 1, None]) == (1, 5 / 6)


def test_a_merge_costs_a_whole_character(clone):
    assert figures(clone, [0] * 7, [0] * 4) == (1 / 2, 1 / 2)


def test_a_changed_text_is_refused(clone):
    (clone / "data/Meeting/novel_text.txt").write_text("Preface. " + TEXT)
    with pytest.raises(InputError, match=r"quotation_info.csv.*2.*not at its place"):
        pdnc(clone)


@pytest.mark.parametrize("name", ["character_info.csv", "quotation_info.csv"])
def test_a_damaged_file_is_read_or_named(clone, name):
    path = clone / "data" / "Meeting" / name
    whole, choose, refused = path.read_text(), random.Random(0), 0
    for _ in range(100):
        at = choose.randrange(len(whole))
        path.write_text(whole[:at] + choose.choice(["", '"', ",", "[", "\n", "9"]) + whole[at + 2 :])
        try:
            pdnc(clone)
        except InputError as error:
            assert name in str(error)
            refused += 1
    assert refused > 20


def test_the_command_reports_speakers_and_names(clone, command):
    done = command("evaluate", clone)
    assert done.returncode == 0, done.stderr
    assert "Speakers right by novel" in done.stdout
    assert "Meeting (6)" in done.stdout


def test_a_real_novel_is_read(data, tmp_path):
    with tarfile.open(data / "corpora/project-dialogism-novel-corpus/dev-novels.tar.xz") as archive:
        members = [member for member in archive if "Persuasion/" in member.name]
        archive.extractall(tmp_path, members, filter="data")
    [novel] = pdnc(tmp_path)
    assert len(novel.speeches) > 480
    assert "Admiral" not in {speech.speaker for speech in novel.speeches}

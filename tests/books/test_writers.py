import pytest

from anaphora import Document
from anaphora.analysis import tokenised
from anaphora.books.writers import Part, parts_of, told_by_writer
from anaphora.grammar.markable import Markable
from anaphora.text.words import Words


def writers(heading):
    words = Words.of(tokenised(Document(f"It rained.\n\n{heading}\n\nI went out.")))
    places = [place for place, text in enumerate(words.texts) if text.title() in ("Ruth", "Walter")]
    people = [Markable(0, None, range(at, at + 1), at, 0, None, "other", None, None) for at in places]
    return [words.texts[part.writer.head].title() for part in parts_of(words, people)]


@pytest.mark.parametrize(
    "heading",
    [
        "RUTH'S JOURNAL",
        "_Ruth’s Diary--continued._",
        "Chapter 4. Ruth's Narrative",
        "_Letter, Ruth to Walter._",
        "Letter (by hand), Ruth to Walter",
        "Memorandum left by Ruth.",
        "Contributed by RUTH; niece of the late WALTER",
        "Extracted from the Journal of Ruth",
        "The Story Continued by Ruth",
    ],
)
def test_a_heading_names_its_writer(heading):
    assert writers(heading) == ["Ruth"]


@pytest.mark.parametrize(
    "paragraph",
    ["Ruth's diary lay open.", "It was a letter from Ruth.", '"Ruth\'s diary!"', "Letter to Ruth", "Ruth"],
)
def test_other_paragraphs_name_none(paragraph):
    assert writers(paragraph) == []


def test_a_writer_hands_over_at_the_first_chapter_that_speaks_of_them():
    part = Part(range(100, 4000), None, 105)
    chapters = [0, 1000, 2000, 3000]
    assert list(told_by_writer(part, chapters, [101, 2100, 2200, 2300])) == [
        range(100, 1000),
        range(1000, 2000),
    ]

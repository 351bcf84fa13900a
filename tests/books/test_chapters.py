from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from anaphora import Document
from anaphora.books.chapters import chapter_at, chapters_of

BODY = "It rained all day, and nobody came to the house on the hill.\n" * 3


def book(*headings, body=BODY):
    return "".join(f"{heading}\n\n{body}\n" for heading in headings)


def found(text, notation=None):
    return [(chapter.number, chapter.title) for chapter in chapters_of(Document(text, notation=notation))]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "headings",
    [
        ("Chapter 1", "Chapter 2"),
        ("CHAPTER I. Down the Rabbit-Hole", "CHAPTER II—TEARS"),
        ("Chapter One", "CHAPTER THE LAST"),
        ("STAVE I: MARLEY", "STAVE II: SPIRITS"),
        ("I.", "II."),
        ("[ 1 ]", "[ 2 ]"),
        ("I The Old Family", "II The Little Shop"),
        ("ONE", "TWO"),
        ("THE FIRST ACT", "ACT SECOND."),
        ("INT. KITCHEN - NIGHT", "EXT. ROAD - DAY"),
        ("Letter 1", "Letter 2"),
    ],
)
def test_headings_of_many_kinds(headings, line_end):
    assert found(book(*headings).replace("\n", line_end)) == list(enumerate(headings, 1))


def test_a_title_on_the_next_line_belongs_to_its_heading_and_speech_does_not():
    text = book("CHAPTER I\n\nI MEET SIR HENRY", "_Chapter II_\nThe Epilogue", 'CHAPTER III\n\n"Tom!"')
    assert found(text) == [
        (1, "CHAPTER I. I MEET SIR HENRY"),
        (2, "Chapter II. The Epilogue"),
        (3, "CHAPTER III"),
    ]


def test_a_book_keeps_its_own_numbers():
    text = book("PROLOGUE", "Chapter Twenty", "CHAPTER XXI", "Chapter Twenty-Two", "Epilogue")
    assert [number for number, _ in found(text)] == [0, 20, 21, 22, 23]


def test_numbers_that_start_again_are_counted_through():
    text = book("ACT I\n\nSCENE I. A heath.", "SCENE II.", "ACT II\n\nSCENE I.")
    assert found(text) == [(1, "ACT I: SCENE I. A heath."), (2, "ACT I: SCENE II."), (3, "ACT II: SCENE I.")]


def test_sections_of_a_chapter_are_no_chapters():
    assert found(book("Chapter 1\n\nI", "II", "Chapter 2\n\nI", "II")) == [(1, "Chapter 1"), (2, "Chapter 2")]


@pytest.mark.parametrize("between", ["\n", "\n\n"])
def test_contents_and_the_licence_are_in_no_chapter(between):
    headings = ["Chapter 1. Rain", "Chapter 2. More Rain", "Chapter 3. Sun"]
    contents = f"CONTENTS\n\n{between.join(headings)}\n\nPREFACE\n\n{BODY}\n"
    story = book(*headings)
    licence = "*** END OF THE PROJECT GUTENBERG EBOOK RAIN ***\n\nChapter 4\n\nGive.\n"
    chapters = chapters_of(Document(contents + story + licence))
    assert [chapter.title for chapter in chapters] == headings
    assert (chapters[0].start, chapters[-1].end) == (len(contents), len(contents + story))
    assert [chapter_at(chapters, offset) for offset in (0, len(contents))] == [None, 1]


def test_a_text_without_blank_lines():
    assert found(f"1\n{BODY}2\n{BODY}") == [(1, "1"), (2, "2")]


def test_markup():
    markdown = f"# Tales\n\n## The Fox\n\n{BODY}\n```\n## no heading\n```\n\nThe Crow\n---\n\n{BODY}"
    html = f"<h1>Tales</h1><h2>The <i>Fox</i></h2><p>{BODY}</p><h2 id=b>The&#32;Crow</h2><p>{BODY}</p>"
    assert found(markdown) == found(html) == [(1, "The Fox"), (2, "The Crow")]


@pytest.mark.parametrize(
    "text",
    [
        BODY,
        book("Chapter 3 describes the method.", "Chapter 4 has the results."),
        "We read\nChapter 1. It was long, and so was\nChapter 2. Then we slept.",
        "Buy:\n\n1. Milk\n\n2. Eggs\n\n3. Tea\n",
        book("1", "2", "3", "4", body="and so the sentence runs on from one page to the\n"),
        BODY * 20 + "\n" + book("I.", "II.", "III."),
    ],
)
def test_references_lists_pages_and_stanzas_are_no_chapters(text):
    assert found(text) == []


PIECES = ["Chapter ", "ACT ", "Part ", "Scene ", "I", "ı", "İ", "V", "1", "2", "One", "ſix", "Prologue", "Epilogue", ".", " ", "\n", "\n\n", "\r", "# ", "<h2>", "</h2>", "Rain fell. "]  # fmt: skip


@given(st.lists(st.sampled_from(PIECES), max_size=30), st.sampled_from([None, "markdown", "html"]))
def test_chapters_follow_each_other_and_count_up(pieces, notation):
    text = "".join(pieces)
    chapters = chapters_of(Document(text, notation=notation))
    assert all(0 <= chapter.start < chapter.end <= len(text) for chapter in chapters)
    assert all(one.end == other.start and one.number < other.number for one, other in pairwise(chapters))


def test_a_real_novel(data):
    [novel] = (data / "corpora" / "litbank" / "original").glob("1342_*")
    assert found(novel.read_text(encoding="utf-8")) == [
        (number, f"Chapter {number}") for number in range(1, 62)
    ]

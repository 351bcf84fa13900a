import pytest
from hypothesis import given
from hypothesis import strategies as st

from anaphora import Document
from anaphora.books.chapters import chapters_of
from anaphora.views.passages import passages_of

FULL = "the boats came in one after another on the evening tide and the"


def passages(text):
    document = Document(text)
    return passages_of(document, chapters_of(document))


def texts(text):
    return [text[passage.start : passage.end] for passage in passages(text)]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "parts",
    [
        [f"{FULL}\n{FULL} men.\nSo it went.\n\n\n", f"  {FULL}\nrest.\n"],
        ["A line is a paragraph.\n", "So is this.\n\n", "And this. " * 500],
        ["\n\nAfter blank lines."],
    ],
    ids=["wrapped", "unwrapped", "blank start"],
)
def test_a_text_is_cut_into_its_paragraphs(parts, end):
    parts = [part.replace("\n", end) for part in parts]
    assert texts("".join(parts)) == parts


def test_wrapped_paragraphs_need_no_blank_lines_between_them():
    parts = [f"{FULL}\n{FULL}\nend {number}.\n" for number in range(40)]
    assert texts("".join(parts)) == parts


def test_only_lines_that_were_wrapped_may_be_joined():
    verse = f"{FULL.capitalize()}\n" * 3
    text = f"{FULL} {FULL}\nmen.\n\n{FULL}\n{FULL}\nnets.\n\n{verse}\nShort,\nand sweet.\n"
    assert [passage.width for passage in passages(text)] == [2 * len(FULL) + 1, len(FULL), 0, 0]


def test_a_heading_holds_its_title_and_nothing_more():
    text = f"CHAPTER I.\nThe Tide\n\n{FULL}\nmen.\n\nCHAPTER II.\nThe Nets\n\n{FULL}\nmen.\n"
    headings = [
        text[passage.start : passage.end] for passage in passages(text) if passage.chapter is not None
    ]
    assert headings == ["CHAPTER I.\nThe Tide\n\n", "CHAPTER II.\nThe Nets\n\n"]


@given(
    st.lists(
        st.sampled_from(
            ["\n", "\n\n", "\r\n", " ", "\f", FULL, "Go.", "\n\nCHAPTER 1\n", "\n\nCHAPTER 2\n\n", "# A"]
        )
    )
)
def test_nothing_is_lost_every_cut_is_at_a_line_and_every_chapter_has_a_heading(parts):
    text = "".join(parts)
    cut = texts(text)
    assert "".join(cut) == text and all(part.endswith("\n") for part in cut[:-1])
    headed = [passage.chapter for passage in passages(text) if passage.chapter is not None]
    assert headed == list(range(len(chapters_of(Document(text)))))

import pytest

from anaphora import Document
from anaphora.analysis import tokenised

HEADER = "The Project Gutenberg eBook of Emma\n\nYou may copy it, give it away or re-use it.\n\n"
START = "*** START OF THE PROJECT GUTENBERG EBOOK EMMA ***\n\n"
END = "\n\n*** END OF THE PROJECT GUTENBERG EBOOK EMMA ***\n\n**You** agree to its terms.\n"


def words(text):
    return " ".join(token.text for token in tokenised(Document(text)).tokens)


@pytest.mark.parametrize(
    "text",
    [
        f"{HEADER}{START}Emma ran.{END}",
        f"\ufeff{HEADER}{START}Emma ran.{END}".replace("\n", "\r\n"),
        f"{HEADER}***START OF THIS PROJECT GUTENBERG EBOOK\nEMMA***\n\nProduced by Al\nand Bo\n\nEmma ran.",
        f"Emma ran.\n\nEnd of Project Gutenberg's Emma, by Jane Austen{END}",
        "Project Gutenberg needs you.\n*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*END*\n\nEmma ran.",
        "The Project Gutenberg EBook of Emma, by Jane Austen\r\n\r\nEmma ran.",
        f"<html><p>{HEADER}</p><div>{START}</div><p>Emma ran.</p><div>{END}</div></html>",
    ],
)
def test_only_the_book_is_read(text):
    assert words(text) == "Emma ran ."


def test_each_book_of_a_file_is_read():
    assert words(f"{HEADER}{START}Emma ran.{END}{HEADER}{START}Anne sat.{END}") == "Emma ran . Anne sat ."


def test_a_text_about_project_gutenberg_is_read_whole():
    text = "Sue likes Project Gutenberg. Each file says *** END OF THE PROJECT GUTENBERG EBOOK *** at last."
    assert words(text).startswith("Sue likes") and words(text).endswith("at last .")


def test_the_licence_does_not_make_a_book_markdown():
    assert tokenised(Document(f"{START}Emma ran.{END}")).prose.notation == "plain"

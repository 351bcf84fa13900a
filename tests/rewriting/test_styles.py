"""The two ways of writing that keep an author's words."""

import re

import pytest

import anaphora
from anaphora import AnaphoraError, Document


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Sue bought a van. She loves it.", "She [Sue] loves it [the van]."),
        ("Sue left. She's glad, and her son is too.", "She's [Sue] glad, and her [Sue's] son is too."),
        ("Microsoft is hiring. They don't pay well.", "They [Microsoft] don't pay well."),
        ("<p>AT&amp;T grew. It&rsquo;s rich.</p>", "It&rsquo;s [AT&amp;T] rich.</p>"),
        ("# Notes\n\n**Sue** left. *She* was tired.", r"*She \[Sue\]* was tired."),
    ],
)
def test_annotating_only_adds_names(text, expected):
    annotated = anaphora.resolve(text).rewrite(style="annotate", threshold=0)
    assert annotated.endswith(" " + expected)
    assert re.sub(r" \\?\[.*?\]", "", annotated) == text


@pytest.mark.parametrize("style", ["replace", "annotate"])
@pytest.mark.parametrize(
    ("notation", "layout"),
    [
        ("plain", 'Tom left. "{}" said Sue. {}'),
        ("plain", "Tom left. ‘{}’ said Sue. {}"),
        ("plain", "Tom left.\n> {}\n{}"),
        ("markdown", "Tom left.\n\n> Look.\n{}\n\n{}"),
        ("html", "<p>Tom left.</p><blockquote><q>Look.</q> {}</blockquote><p>{}</p>"),
    ],
)
def test_quotations_can_be_kept(notation, layout, style):
    result = anaphora.resolve(Document(layout.format("He is ill.", "His bus was late."), notation=notation))

    def changed(**options):
        return [edit.original for edit in result.edits(style=style, threshold=0, **options)]

    assert changed() == ["He", "His"]
    assert changed(keep_quotations=True) == ["His"]


def test_an_unknown_style():
    with pytest.raises(AnaphoraError, match="choose from replace, annotate"):
        anaphora.resolve("Sue left.").rewrite(style="bold")


def test_the_command_takes_both(command):
    text = 'Sue sold her van. "It was old," she said.'
    done = command("rewrite", "-", "--style", "annotate", "--keep-quotations", stdin=text.encode())
    assert done.stdout == 'Sue sold her [Sue\'s] van. "It was old," she [Sue] said.'

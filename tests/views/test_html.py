"""The viewer's markup, read back by a parser."""

import json
from collections import defaultdict
from html.parser import HTMLParser

import pytest
from casts import with_cast
from hypothesis import given
from hypothesis import strategies as st

from anaphora import Document, Entity, Link, Mention, Quotation, Resolution
from anaphora.core.document import Source, Turn
from anaphora.views.html import HtmlWriter, section


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.open, self.tags, self.text, self.marked, self.labels = [], set(), "", defaultdict(str), []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        if tag != "input":
            self.open.append((tag, dict(attributes)))
        self.labels += [value for name, value in attributes if name == "data-by"]

    def handle_endtag(self, tag):
        assert self.open.pop()[0] == tag

    def handle_data(self, data):
        for tag, attributes in self.open:
            if attributes.get("class") == "text":
                self.text += data
            elif tag in ("span", "q"):
                self.marked[tag, int(attributes["data-e" if tag == "span" else "data-q"])] += data
            elif tag == "template":
                self.facts = json.loads(data)


PARTS = ["a", " ", "\n", "\n\n", "<i>", "</span>", "</template>", '"', "'", "&amp;", "{{ 1 }}", "é"]


@given(st.lists(st.sampled_from(PARTS), min_size=1), st.data())
def test_any_text_with_any_mentions_and_quotations_is_shown_as_it_is(parts, data):
    text = "".join(parts)
    offsets = st.sets(st.integers(0, len(text)), min_size=2, max_size=2).map(sorted).map(tuple)
    spans, quoted = (data.draw(st.lists(offsets, unique=True, max_size=most)) for most in (6, 2))
    mentions = [Mention(start, end, text[start:end]) for start, end in spans]
    entities = tuple(Entity(i, text, text, (mention,), (text,)) for i, mention in enumerate(mentions))
    links = tuple(Link(mention, (mentions[0],), 0.5) for mention in mentions[1:])
    quotations = tuple(Quotation(start, end, text) for start, end in quoted)
    page = Page(section(Resolution(Document(text), entities, links, quotations=quotations), text))
    assert page.text == text
    assert page.marked == {
        **{("span", i): mention.text for i, mention in enumerate(mentions)},
        **{("q", i): text[start:end] for i, (start, end) in enumerate(quoted)},
    }
    assert "i" not in page.tags and not page.open
    assert len(page.facts["mentions"]) == len(mentions)


def test_a_speaker_is_named_once_in_a_paragraph():
    text = "“Go,” said Ann to Bob. “Now,” Ann told Bob.\n\n“Go,” said Ann to Bob."
    assert Page(section(with_cast(text, [("Ann",), ("Bob",)]))).labels == ["Ann", "Ann"]


def test_a_speaker_whom_the_text_labels_is_not_named_again():
    document = Document("ANN: Go away.", turns=(Turn(5, 13, "Ann", (0, 3)),))
    page = Page(section(Resolution(document, quotations=(Quotation(5, 13, "Ann"),))))
    assert page.marked == {("q", 0): "Go away."} and not page.labels


@pytest.mark.parametrize(
    ("id", "file", "name"),
    [
        ("/home/me/texts/old/a.txt", "/home/me/texts/old/a.txt", "old/a.txt"),
        ("/home/me/b.jsonl:3", "/home/me/b.jsonl", "b.jsonl:3"),
        ("/home/me/c.txt", "saved.json", "c.txt"),
        ("C:\\Users\\me\\c.txt", "saved.json", "c.txt"),
        ("nw/wsj/00", "a.conll", "nw/wsj/00"),
        (7, "a.jsonl", "7"),
    ],
)
def test_a_page_shows_no_full_path(id, file, name):
    write = HtmlWriter({"/home/me/texts/old/a.txt": "old/a.txt"})
    page = write(Resolution(Document("", id, source=Source(file, "text"))))
    assert f"<title>{name}</title>" in page and f"<h2>{name}</h2>" in page


def test_files_of_one_name_are_told_apart(command, tmp_path):
    files = [tmp_path / "x" / "2020" / "a.txt", tmp_path / "y" / "2021" / "a.txt"]
    for file in files:
        file.parent.mkdir(parents=True)
        file.write_text("Sue left.")
    page = command("resolve", *files, "--format", "html").stdout
    assert "<h2>2020/a.txt</h2>" in page and "<h2>2021/a.txt</h2>" in page and tmp_path.name not in page

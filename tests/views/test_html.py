"""The viewer's markup, read back by a parser."""

from collections import defaultdict
from html.parser import HTMLParser

from hypothesis import given
from hypothesis import strategies as st

from anaphora import Document, Entity, Link, Mention, Resolution
from anaphora.views.html import section

TAGS = {"section", "h2", "nav", "button", "b", "small", "svg", "path", "div", "p", "span", "output"}


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.open, self.tags, self.text, self.marked = [], set(), "", defaultdict(str)
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.open.append((tag, dict(attributes)))

    def handle_endtag(self, tag):
        assert self.open.pop()[0] == tag

    def handle_data(self, data):
        for tag, attributes in self.open:
            if tag == "div":
                self.text += data
            if tag == "span":
                self.marked[int(attributes["data-e"])] += data


@given(
    st.lists(st.sampled_from(["a", " ", "<i>", "</span>", '"', "'", "&amp;", "{{ 1 }}", "é"]), min_size=1),
    st.data(),
)
def test_any_text_with_any_mentions_is_shown_as_it_is(parts, data):
    text = "".join(parts)
    offsets = st.sets(st.integers(0, len(text)), min_size=2, max_size=2).map(sorted).map(tuple)
    spans = data.draw(st.lists(offsets, unique=True, max_size=6))
    mentions = [Mention(start, end, text[start:end]) for start, end in spans]
    entities = tuple(Entity(i, text, text, (mention,), (text,)) for i, mention in enumerate(mentions))
    links = tuple(Link(mention, (mentions[0],), 0.5) for mention in mentions[1:])
    page = Page(section(Resolution(Document(text, text), entities, links)))
    assert page.text == text
    assert page.marked == {i: mention.text for i, mention in enumerate(mentions)}
    assert page.tags <= TAGS and not page.open

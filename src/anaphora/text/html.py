"""The prose of HTML, through the standard library's tokenizer."""

from collections.abc import Iterator
from html import unescape
from html.parser import HTMLParser
from itertools import pairwise
from typing import Literal, NamedTuple

import regex

from anaphora.core.document import Prose, Span
from anaphora.text.extract import Extract, line_starts
from anaphora.text.patterns import Pattern

LONGEST_CODE = 300  # characters; longer code is a block, and no word of its sentence

_BLOCKS = """
    address article aside blockquote body button caption center dd details dialog dir div dl dt fieldset
    figcaption figure footer form h1 h2 h3 h4 h5 h6 head header hgroup hr html legend li main menu nav
    noscript ol optgroup option p section select summary table tbody td tfoot th thead title tr ul
"""
_INLINE = """
    a abbr acronym b bdi bdo big cite data del dfn em font i ins label mark nobr ruby s small span strike
    strong sub sup time u wbr
"""
BLOCKS = frozenset(_BLOCKS.split())
INLINE = frozenset(_INLINE.split())  # these may stand inside a word; an unknown element parts words
CODE = frozenset(("code", "kbd", "samp", "tt", "var"))
_HIDDEN_BLOCKS = frozenset(("pre", "xmp", "listing", "textarea", "template", "iframe", "noembed", "noframes"))
_HIDDEN = _HIDDEN_BLOCKS | {"script", "style", "svg", "math"}
_END_TAGS = {name: Pattern(rf"</{name}\s*+>", regex.IGNORECASE) for name in CODE | _HIDDEN}
_FOOTNOTE_MARK = Pattern(
    r"""(?<=(?:\p{L}{3}|[.,;:!?"”’>])(?:</\w{1,8}>)?)(?i:<sup\b)[^<>]{0,300}>
    (?:<[^<>]{1,300}>|[\d\s\[\],*†‡–-]|&\#9[13];){1,40}?(?i:</sup>)""",
    regex.VERBOSE,
)
_NEVER_PROSE = Pattern(r"<!--|<[!?]")

Kind = Literal["text", "start", "end", "empty", "other", "rest"]


class HtmlToken(NamedTuple):
    """A token of HTML. The `rest` is what follows a tag or comment that is never finished."""

    kind: Kind
    name: str
    span: Span


def read_html(source: str) -> Prose:
    extract = Extract(Prose.verbatim(source, "html"))
    HtmlReader(extract).read(source, 0)
    return extract.prose()


class HtmlReader:
    """Adds the prose of a page to an extract, or that of the pieces of HTML in some Markdown."""

    def __init__(self, extract: Extract) -> None:
        self.extract = extract
        self._end_tags: dict[str, Span | None] = {}  # of each name, the next one that is known

    def read(self, html: str, offset: int, limit: int | None = None) -> None:
        """Read HTML that stands at `offset` of the source. An element in it must end by `limit`."""
        extract = self.extract
        for kind, name, (start, end) in parts_of(html):
            start, end = start + offset, end + offset
            if end <= extract.done:
                continue
            if kind == "text":
                extract.keep_decoded(start, end)
            elif kind == "rest":
                self._read_unfinished(start, end)
            elif kind == "start" and name in _END_TAGS:
                self._skip_element(name, (start, end), limit)
            elif kind != "other":
                self._read_tag(kind, name, (start, end))

    def end_tag(self, name: str, offset: int) -> Span | None:
        """The next end tag of an element that holds no prose. No stretch is searched twice."""
        known = self._end_tags.get(name, (-1, -1))
        if known is not None and known[0] < offset:
            match = _END_TAGS[name].search(self.extract.source, offset)
            known = self._end_tags[name] = match.span() if match else None
        return known

    def _read_tag(self, kind: str, name: str, span: Span) -> None:
        extract = self.extract
        if name in BLOCKS:
            extract.end_paragraph()
        elif name == "br":
            extract.put("\n", span)
        elif name == "q":
            extract.put("“" if kind == "start" else "”", span)
        elif name == "sup":
            if mark := _FOOTNOTE_MARK.match(extract.source, span[0]):
                extract.skip_to(mark.end())
        elif name not in INLINE:
            extract.separate(" ")

    def _skip_element(self, name: str, start_tag: Span, limit: int | None) -> None:
        """Code becomes one word, spelt as in Markdown. Without its end tag, an element hides nothing."""
        extract = self.extract
        end_tag = self.end_tag(name, start_tag[1])
        if end_tag is None or (limit is not None and end_tag[1] > limit):
            if extract.origin.notation == "html":  # a page that was cut short: it may be code all the same
                extract.fix(start_tag[1], len(extract.source))
            return
        if name in CODE:
            code = _text_of(extract.source[start_tag[1] : end_tag[0]])
            if 0 < len(code) <= LONGEST_CODE:
                extract.put_code(f"`{code}`", (start_tag[0], end_tag[1]))
        elif name in _HIDDEN_BLOCKS:
            extract.end_paragraph()
        extract.skip_to(end_tag[1])

    def _read_unfinished(self, start: int, end: int) -> None:
        """What may be prose after a stray `<`, or the inside of a tag, is read but never edited."""
        extract = self.extract
        if not _NEVER_PROSE.match(extract.source, start):
            extract.fix(start, end)
            extract.keep_decoded(start, end)


def _text_of(html: str) -> str:
    texts = [html[start:end] for kind, _, (start, end) in parts_of(html) if kind in ("text", "rest")]
    return " ".join(unescape("".join(texts)).split())


def parts_of(html: str) -> Iterator[HtmlToken]:
    """The tokens of some HTML, which together cover it."""
    tokenizer = _Tokenizer()
    # The line end lets go of text that might have ended in half a reference. The tokenizer raises an error
    # at an unknown `<![`, which to a browser starts a comment like any other `<!`. It is never closed, since
    # it would then try again at each `<` after an unfinished tag, which takes quadratic time.
    tokenizer.feed(html.replace("<![", "<!_") + "\n")
    tokenizer.mark("other" if tokenizer.is_in_script else "rest")
    lines = line_starts(html + "\n")
    starts = [min(lines[line - 1] + column, len(html)) for _, _, (line, column) in tokenizer.marks]
    for (kind, name, _), (start, end) in zip(tokenizer.marks, pairwise([*starts, len(html)]), strict=True):
        if start < end:
            yield HtmlToken(kind, name, (start, end))


class _Tokenizer(HTMLParser):
    """Notes where each token starts, as a line and a column."""

    def __init__(self) -> None:
        super().__init__()
        self.marks: list[tuple[Kind, str, Span]] = []
        self.is_in_script = False

    def mark(self, kind: Kind, name: str = "") -> None:
        self.marks.append((kind, name, self.getpos()))

    def handle_data(self, data: str) -> None:
        self.mark("other" if self.is_in_script else "text")

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.mark("start", tag)
        self.is_in_script = tag in ("script", "style")

    def handle_startendtag(self, tag: str, attrs: object) -> None:
        self.mark("empty", tag)

    def handle_endtag(self, tag: str) -> None:
        self.mark("end", tag)
        self.is_in_script = False

    def handle_comment(self, data: str) -> None:
        self.mark("other")

    def handle_decl(self, decl: str) -> None:
        self.mark("other")

    def handle_pi(self, data: str) -> None:
        self.mark("other")

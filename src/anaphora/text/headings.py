"""The lines of a source that may head a chapter, a part, an act or a scene."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

import regex

from anaphora.core.document import Notation
from anaphora.text.extract import line_starts, with_plain_spaces
from anaphora.text.html import read_html
from anaphora.text.notation import FRONT_MATTER
from anaphora.text.numerals import IN_WORDS, NUMERAL, ROMAN, value_of
from anaphora.text.patterns import Pattern

LONGEST_HEADING = 250  # characters
LONGEST_TITLE = 80  # where no word such as *Chapter* vouches for it

Kind = Literal[
    "chapter", "scene", "act", "letter", "part", "volume", "prologue", "epilogue",
    "roman", "arabic", "spelt", "other"
]  # fmt: skip

_KINDS: dict[str, Kind] = {
    **dict.fromkeys(("chapter", "chap", "stave", "canto", "episode"), "chapter"),
    **dict.fromkeys(("part", "book", "phase", "period", "narrative", "epoch"), "part"),
    **dict.fromkeys(("volume", "vol"), "volume"),
    "scene": "scene",
    "act": "act",
    "letter": "letter",
}
_WORD = rf"(?=\p{{Lu}})(?P<word>(?i:{'|'.join(_KINDS)}))\b"
_TITLE = r"""(?:[.:]?|(?:[ ]?[.:,—–-]++[ ]?|[ ])(?P<title>[^\p{Ll}\s.:,—–-].*))"""
_NAMED = Pattern(
    rf"""{_WORD}\.?[ ](?i:the[ ])?(?P<number>{NUMERAL}|(?i:last))(?!\.\d){_TITLE}
    | (?i:the[ ])?(?P<number>{IN_WORDS})[ ]{_WORD}{_TITLE}""",
    regex.VERBOSE,
)
_NUMBERED = Pattern(
    rf"""[\[(—–§-]*+[ ]?(?:(?P<roman>{ROMAN})|(?P<arabic>\d{{1,3}})|(?=\p{{Lu}})(?P<spelt>{IN_WORDS}))
    (?:[ ]?[\])—–.-]*+|(?<!\p{{Ll}})(?:[.:)][ ]|[ ]?[—–-]++[ ]?|[ ])(?P<title>["“‘']?\p{{Lu}}.*))""",
    regex.VERBOSE,
)
_OUTER = Pattern(rf"(?=\p{{Lu}})(?i:(?:the )?(?:(?P<prologue>prologue|prelude)|epilogue|finale)){_TITLE}")
_SLUG = Pattern(r"(?:\d{1,3}[A-Z]?\.? )?(?:INT|EXT|I/E)[./ ]\P{Ll}++")  # of a screenplay's scene
_SHORT_LINE = Pattern(rf"(?m)^[ \t\f\ufeff]*+(?P<line>\S[^\n]{{0,{LONGEST_HEADING}}}+)$")
_ENDS_SENTENCE = Pattern(r"""(?:[.!?*]["”’')\]_]*+|["”’—\]]|--)$""")
_ELEMENT = Pattern(r"(?is)<h(?P<level>[1-6])\b[^<>]*+>.{0,2000}?</h(?P=level)\s*>|<p\b[^<>]*+>.{0,300}?</p>")


class Heading(NamedTuple):
    """`level` is that of its markup, or else 0. `follows_stop` is false where it interrupts a sentence."""

    start: int
    end: int
    text: str
    kind: Kind
    number: int | None = None
    level: int = 0
    follows_stop: bool = True


def find_headings(source: str, notation: Notation) -> list[Heading]:
    """In the order of the text. Whether they make a series is for the caller to judge."""
    text = with_plain_spaces(source)
    if notation == "html":
        return list(_in_html(text))
    headings = {heading.start: heading for heading in _typed(text)}
    if notation == "markdown":
        headings |= {heading.start: heading for heading in _in_markdown(text)}
    return sorted(headings.values())


def _typed(text: str) -> Iterator[Heading]:
    """A bare number must be a paragraph's first line, unless the text has no blank lines."""
    lines = list(_SHORT_LINE.finditer(text))
    has_blank_lines = bool(regex.search(r"\S\s*?\n[ \t]*+\n\s*+\S", text))
    previous_end = -1
    for index, line in enumerate(lines):
        heading = _heading(line.start("line"), line.start("line") + len(line["line"].rstrip()), line["line"])
        if heading.kind == "other" or heading.start < previous_end:
            continue
        before = text[max(0, line.start() - LONGEST_HEADING) : line.start()]
        last_line = before.rstrip().rpartition("\n")[2]
        gap = before[len(before.rstrip()) :]
        opens_paragraph = not last_line or gap.count("\n") > 1
        follows_heading = previous_end >= line.start() - len(gap)
        follows_stop = follows_heading or last_line.title() == last_line or last_line.isupper()
        follows_stop |= bool(_ENDS_SENTENCE.search(last_line))
        is_bare = heading.kind in ("roman", "arabic", "spelt")
        if not opens_paragraph and (not follows_stop or (is_bare and has_blank_lines)):
            continue
        following = lines[index + 1] if index + 1 < len(lines) else None
        if following and _is_subtitle(text, heading, following):
            words = f"{heading.text.rstrip('.:')}. {_plain(following['line'])}"
            heading = heading._replace(end=following.end(), text=words)
        previous_end = heading.end
        yield heading._replace(follows_stop=follows_stop)


def _is_subtitle(text: str, heading: Heading, line: regex.Match[str]) -> bool:
    """A title on a line of its own, under a heading that is only a number."""
    if heading.kind in ("scene", "act") or len(heading.text.split()) > 2:
        return False
    if line.start() - heading.end > LONGEST_TITLE or text[heading.end : line.start()].strip():
        return False
    words = _plain(line["line"])
    ends_paragraph = not text[line.end() + 1 : line.end() + 20].partition("\n")[0].strip()
    is_speech = words.startswith(('"', "“", "—")) and not words.isupper()
    is_heading = _heading(0, 0, words).kind not in ("other", "prologue", "epilogue") and not words.startswith(
        "I "
    )
    return ends_paragraph and _is_title(words) and not is_speech and not is_heading


def _is_title(line: str) -> bool:
    """In capitals, or with no more than short words in small letters."""
    has_small_words = regex.search(r"(?<![\w'’-])\p{Ll}{5}", line)
    is_sentence = line.endswith((",", ";", ":")) or (line.endswith(".") and not line.istitle())
    is_short = 0 < len(line.strip()) <= LONGEST_TITLE and any(map(str.isalpha, line))
    return is_short and (line.isupper() or not (has_small_words or is_sentence))


def _in_markdown(text: str) -> Iterator[Heading]:
    from markdown_it import MarkdownIt

    if front_matter := FRONT_MATTER.match(text):
        text = regex.sub(r"[^\n]", " ", front_matter[0]) + text[front_matter.end() :]
    starts = [*line_starts(text), len(text)]
    tokens = MarkdownIt("commonmark").disable("inline").parse(text.replace("\ufeff", " "))
    for opening, content in pairwise(tokens):
        if opening.type == "heading_open" and opening.map:
            first, last = opening.map
            yield _heading(starts[first], starts[last], content.content, int(opening.tag[1]))


def _in_html(text: str) -> Iterator[Heading]:
    for element in _ELEMENT.finditer(text):
        words, level = read_html(element[0]).text, int(element["level"] or 0)
        heading = _heading(element.start(), element.end(), words, level)
        if heading.text and (heading.level or heading.kind != "other"):
            yield heading


def _heading(start: int, end: int, written: str, level: int = 0) -> Heading:
    text = _plain(written)
    kind: Kind = "other"
    number = None
    if named := _NAMED.fullmatch(text):
        kind = _KINDS.get(named["word"].casefold(), "other")
        number = None if named["number"].casefold() == "last" else value_of(named["number"])
    elif _SLUG.fullmatch(text):
        kind = "scene"
    elif (bare := _NUMBERED.fullmatch(text)) and (level or not bare["title"] or _is_title(bare["title"])):
        kind = "roman" if bare["roman"] else "arabic" if bare["arabic"] else "spelt"
        number = value_of(bare[kind])
    elif outer := _OUTER.fullmatch(text):
        kind = "prologue" if outer["prologue"] else "epilogue"
    return Heading(start, end, text, kind, number, level)


def _plain(line: str) -> str:
    return " ".join(line.split()).strip("_*=# ")

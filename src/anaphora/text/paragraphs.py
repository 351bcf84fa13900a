"""Where paragraphs start: after blank lines, and at single line breaks that end a sentence."""

from collections.abc import Iterator

import regex

from anaphora.text.patterns import Pattern

WRAPPED = 45  # characters; where every line is longer, the breaks are taken for wrapping
HEADING_WIDTH = 0.7  # of the lines around it, at most

_LINE = r"(?<![^\n\r])"
ITEM = rf"{_LINE}[ \t]{{0,16}}(?:>[ \t]?){{0,8}}(?:[-*+•]|\d{{1,3}}[.)])[ \t]+(?:\[[ xX]\][ \t]+)?(?=\S)"
RULE = rf"{_LINE}[ \t]{{0,3}}[-=*_~|:](?![ ]++(?![^\n\r])|.[ ](?![^\n\r]))[-=*_~|: \t]{{2,}}+(?![^\n\r])"
_HEADING = rf"{_LINE}[ ]{{0,3}}\#{{1,6}}[ \t]+"
_BLANK_LINE = Pattern(r"(?>\r\n|[\n\r\x85\u2028])[^\S\n\r\x85\u2028]*+[\n\r\x85\u2028]|[\f\u2029]")
_LONE_RETURN = Pattern(r"\r(?!\n)")
_WHOLE_LINE = Pattern(rf"(?:{_HEADING}|{RULE}|{_LINE}\|)[^\n\r]*+|(?P<item>{ITEM})")
_UNPUNCTUATED = Pattern(r"(?<=\A|\n\r?\n)(?:(?:[^.\n\r]|\.(?=[^\s\"”’')]))++(?:\r?\n|\Z)){2,}+(?![^\n\r])")
_SHORT_LINE = Pattern(
    r"""^[ \t]{0,40}+(?P<number>(?:\d{1,2}(?:\.\d{1,2}){0,3}|[IVX]{1,5}\.|[A-Z](?:\.\d{0,2})++)\.?[ \t]++)?
    (?P<title>\p{Lu}[^\n.,;!?"“”]{1,70}+)(?<=[\p{L}\d)][ \t\r]*)\n
    (?=(?P<next>[ \t]*+["“‘(]?[\p{Lu}\d][^\n]{0,200}))""",
    regex.VERBOSE | regex.MULTILINE,
)
_ENDED = Pattern(r"""(?:^|[.!?:]["”’')\]]?)\s*$""")
_SMALL = frozenset(
    ("a", "an", "and", "as", "at", "by", "for", "from", "in", "of", "on", "or", "the", "to", "with")
)


def paragraph_starts(text: str) -> Iterator[int]:
    """Offsets at or before the first word of each paragraph, list item, table row and line of a chat."""
    yield from (match.start() for match in _BLANK_LINE.finditer(text))
    text = _LONE_RETURN.sub("\n", text)
    if "\n" not in text:
        return
    for match in _WHOLE_LINE.finditer(text):
        yield match.start()
        if not match["item"]:
            yield match.end()
    for match in _UNPUNCTUATED.finditer(text):
        lines = match[0].splitlines()
        is_wrapped = min(map(len, lines[:-1]), default=0) > WRAPPED
        is_closed = lines[-1].rstrip("\"”’') ").endswith(("!", "?", ":", ",")) and not match[0].islower()
        if not (is_wrapped or is_closed):
            yield from (match.start() + line.start() for line in regex.finditer("\n", match[0]))


def heading_edges(text: str) -> Iterator[int]:
    """Both ends of each heading that touches a paragraph, as in text from a PDF.

    It is a short line, numbered or in title case, between the end of one sentence and the start of the next.
    """
    text = _LONE_RETURN.sub("\n", text)
    if "\n" not in text:
        return
    after_heading = 0
    for match in _SHORT_LINE.finditer(text):
        start, end = match.span()
        previous = text[max(0, start - 200) : max(0, start - 1)].rpartition("\n")[2]
        words = match["title"].split()
        is_title = all(word in _SMALL or not word[0].islower() for word in words)
        is_brief = len(words) <= 3 and words[-1].islower()  # Early life
        width = max(len(previous), len(match["next"]))
        is_short = end - start <= HEADING_WIDTH * width
        if words[-1] in _SMALL or not (start == after_heading or _ENDED.search(previous[-8:])):
            continue
        if match["number"]:
            is_heading = is_short or is_title
        else:
            is_heading = is_short and width > WRAPPED and (is_title or is_brief)
        if is_heading:
            after_heading = end
            yield from (start, end)

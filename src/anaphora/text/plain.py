"""The prose of plain text. People type bullets, rules and `_emphasis_` there too, and quote code."""

import regex

from anaphora.core.document import Prose, Span
from anaphora.text.extract import with_changes, with_line_feeds
from anaphora.text.paragraphs import ITEM, RULE
from anaphora.text.patterns import Pattern

ADDRESS = Pattern(r"""(?:https?://|www\.)[^\s<>"“”]{0,2000}[\p{L}\p{N}/]""")
CODE = Pattern(  # each stands as one word, in any notation
    rf"""(?<!`)(?P<ticks>``?)[^`\s](?:[^`\n\r]{{0,300}}[^`\s])?(?P=ticks)(?!`)
    | \b[^\W_]++(?:_++[^\W_]++)++\b | {ADDRESS.pattern}""",
    regex.VERBOSE,
)
_SENTENCE = r"""[^\n"'\#/]{0,200}?(?:\b[A-Za-z]++,?[ ]){5}"""  # five words in a row, in no string or comment
_CODE_SIGN = r"\b[A-Za-z_]\w{0,60}+\((?!s\))[^\n]{0,200}\)|[ ]=[ ]|[{}]|\$[ ](?!\d)"
_CODE_LINE = rf"(?!{_SENTENCE})[^\n]{{0,200}}?(?:{_CODE_SIGN})"
_NOISES = (
    "inaudible|unintelligible|crosstalk|laughs?|laughter|silence|noise|unk|vocalsound|disfmarker|gap|pause"
)
_LAYOUT = Pattern(
    rf"""
      (?P<words>(?<=\S)(?:[ ][A-Za-z]++[,;]?+(?=\s))++)                       # passed over quickly
    | (?P<code>{CODE.pattern})
    | (?P<indented>
        (?<=\A|\n[ ]?\n)(?=[ \t]{{1,16}}+{_CODE_LINE})(?:(?:[ ]{{4}}|\t)[^\n]*+(?:\n|\Z))++(?![ ]?[^ \n])
      )
    | (?P<block>{RULE} | {ITEM})
    | (?<![^\n])[ ]{{0,3}}(?:>[ \t]?)++                                       # a quoted message
    | (?P<noise>[<{{](?:{_NOISES})[>}}])                                      # a transcriber's note
    | (?<=\s)\*\d{{2,4}}(?=\s)                                                # a law report's page
    | (?<![\w*])[*_]{{1,3}}(?=[^\s*_]) | (?<=[^\s*_])[*_]{{1,3}}(?![\w*])     # emphasis
    """,
    regex.VERBOSE,
)
_SIGNS = Pattern(r"[<>{*_•]|(?<![^\n])[ \t+\d=~|:-]")


def read_plain(source: str, *, is_guess: bool = False) -> Prose:
    """An indented block that looks like code is left out, unless the caller has said that all is text."""
    text = with_line_feeds(source)
    changes: list[tuple[Span, str]] = []
    for match in _LAYOUT.finditer(text) if _SIGNS.search(text) else ():
        if match.lastgroup == "block" or (match.lastgroup == "indented" and is_guess):
            changes.append((match.span(), "\n\n"))
        elif match.lastgroup == "noise":
            changes.append((match.span(), " "))
        elif match.lastgroup is None:
            changes.append((match.span(), ""))
    return with_changes(Prose.verbatim(source), changes)


def looks_like_code(block: str) -> bool:
    """Whether an indented block is code, and not a quotation or a verse."""
    return any(regex.match(_CODE_LINE, line) for line in block.split("\n", 3)[:3])

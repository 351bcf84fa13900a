"""The pieces of markup that a cut would break: a tag, a link, a block of code, a table, a cue."""

from anaphora.core.document import Document, Span
from anaphora.text.extract import with_line_feeds
from anaphora.text.notation import FRONT_MATTER, TIMING
from anaphora.text.patterns import Pattern

# These match in a text whose words are masked, so all that they see was markup to the parser.
_HTML = [
    Pattern(r"(?s)<!--.*?(?:-->|\Z)"),
    Pattern(r"""<[!/?]?[A-Za-z](?:[^<>"']|"[^"<]*+"|'[^'<]*+')*+>"""),
    Pattern(r"(?is)<(pre|script|style|svg|table|textarea)\b.*?(?:</\1\s*+>|\Z)"),
    Pattern(r"(?is)<tr\b.*?(?:</tr\s*+>|(?=<tr\b)|\Z)"),
    Pattern(r"(?is)<(a|b|cite|code|del|em|font|i|ins|mark|q|s|small|span|strong|u)[\s>].{0,1000}?</\1\s*+>"),
]
_MARKDOWN = [
    FRONT_MATTER,
    Pattern(r"(?m)^[ \t>]*+(`{3,}+|~{3,}+)[^`\n]*+\n(?s:.*?)(?:^[ \t>]*+\1|\Z)"),  # a fence
    Pattern(r"(?m)(?:^(?=[^\n]*\|).*+\n?){2,}+"),  # a table
    Pattern(r"(?m)^(?=[^\n]*\|).*+"),  # one of its rows
    Pattern(r"(?m)(?<=\n[ ]?\n)(?:^(?:[ ]{4}|\t)[^\n\0]*+(?:\n++|\Z))++"),  # indented code
    Pattern(r"(?m)^.++\n[ ]{0,3}[=-]{2,}+[ ]*+$"),  # an underlined heading
    Pattern(r"!?\[(?:[^\[\]]|\[[^\[\]]*+\])*+\](?:\((?:[^()]|\([^()]*+\))*+\)|\[[^\[\]]*+\]|:.*+)?"),
    Pattern(r"(?<!\\)(\*{1,3}+|_{1,3}+|~~)(?=\S)(?s:.{0,1000}?)(?<=\S)\1"),  # emphasis
]
_CUE = Pattern(rf"(?m)(?:^.++\n)?^{TIMING}(?:\n[ \t]*+\S.*+)*+")
_PATTERNS = {"plain": [], "html": _HTML, "markdown": _MARKDOWN + _HTML, "subtitles": [_CUE]}


def constructs_of(document: Document) -> list[Span]:
    """Their spans, which may overlap."""
    if document.prose is None:
        return []
    spans = list(document.prose.code)
    if patterns := _PATTERNS[document.prose.notation]:
        markup = with_line_feeds(_masked(document))
        spans += [match.span() for pattern in patterns for match in pattern.finditer(markup)]
    return spans


def _masked(document: Document) -> str:
    """The text with null characters in place of its words. A word with markup inside it stays."""
    pieces: list[str] = []
    done = 0
    for token in document.tokens:
        if token.start >= done and token.end - token.start == len(token.text):
            pieces += document.text[done : token.start], "\0" * len(token.text)
            done = token.end
    return "".join([*pieces, document.text[done:]])

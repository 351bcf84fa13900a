"""Tell a text's notation from the text, where no file name or caller tells it."""

from collections.abc import Sequence

import regex

from anaphora.core.document import Notation, Span
from anaphora.text.extract import with_plain_spaces
from anaphora.text.html import BLOCKS
from anaphora.text.patterns import Pattern
from anaphora.text.spans import blanked

FRONT_MATTER = Pattern(
    r"""\A\ufeff?(?:
      ---[ ]*+\n(?:\#.*\n)*+[\w"'-]++[ ]?:(?s:.{0,20000}?)\n(?:---|\.\.\.)        # YAML
    | \+\+\+[ ]*+\n(?s:.{0,20000}?)\n\+\+\+                                       # TOML
    )[ ]*+(?:\n|\Z)""",
    regex.VERBOSE,
)
TAG = Pattern(
    r"""</?(?P<name>[A-Za-z][A-Za-z0-9:-]{0,40}+)
    (?P<attributes>(?:\s++[A-Za-z_:@][\w:.-]*+(?:\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s"'=<>`]++))?+)*+)
    \s*+/?>""",
    regex.VERBOSE,
)
_CLOCK = r"(?:\d{1,3}:)?\d{1,2}:\d{1,2}[.,]\d{1,3}|\d{1,3}:\d\d:\d\d"
TIMING = rf"[ \t]*+(?:{_CLOCK})[ \t]*+-->[ \t]*+(?:{_CLOCK})[^\n]*+"  # of a cue

_SUBTITLES = Pattern(rf"\ufeff?\s*+(?:WEBVTT(?!\S)|(?:\d++[ \t]*+\n)?{TIMING})")
_PAGE = Pattern(r"(?i)\ufeff?\s*+(?:<!--(?s:.*?)-->\s*+)*+<(?:!doctype|\?xml|html|head|body)[\s>]")
_FIRST_TAG = Pattern(rf"\ufeff?\s*+(?:<!--(?s:.*?)-->\s*+)*+{TAG.pattern}", regex.VERBOSE)
_LAST_TAG = Pattern(r"(?r)>\s*+\Z")
_CODE_ELEMENT = Pattern(r"(?is)<(pre|script|style|code)\b.*?(?:</\1>|\Z)")
_MARKDOWN = Pattern(
    r"""^[ \t>]{0,16}```[^`\n]*+$                                 # a fence
    | (?<=\A|\n[ ]?\n|:[ ]?\n)~~~++[^~\n]*+\n[ \t]*+\S | ^~~~++[ ]?\w
    | ^\ufeff?[ ]{0,3}\#{1,6}[ \t]++\S                            # a heading
    | ^[ ]{0,3}\[[^\[\]\n]{1,200}\]:[ ]++\S++(?:[ ]++["'(].*|[ ]*+)$   # a link's definition
    | ^[ |:-]{0,400}?-[ :]*+\|[ |:-]*+$                           # the rule under a table's head
    """,
    regex.VERBOSE | regex.MULTILINE,
)
# Each of these comes with a string that all its matches hold. A text without it never compiles the pattern.
_INLINE_MARKDOWN = [
    ("]", Pattern(r"\](?<=\[[^\[\]]{0,300}\])(?:\([^\s()]|\[[A-Za-z][^\[\]\n]{0,100}\])")),
    ("**", Pattern(r"\*\*(?<![\w*]\*\*)[^\s*][^*]{0,300}(?<=\S)\*\*")),
    ("\\", Pattern(r"\\[*_]")),
    ("[^", Pattern(r"\[\^\w{1,20}\]")),
]
_INLINE_HTML = [
    ("<", Pattern(r"<(?:/[A-Za-z][\w:-]{0,40}>|(?i:br|p|hr|li)[ ]?/?>|!--|[A-Za-z][\w:-]{0,40}[ ]?/>)")),
    ("<", Pattern(r"""<[A-Za-z][\w:-]{0,40}+(?:\s++[\w:-]++){1,8}=["'\w/#{]""")),
    ("&", Pattern(r"&(?:#\d{2,7}|#[xX][0-9a-fA-F]{2,6}|[A-Za-z]{2,8}\d{0,2});")),
]
_FENCES = ("---", "+++", "\ufeff")  # what front matter can start with
_BLOCK_SIGNS = ("```", "~~~", "# ", "#\t", "]:", "|")


def notation_of(source: str, unread: Sequence[Span]) -> Notation:
    """A guess, in which the spans that are not read count only if they open a page."""
    is_page = "<" in source and _PAGE.match(source)
    return guess_notation(with_plain_spaces(source if is_page else blanked(source, unread)))


def guess_notation(text: str) -> Notation:
    """The text's lines end in `\\n`. Text with a few tags is taken for Markdown, which may hold HTML."""
    if ("-->" in text or "WEBVTT" in text) and _SUBTITLES.match(text):
        return "subtitles"
    if "<" in text and _is_html(text):
        return "html"
    if _has_markdown(text) or _has_any(text, _INLINE_HTML):
        return "markdown"
    return "plain"


def _is_html(text: str) -> bool:
    if _PAGE.match(text):
        return True
    first = _FIRST_TAG.match(text)
    starts_a_block = first is not None and first["name"].lower() in BLOCKS
    return starts_a_block and bool(_LAST_TAG.match(text)) and not _has_markdown(_CODE_ELEMENT.sub("", text))


def _has_markdown(text: str) -> bool:
    if text.startswith(_FENCES) and FRONT_MATTER.match(text):
        return True
    if _has_any(text, _INLINE_MARKDOWN):
        return True
    return any(sign in text for sign in _BLOCK_SIGNS) and bool(_MARKDOWN.search(text))


def _has_any(text: str, signs: Sequence[tuple[str, Pattern]]) -> bool:
    return any(sign in text and pattern.search(text) for sign, pattern in signs)

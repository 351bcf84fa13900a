"""The prose of Markdown: CommonMark with tables, as markdown-it-py parses it.

The parser tells the lines of each block. It tells no places within a block, so its inline rules are wrapped
to note them. Where the notation was only guessed, a sign that plain text also uses hides nothing.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Literal, NamedTuple

import regex
from markdown_it import MarkdownIt, rules_block, rules_inline
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from anaphora.core.document import Prose, Span
from anaphora.core.errors import AnaphoraError
from anaphora.text.extract import REFERENCE, Extract, line_starts, with_line_feeds
from anaphora.text.html import HtmlReader
from anaphora.text.notation import FRONT_MATTER, TAG
from anaphora.text.patterns import Pattern
from anaphora.text.plain import ADDRESS, looks_like_code

DEEPEST = 100  # levels of blocks within blocks; a list and its item count as two

_INLINE_SIGN = Pattern(r"[\\`*_~\[<&{$]|\A!!!")
_LINE_END = Pattern(r"[ \t]*+\n[ \t]*+|(?<![ \t])[ \t]++(*SKIP)(*FAIL)")
_EXTENSION = Pattern(  # what the common dialects add to CommonMark, and which holds no prose
    r"""\{\{[^{}]{0,300}\}\} | \{%[^{}]{0,1000}%\} | \{[:\#][^{}\n]{1,200}\}   # templates and attributes
    | \[\^[^\[\]\s]{1,50}\]:?                                                  # a footnote's mark
    | (?<![^\n])\[(?:[ xX]|![A-Za-z]{3,12})\](?!\S)                            # a task's box, an alert
    | \A!!![ ][\w-]++                                                         # the kind of an admonition
    | \$\$[^$]{1,2000}\$\$ | \\(?=[ ]*+\n)                                     # mathematics, a hard break
    """,
    regex.VERBOSE,
)
_WIKI_LINK = Pattern(r"\[\[[^\[\]\n]{1,300}\]\](?![(\[])")
_UNDEFINED_LINK = Pattern(r"\[(?P<text>[^\[\]]{1,300})\]\[[^\[\]\d][^\[\]]{0,100}\]")
_TYPED_QUOTATION = Pattern(r"`++[^`\s][^`]{0,2000}?(?:[,.!?]'|\s`)")  # `Oh dear,' said Alice
_RAW_BLOCK = Pattern(r"(?i)<(?P<name>script|pre|style|textarea)(?=[\s>])|<!--|<[?!]")
_NO_SYNTAX = Pattern(r"[^&`\[\]\\]*+")
_CLOSERS = {"<!--": "-->", "<?": "?>", "<!": ">"}
_TAG_AS_A_WORD = Pattern(r"(?<=\w[ \n])<\w++>(?=[ ,.;:\n])")  # in a <style> tag

Kind = Literal["hidden", "escape", "reference", "code", "html", "label", "delimiter"]
InlineRule = Callable[[StateInline, bool], bool]


class _Mark(NamedTuple):
    """A stretch of a block that is not prose as it stands. A link's `label` is read, but never edited."""

    span: Span
    kind: Kind
    token: Token | None = None  # of a delimiter, which the parser empties if it finds it a partner


@dataclass
class _Notes:
    """What the rules know and note. It travels in the parser's environment."""

    is_guess: bool
    lowered: str  # the source
    marks: list[_Mark] = field(default_factory=list)
    last_places: dict[str, int] = field(default_factory=dict)

    def last_place(self, closer: str) -> int:
        if closer not in self.last_places:
            self.last_places[closer] = self.lowered.rfind(closer)
        return self.last_places[closer]


def read_markdown(source: str, *, is_guess: bool = False) -> Prose:
    return _Reader(source, is_guess).read()


class _Reader:
    def __init__(self, source: str, is_guess: bool) -> None:
        text = with_line_feeds(source).replace("\0", "\ufffd")
        front = FRONT_MATTER.match(text)
        self.start = front.end() if front else len(text) - len(text.removeprefix("\ufeff"))
        self.text = text
        self.lines = [self.start + start for start in line_starts(text[self.start :])] + [len(text) + 1]
        self.notes = _Notes(is_guess, text[self.start :].replace("İ", "I").lower())  # İ would grow
        self.environment = {"notes": self.notes}
        self.extract = Extract(Prose.verbatim(source, "markdown"))
        self.html = HtmlReader(self.extract)
        self.cell_end = 0

    def read(self) -> Prose:
        tokens: list[Token] = []
        _parser().block.parse(self.text[self.start :], _parser(), self.environment, tokens)
        for i, token in enumerate(tokens):
            if token.map is None:
                continue
            line = token.map[0]
            if (
                token.type == "list_item_open" and token.level >= DEEPEST - 1
            ):  # the parser would drop the rest
                number = self.text.count("\n", 0, self.lines[line]) + 1
                raise AnaphoraError(f"line {number}: Markdown may nest lists {DEEPEST // 2 - 1} deep at most")
            if token.type == "inline" and tokens[i - 1].tag in ("th", "td"):
                self._read_inline(*self._cell(token.content, line))
            elif token.type == "inline" or self._is_indented_prose(tokens, i):
                self._read_inline(*self._block(token.content, line))
            elif token.type == "html_block":
                block, offset = self._block(token.content, line)
                self.extract.html.append((offset, offset + len(block)))
                self.html.read(block, offset)
            self.extract.end_paragraph()
        return self.extract.prose()

    def _is_indented_prose(self, tokens: list[Token], i: int) -> bool:
        """MkDocs indents the text of an admonition, and plain text a quotation."""
        if tokens[i].type != "code_block" or looks_like_code(tokens[i].content):
            return False
        return self.notes.is_guess or (i > 1 and tokens[i - 2].content.startswith("!!! "))

    def _block(self, content: str, line: int) -> tuple[str, int]:
        """A block as it stands in the source, with spaces for the marks of its containers, and its offset."""
        pieces: list[str] = []
        offset = end = self.lines[line]
        for piece in filter(None, map(str.strip, content.split("\n"))):
            start = self.text.rfind(piece, self.lines[line], self.lines[line + 1])
            while start < 0:  # blank lines
                line += 1
                start = self.text.rfind(piece, self.lines[line], self.lines[line + 1])
            if pieces:
                pieces.append(regex.sub(r"[^\n]", " ", self.text[end:start]))
            else:
                offset = start
            pieces.append(piece)
            end, line = start + len(piece), line + 1
        return "".join(pieces), offset

    def _cell(self, content: str, line: int) -> tuple[str, int]:
        """The next cell of a row, and its offset. The parser has taken the backslash from each `\\|`."""
        written = content.replace("|", "\\|")
        start = self.text.find(written, max(self.cell_end, self.lines[line]), self.lines[line + 1])
        if start < 0:
            return "", 0
        self.cell_end = start + len(written)
        return written, start

    def _read_inline(self, block: str, offset: int) -> None:
        extract, done = self.extract, 0
        for (start, end), kind, _ in self._marks(block):
            if start < done:
                continue
            self._keep(block, (done, start), offset)
            span = offset + start, offset + end
            if kind == "label":
                extract.fix(*span)
                done = start
                continue
            if kind == "escape":
                extract.put(block[end - 1], span)
            elif kind == "reference":
                extract.decode(span)
            elif kind == "code":
                extract.put_code(" ".join(block[start:end].split()), span)
            elif kind == "html":
                limit = offset + len(block) if _TAG_AS_A_WORD.match(block, start) else None
                self.html.read(block[start:end], span[0], limit)
            done = end
        self._keep(block, (done, len(block)), offset)

    def _marks(self, block: str) -> Iterator[_Mark]:
        if not _INLINE_SIGN.search(block):
            return
        self.notes.marks = []
        _parser().inline.parse(block, _parser(), self.environment, [])
        for mark in sorted(self.notes.marks, key=lambda mark: mark.span[0]):
            if mark.token is None or not mark.token.content:
                yield mark

    def _keep(self, block: str, span: Span, offset: int) -> None:
        start, end = span
        for line_end in _LINE_END.finditer(block, start, end):
            self.extract.keep(offset + start, offset + line_end.start())
            self.extract.put("\n", (offset + line_end.start(), offset + line_end.end()))
            start = line_end.end()
        self.extract.keep(offset + start, offset + end)


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": DEEPEST}).enable(["table", "strikethrough"])
    parser.validateLink = lambda url: True  # type: ignore[method-assign]  # nothing is rendered
    interrupts = ["paragraph", "reference", "blockquote"]
    parser.block.ruler.at("html_block", _html_block, {"alt": interrupts})
    parser.block.ruler.at("fence", _fence, {"alt": [*interrupts, "list"]})
    parser.inline.ruler2.disable("fragments_join")  # it would fill the emptied delimiters again
    parser.inline.ruler.before("newline", "extension", _matching(_EXTENSION, "hidden"))
    parser.inline.ruler.before("newline", "wiki_link", _matching(_WIKI_LINK, "label"))
    parser.inline.ruler.before("newline", "address", _address)
    rules: dict[str, InlineRule] = {
        "escape": _matching(Pattern(r"\\[!-/:-@\[-`{-~]"), "escape"),
        "entity": _matching(Pattern(rf"{REFERENCE.pattern}(?<=;)"), "reference"),
        "html_inline": _inline_html,
        "backticks": _code,
        "strikethrough": _delimiters(rules_inline.strikethrough.tokenize),
        "emphasis": _delimiters(rules_inline.emphasis.tokenize),
        "link": _link,
        "image": _image,
        "autolink": _autolink,
    }
    for name, rule in rules.items():
        parser.inline.ruler.at(name, rule)
    return parser


def _first_line(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]


def _html_block(state: StateBlock, line: int, last: int, silent: bool) -> bool:
    """A block that would run to its end tag is none without it: `<style> is a tag.`"""
    opener = _RAW_BLOCK.match(_first_line(state, line))
    if opener:
        closer = f"</{opener['name'].lower()}>" if opener["name"] else _CLOSERS[opener[0]]
        if state.env["notes"].last_place(closer) < state.bMarks[line]:
            return False
    return rules_block.html_block(state, line, last, silent)


def _fence(state: StateBlock, line: int, last: int, silent: bool) -> bool:
    """In plain text, a line of tildes underlines a title or parts two scenes."""
    if state.env["notes"].is_guess and set(_first_line(state, line).rstrip()) == {"~"}:
        is_set_off = line == 0 or state.isEmpty(line - 1) or state.src[state.eMarks[line - 1] - 1] == ":"
        if (
            not is_set_off
            or state.isEmpty(line + 1)
            or state.env["notes"].last_place("~~~") < state.eMarks[line]
        ):
            return False
    return rules_block.fence(state, line, last, silent)


def _note(state: StateInline, silent: bool, kind: Kind, start: int, end: int) -> None:
    """`silent` is the parser looking ahead."""
    if not silent:
        state.env["notes"].marks.append(_Mark((start, end), kind))
        state.push("text", "", 0)  # or the delimiters on both sides would count as one run


def _matching(pattern: Pattern, kind: Kind) -> InlineRule:
    def rule(state: StateInline, silent: bool) -> bool:
        match = pattern.match(state.src, state.pos, state.posMax)
        if match:
            _note(state, silent, kind, *match.span())
            state.pos = match.end()
        return bool(match)

    return rule


def _address(state: StateInline, silent: bool) -> bool:
    """Pass over a bare web address, in which `_` and `*` are no emphasis. The parser stops at its colon."""
    if silent or not state.src.startswith("://", state.pos) or state.linkLevel:
        return False
    scheme = state.src.rfind("http", max(0, state.pos - 5), state.pos)
    match = ADDRESS.match(state.src, scheme, state.posMax) if scheme >= 0 else None
    if match:
        state.pos = _NO_SYNTAX.match(state.src, state.pos, match.end()).end()
    return bool(match)


def _inline_html(state: StateInline, silent: bool) -> bool:
    start = state.pos
    if state.src[start] != "<":
        return False
    if state.src.startswith("<!--", start):
        if not rules_inline.html_inline(state, silent):
            return False
    elif tag := TAG.match(state.src, start, state.posMax):
        if state.env["notes"].is_guess and tag["attributes"] and "=" not in tag["attributes"]:
            return False  # if a <b and c> d
        state.pos = tag.end()
    else:
        return False
    _note(state, silent, "html", start, state.pos)
    return True


def _code(state: StateInline, silent: bool) -> bool:
    start, tokens = state.pos, len(state.tokens)
    if state.src[start] != "`" or (state.env["notes"].is_guess and _is_typed_quotation(state.src, start)):
        return False
    rules_inline.backtick(state, silent)
    if len(state.tokens) > tokens:
        _note(state, silent, "code", start, state.pos)
    return True


def _is_typed_quotation(block: str, start: int) -> bool:
    opening = _TYPED_QUOTATION.match(block, start)
    return opening is not None and "'" in opening[0] and not block.startswith("`", opening.end())


def _delimiters(rule: InlineRule) -> InlineRule:
    """The rule pushes a token for each delimiter, and together they are as long as what it has read."""

    def noting(state: StateInline, silent: bool) -> bool:
        start = state.pos
        if not rule(state, silent):
            return False
        end = state.pos
        for token in reversed(state.tokens):
            if end <= start:
                break
            state.env["notes"].marks.append(_Mark((end - len(token.content), end), "delimiter", token))
            end -= len(token.content)
        return True

    return noting


def _link(state: StateInline, silent: bool) -> bool:
    """A link's text is prose. In `[text]` and `[text][]` it is also the label."""
    start = state.pos
    if state.src[start] != "[":
        return False
    if rules_inline.link(state, silent):
        text_end = state.md.helpers.parseLinkLabel(state, start, False)
        _note(state, silent, "hidden", start, start + 1)
        if state.src[text_end : state.pos] in ("]", "][]"):
            _note(state, silent, "label", start + 1, text_end)
        _note(state, silent, "hidden", text_end, state.pos)
        return True
    if undefined := _UNDEFINED_LINK.match(state.src, start, state.posMax):  # defined in another chunk, maybe
        _note(state, silent, "hidden", start, start + 1)
        _note(state, silent, "hidden", undefined.end("text"), undefined.end())
    return False


def _image(state: StateInline, silent: bool) -> bool:
    """An image's description is an attribute. It is parsed apart, so the places noted in it are dropped."""
    start, marks = state.pos, state.env["notes"].marks
    count = len(marks)
    if not rules_inline.image(state, silent):
        return False
    del marks[count:]
    _note(state, silent, "hidden", start, state.pos)
    return True


def _autolink(state: StateInline, silent: bool) -> bool:
    start = state.pos
    if not rules_inline.autolink(state, silent):
        return False
    _note(state, silent, "code", start, state.pos)
    return True

"""Tell prose from the Markdown and HTML around it. The network reads only the prose."""

from collections.abc import Iterator

import regex

from anaphora.core.document import Token

WRAPPED = 45  # characters; where every line is longer, the breaks are taken for wrapping

_LINE = r"(?<![^\n\r])"
_REST = r"[^\n\r]*+"
_ITEM = rf"{_LINE}[ \t]{{0,16}}(?:>[ \t]?){{0,8}}(?:[-*+•]|\d{{1,3}}[.)])[ \t]+(?:\[[ xX]\][ \t]+)?(?=\S)"
_HEADING = rf"{_LINE}[ ]{{0,3}}\#{{1,6}}[ \t]+"
_RULE = rf"{_LINE}[ \t]{{0,3}}[-=*_~|:][-=*_~|: \t]{{2,}}+(?![^\n\r])"
_MARKUP = regex.compile(
    rf"""
      (?P<plain>(?<=\S)(?:[ ][A-Za-z]++[,;]?+(?=\s))++)                       # passed over quickly
    | (?P<code>                                                               # stands as one word
          (?<!`)(?P<ticks>``?)[^`\s](?:[^`\n\r]{{0,300}}[^`\s])?(?P=ticks)(?!`)
        | <code>[^<\n\r]{{1,300}}</code> | \b[^\W_]++(?:_++[^\W_]++)++\b
        | (?:https?://|www\.)[^\s<>"“”]{{0,2000}}[\p{{L}}\p{{N}}/]
      )
    | {_LINE}[ \t]{{0,16}}```[^`\n\r]*+(?![^\n\r])(?s:.*?)(?:{_LINE}[ \t]*+```++|\Z)
    | {_LINE}[ \t]{{0,16}}~~~[ ]?\w++(?![^\n\r])(?s:.*?)(?:{_LINE}[ \t]*+~~~++|\Z)
    | \A\ufeff?---\r?\n\w+:(?s:.{{0,4000}}?){_LINE}---                        # front matter
    | (?<=\A|\n\r?\n)(?=[ \t]{{1,16}}[^\n\r]{{0,200}}?(?:\w\([^\n\r]{{0,200}}\)|[ ]=[ ]|[{{}}]|\$[ ]))
      (?:(?:[ ]{{4}}|\t){_REST}(?:\r?\n|\Z))++(?![^\n\r])                     # indented, and like code
    | <(?P<element>pre|script|style)\b(?s:.*?)(?:</(?P=element)>|\Z) | <!--(?s:.*?)(?:-->|\Z)
    | </?[A-Za-z][A-Za-z0-9]{{0,15}}(?:[ \t][^<>\n\r]{{0,1000}}?=[^<>\n\r]{{0,1000}}|[ ]?/)?>
    | !?\[(?=[^\[\]\n\r]{{0,300}}\]\([^\s()]) | \]\([^\s()]{{1,2000}}(?:[ ]"[^"\n\r]{{0,200}}")?\)
    | \x1b\[[0-9;]{{0,30}}m                                                   # a terminal's colours
    | {_RULE} | {_ITEM} | {_HEADING} | {_LINE}[ ]{{0,3}}(?:>[ \t]?)++
    | (?<![\w*])[*_]{{1,3}}(?=[^\s*_]) | (?<=[^\s*_])[*_]{{1,3}}(?![\w*])     # emphasis
    """,
    regex.VERBOSE,
)
_LONE_RETURN = regex.compile(r"\r(?!\n)")
_SIGNS = regex.compile(r"[`~<*_\[>#|•{=$]|(?<![^\n\r])(?:[ \t]|[-+\d])")
_OWN_LINE = regex.compile(
    rf"(?:{_HEADING}|{_RULE}|{_LINE}\|){_REST}|(?P<item>{_ITEM})|</(?:p|li|h\d|td|div)>"
)
_UNPUNCTUATED = regex.compile(
    r"(?<=\A|\n\r?\n)(?:(?:[^.\n\r]|\.(?=[^\s\"”’')]))++(?:\r?\n|\Z)){2,}+(?![^\n\r])"
)


def prose(text: str) -> tuple[str, list[Token]]:
    """The text with spaces in place of markup and code, and a token for each piece of inline code."""
    pieces: list[str] = []
    code, at = [], 0
    for match in _MARKUP.finditer(_LONE_RETURN.sub("\n", text)) if _SIGNS.search(text) else ():
        if match.lastgroup == "plain":
            continue
        start, end = match.span()
        pieces += text[at:start], " " * (end - start)
        code += [Token(start, end, match[0])] if match["code"] else []
        at = end
    return "".join([*pieces, text[at:]]), code


def block_starts(text: str) -> Iterator[int]:
    """Where a single line break ends a sentence: at headings, list items, table rows and lines of a chat."""
    text = _LONE_RETURN.sub("\n", text)
    if "\n" not in text and "<" not in text:
        return
    for match in _OWN_LINE.finditer(text):
        yield from [match.start()] if match["item"] else match.span()
    for match in _UNPUNCTUATED.finditer(text):
        lines = match[0].splitlines()
        is_wrapped = min(map(len, lines[:-1]), default=0) > WRAPPED
        is_closed = lines[-1].rstrip("\"”’') ").endswith(("!", "?", ":", ",")) and not match[0].islower()
        if not (is_wrapped or is_closed):
            yield from (match.start() + line.start() for line in regex.finditer("\n", match[0]))

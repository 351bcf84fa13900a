"""Part what an actor says from the stage directions and headings around it.

The patterns take text whose line ends and spaces are plain.
"""

from collections.abc import Iterator

import regex

from anaphora.core.document import Span
from anaphora.text.patterns import Pattern

_ORDINAL = "(?i:first|second|third|fourth|fifth|last)"
_NUMBER = rf"(?:[IVX]{{1,5}}|\d{{1,2}}|(?i:one|two|three|four|five|(?:the[ ])?{_ORDINAL}))\b"
# ACT II    THE FIRST ACT    Scene 3. A heath.    INT. KITCHEN - NIGHT
HEADING = Pattern(
    rf"""^[ \t\ufeff]*+(?:
      (?:ACT|Act|SCENE|Scene)[ ]{_NUMBER}(?=[ ]*+(?:$|[.:,(\[—–-])) | SCENE(?=[.:,—-])
    | (?:(?:END[ ]OF[ ])?THE[ ])?{_ORDINAL}[ ](?:ACT|SCENE)\b | (?:CURTAIN|Curtain)\.?[ ]*+$
    | (?:\d{{1,3}}[A-Z]?\.?[ \t]++)?(?:INT|EXT|I/E)[./ ](?=[ ]?[A-Z/])
    | FADE[ ](?:IN|OUT|TO)\b | (?:[A-Z]{{2,8}}[ ])?(?:CUT|DISSOLVE|WIPE)[ ]TO\b
    )""",
    regex.VERBOSE | regex.MULTILINE,
)
_MOVEMENT = (
    r"(?:(?:(?:Re-e|E)nter|ENTER)(?=[ ](?:\p{Lu}|(?:an?|the|two|three)[ ]))|Exeunt|Exit(?=\.|[ ]\p{Lu}))"
)
MOVEMENT = Pattern(rf"(?m)^[ \t]*+(?:[\[(]?{_MOVEMENT}|[\[(][^\n]{{1,40}}\b(?:exits|enters)\b)")
TALK = Pattern(
    r"[?!]|\b(?:I|[Mm]y|me|[Yy]our?|[Tt]hou|thee|[Tt]hy|[Ww]e)\b"
)  # which a direction seldom holds
_DIRECTION = Pattern(
    rf"""
      \[[^\[\]]*+(?:\[[^\[\]]*+\][^\[\]]*+)*+\]?                   # an exit's bracket is often left open
    | (?P<round>\((?:[^()]++|\([^()]*+\))*+\)?)
    | (?:^[ \t]*+|(?<=[.!?][ ]{{2,}}+)){_MOVEMENT}[^\n!?]*+(?![!?])
    """,
    regex.VERBOSE | regex.MULTILINE,
)
_OWN_WORDS = Pattern(r"\b(?:I|my|me|your?|thou|thee|thy)\b")
_AFTER_SENTENCE = Pattern(r"(?<=[.!?:\]\n-]\s{0,8}|\p{Lu}[ ]?)")
_PARAGRAPH = Pattern(r"\S[^\n]*+(?:\n[ \t]*+\S[^\n]*+)*+")
_WORDS = Pattern(r"(?s)(?:[\s.:,;\])]|(?:-{2,}+|[—–])(?=\s))*+(?P<words>.*\S)")
_LETTER = Pattern(r"[\p{L}\p{N}]")


def spoken_stretches(text: str, span: Span, *, is_one_paragraph: bool) -> list[Span]:
    """What is said between one label and the next.

    A further paragraph is said too if it sounds like talk, and no direction without brackets came before it.
    """
    start, end = span
    if heading := HEADING.search(text, start, end):
        end = heading.start()
    spoken: list[Span] = []
    for paragraph in _PARAGRAPH.finditer(text, start, end):
        stretches = list(_between_directions(text, paragraph.span()))
        if spoken and stretches and (is_one_paragraph or not _is_talk(text, stretches)):
            break
        spoken += stretches
    return spoken


def _is_talk(text: str, stretches: list[Span]) -> bool:
    return any(TALK.search(text, *stretch) for stretch in stretches)


def _between_directions(text: str, paragraph: Span) -> Iterator[Span]:
    start, end = paragraph
    gaps = []
    for direction in _DIRECTION.finditer(text, start, end):
        is_remark = direction["round"] and _OWN_WORDS.search(direction[0])  # He came (I saw him) by night.
        if not is_remark or _AFTER_SENTENCE.match(text, direction.start()):
            gaps.append((start, direction.start()))
            start = direction.end()
    for gap in (*gaps, (start, end)):
        if _LETTER.search(text, *gap) and (trimmed := _WORDS.match(text, *gap)):
            yield trimmed.span("words")

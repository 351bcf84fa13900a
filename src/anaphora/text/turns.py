"""Find the speaker labels of a transcript or chat, such as `Ana: ...` or `[10:42] Dr. Ito: ...`."""

import regex

from anaphora.core.document import Turn

_TIME = r"[\[(]?[\d:/., -]{4,22}(?:[AaPp][Mm])?[\])]?"
_LABEL = regex.compile(
    rf"""(?<![^\n\r\ufeff])[ \t]{{0,16}}(?:[-*>][ ])?(?:{_TIME}[ -]{{1,3}})?(?:\*\*)?
    (?P<name>\p{{L}}[\w.'’-]{{0,30}}(?:[ ][\p{{Lu}}\d][\w.'’-]{{0,30}}){{0,3}})
    (?:[ ]{_TIME})?(?:\*\*)?:(?:\*\*)?(?=\s)""",
    regex.VERBOSE,
)
_HEADINGS = """
    note notes warning caution tip example examples step summary abstract title subject date time from
    to cc author source sources location address phone email name type status error input output result
    results answer question definition description usage see ps background method methods conclusion
    ingredients update edit chapter part section figure table pros cons price problem solution goal
    reason why how what
"""
_NO_SPEAKERS = frozenset(_HEADINGS.split())
LONGEST_TURN = 12  # lines for each label on average, beyond which the labels are taken for something else


def find_turns(text: str) -> tuple[Turn, ...]:
    """A turn runs from its label to the next. It takes two labels, in a text that is mostly turns."""
    labels = [
        label for label in _LABEL.finditer(text) if label["name"].split()[0].lower() not in _NO_SPEAKERS
    ]
    if len(labels) < 2:
        return ()
    lines = sum(bool(line.strip()) for line in text.splitlines())
    recurs = len({label["name"] for label in labels}) <= len(labels) / 2
    if lines > len(labels) * (LONGEST_TURN if recurs else 2):
        return ()
    if not recurs and len(labels) > 8:  # a glossary, or a form
        return ()
    ends = [*(label.start() for label in labels[1:]), len(text)]
    return tuple(
        Turn(label.start(), end, label["name"], label.span("name"))
        for label, end in zip(labels, ends, strict=True)
    )

"""Marked passages, one on each line: `[Sue]1 bought [a van]2. [She]1 loves [it]2.`"""

import re
from collections.abc import Iterator

from anaphora.core.document import Document, Mention, Source
from anaphora.core.errors import InputError
from anaphora.formats.builder import attempt, group
from anaphora.result import Resolution
from anaphora.text.files import split_lines

_MARK = re.compile(r"(\[|\][0-9]*)")


def read_marked(text: str, source: str) -> Iterator[Resolution | InputError]:
    """A result or an error for each line. Within a line, `\\n` stands for a line break."""
    for number, line in enumerate(split_lines(text), 1):
        if line.strip():
            yield attempt(_passage, line.strip().replace("\\n", "\n"), source, number)


def _passage(line: str, source: str, number: int) -> Resolution:
    pieces, length = [], 0
    opened: list[int] = []
    spans = []
    for piece in _MARK.split(line):
        if piece == "[":
            opened.append(length)
        elif not piece.startswith("]"):
            pieces.append(piece)
            length += len(piece)
        elif piece == "]":
            raise InputError(source, "a mention ends in ] without its entity's number", number)
        elif not opened:
            raise InputError(source, f"{piece} closes a mention that was never opened", number)
        else:
            spans.append((piece, opened.pop(), length))
    text = "".join(pieces)
    if opened:
        raise InputError(
            source, f"the mention that opens at {text[opened[0] :][:20]!r} is never closed", number
        )
    if any(not text[start:end].strip() for _, start, end in spans):
        raise InputError(source, "a mention is empty", number)
    mentions = ((label, Mention(start, end, text[start:end])) for label, start, end in spans)
    return Resolution(
        Document(text, f"{source}:{number}", source=Source(source, "marked", number)), group(mentions)
    )

"""Find where in a text a splitter cut each of its pieces. Splitters do not say, or take the first match."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from anaphora.core.document import Span
from anaphora.core.errors import AnaphoraError

_HALF_A_CHARACTER = "\ufffd"  # what a splitter leaves at a cut between one character's tokens


def spans_of(pieces: Sequence[str], text: str) -> list[Span]:
    """Pieces may overlap, and may differ from the text in white space."""
    squeezed = _Squeezed(text)
    wanted = ["".join(piece.split()).strip(_HALF_A_CHARACTER) for piece in pieces]
    to_place = sum(map(len, wanted))
    spans: list[Span] = []
    reached = 0
    for number, piece in enumerate(wanted):
        if not piece:
            end = spans[-1][1] if spans else 0
            spans.append((end, end))
            continue
        # Where a text repeats itself, the overlap that is still to come tells which match is meant.
        overlap = max(0, to_place - (len(squeezed.text) - reached)) // (len(wanted) - number)
        start = _nearest(squeezed.text, piece, max(0, reached - len(piece) + 1), reached - overlap)
        if start < 0:
            raise AnaphoraError(
                f"the splitter's piece {number + 1} is not in its document, so the splitter changes the text:"
                " leave out splitter=, and split the rewritten documents"
            )
        reached = start + len(piece)
        to_place -= len(piece)
        first, end = squeezed.to_text(start), squeezed.to_text(reached - 1) + 1
        spans.append(_with_outer_space(pieces[number], text, (first, end)))
    return spans


class _Squeezed:
    """A text without its white space."""

    def __init__(self, text: str) -> None:
        words = text.split()
        self.text = "".join(words)
        self._starts = [0, *accumulate(map(len, words))]
        self._starts_in_text = [word.start() for word in re.finditer(r"\S+", text)]

    def to_text(self, offset: int) -> int:
        word = bisect_right(self._starts, offset) - 1
        return self._starts_in_text[word] + offset - self._starts[word]


def _nearest(text: str, piece: str, earliest: int, expected: int) -> int:
    """The match nearest to `expected`, from `earliest` on. Failing that, the splitter has started again."""
    expected = max(earliest, expected)
    before = text.rfind(piece, earliest, expected + len(piece))
    farthest = len(text) if before < 0 else 2 * expected - before + len(piece)
    after = text.find(piece, expected, farthest)
    if max(before, after) < 0:
        return text.find(piece)
    return max(before, after)


def _with_outer_space(piece: str, text: str, span: Span) -> Span:
    """The span with the white space that the piece has around it, such as a first line's indentation."""
    start, end = span
    leading, trailing = piece[: len(piece) - len(piece.lstrip())], piece[len(piece.rstrip()) :]
    if text.endswith(leading, 0, start):
        start -= len(leading)
    if text.startswith(trailing, end):
        end += len(trailing)
    return start, end

"""Which words stand between quotation marks."""

from collections.abc import Sequence

import numpy as np
import regex
from numpy.typing import NDArray

from anaphora.core.document import Document, Token

_OPENING, _CLOSING = {"“", "``", "«", "„"}, {"”", "''", "»"}
_ELISION = regex.compile(r"(?i) ?(?:tis|twas|twill|twere|twould|cause|til|n)\b|\d")  # 'tis, '80s
_LONGEST_SINGLE_QUOTED = 300  # words; past this, the mark is taken to have been an apostrophe
_SINGLE = {"'", "‘", "’", "`"}
_QUOTES = _OPENING | _CLOSING | _SINGLE | {'"'}


def number_quotations(
    document: Document, tokens: Sequence[Token], opens_paragraph: NDArray[np.bool_]
) -> NDArray[np.int32]:
    """Number the outermost quotations. One that is left open ends with its paragraph."""
    numbers = np.zeros(len(tokens), np.int32)
    count = 0
    first = None  # the word that opened the quotation that we are in
    opened_double = False
    for i, (token, is_fresh) in enumerate(zip(tokens, opens_paragraph.tolist(), strict=True)):
        if is_fresh and first is not None:
            runs_on = opened_double or token.text in _QUOTES  # or else it was the apostrophe of 'e or 'ere
            numbers[first:i] = count if runs_on else 0
            first = None
        if first is not None and not opened_double and i - first > _LONGEST_SINGLE_QUOTED:
            first = None
        if token.text not in _QUOTES:
            continue
        is_double = token.text not in _SINGLE
        before, after = document.around((token.start, token.end), 8)
        opens = _opens(token.text, before[-1:] or "\n", after[:1] or "\n")
        if first is None:
            may_open = opens is not False if is_double else opens and not _ELISION.match(after)
            if may_open:
                count += 1
                first, opened_double = i, is_double
        elif (
            is_double == opened_double
            and not opens
            and (is_double or not _is_apostrophe(tokens, i, opens_paragraph))
        ):
            numbers[first : i + 1] = count
            first = None
    if first is not None:
        numbers[first:] = count
    return numbers


def without_marks(tokens: Sequence[Token], words: range) -> range:
    """A quotation's own words. One in a play has no marks, and one that runs on has no closing mark."""
    is_marked = tokens[words.start].text in _QUOTES
    return words[is_marked : len(words) - (is_marked and tokens[words[-1]].text in _QUOTES)]


def _opens(mark: str, before: str, after: str) -> bool | None:
    """Whether a quotation mark opens, by its shape or else its spacing. None if neither tells."""
    if mark in _OPENING or mark in "‘`":
        return True
    if mark in _CLOSING or mark == "’":
        return False
    if before.isspace() and after.isspace():
        if before == "\n":
            return True
        return False if after in "\r\n" else None
    return not before.isalnum() and before not in ".,;!?" and (before.isspace() or after.isalnum())


def _is_apostrophe(tokens: Sequence[Token], mark: int, opens_paragraph: NDArray[np.bool_]) -> bool:
    """One after a letter, as in *the boys' hats* or *o' mine*, where a surer closing mark comes next."""
    if not tokens[mark - 1].text[-1].isalpha():
        return False
    for i in range(mark + 1, min(len(tokens), mark + _LONGEST_SINGLE_QUOTED)):
        if opens_paragraph[i]:
            break
        if tokens[i].text in _SINGLE:
            is_attached = tokens[i - 1].end == tokens[i].start
            if is_attached and not tokens[i - 1].text[-1].isalnum():
                return True
            if not is_attached and (i + 1 == len(tokens) or tokens[i + 1].text[0].isupper()):
                break
    return False

"""Dialogue that a dash opens and no mark closes: *—Tell me, Mulligan, Stephen said. How long?*"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from anaphora.core.document import Document, Token
from anaphora.text.saying import SAID

DASHES = frozenset(("—", "--", "―", "–"))
TALKATIVE = 0.25  # of the lines that sound like talk, without which the dashes are a list's
LONGEST_SUBJECT = 5  # words of a tag before its verb

_STOPS = frozenset((".", "!", "?", "...", "....", "…", "?!", "!!"))
_PAUSES = _STOPS | DASHES | {","}
_TALK = SAID | {"?", "!", "I", "you", "You", "me", "my"}
_SPEAKERS = frozenset(("he", "she", "I", "they"))
_DETERMINERS = frozenset(("the", "a", "an", "his", "her", "my", "their", "one", "old", "young", "someone"))
_NO_NAMES = frozenset(("He", "She", "They", "We", "You", "It", "Who", "What", "And", "But", "That", "As"))
_GOING_ON = frozenset(("and", "as", "with", "his", "her", "who", "while", "when", "then", "in", "after"))


class DashSpeech(NamedTuple):
    """A paragraph that a dash opens, and the stretches of it that are spoken."""

    paragraph: range
    stretches: list[range]


def dash_speeches(document: Document, opens_paragraph: NDArray[np.bool_]) -> list[DashSpeech]:
    tokens = document.tokens
    starts = [i for i, token in enumerate(tokens) if token.text in DASHES]
    starts = [i for i in starts if not i or opens_paragraph[i] or _opens_line(document, i)]
    if len(starts) < 2:
        return []
    breaks = np.unique([*opens_paragraph.nonzero()[0], *starts, len(tokens)])
    if not opens_paragraph[starts].any():  # a sentence or a paragraph on each line
        lines = (i for i in range(1, len(tokens)) if _opens_line(document, i))
        breaks = np.unique([*breaks, *lines])
    paragraphs = list(map(range, starts, breaks[breaks.searchsorted(starts, "right")].tolist()))
    talk = sum(_is_talk(tokens[words.start : words.stop]) for words in paragraphs)
    in_marks = sum(tokens[i].text in ('"', "“", "‘") for i in breaks[:-1].tolist())
    if talk < max(1, TALKATIVE * len(paragraphs)) or in_marks > len(paragraphs):
        return []
    return [DashSpeech(words, list(_spoken(tokens, words))) for words in paragraphs if len(words) > 1]


def with_dashes(quotations: NDArray[np.int32], speeches: Sequence[DashSpeech]) -> NDArray[np.int32]:
    """The words' quotations numbered anew, with the speeches among them."""
    if not speeches:
        return quotations
    marked = quotations.copy()
    for paragraph, stretches in speeches:
        marked[paragraph.start : paragraph.stop] = 0
        for stretch in stretches:
            marked[stretch.start : stretch.stop] = -1 - stretch.start
    is_quoted = marked != 0
    opens = is_quoted & (np.diff(marked, prepend=0) != 0)
    return np.where(is_quoted, opens.cumsum(), 0).astype(np.int32)


def _opens_line(document: Document, word: int) -> bool:
    last, token = document.tokens[word - 1], document.tokens[word]
    return (last.text in _STOPS or last.text == ":") and "\n" in document.text[last.end : token.start]


def _is_talk(line: Sequence[Token]) -> bool:
    return line[-1].text in _PAUSES and any(token.text in _TALK for token in line)


def _spoken(tokens: Sequence[Token], paragraph: range) -> Iterator[range]:
    """The words before a tag, and those after it. Where dashes set the tag off, there may be several."""
    texts = [token.text for token in tokens[paragraph.start : paragraph.stop]]
    start, i, is_tagged = 0, 2, False
    while i < len(texts):
        may_open = texts[i - 1] in DASHES or (texts[i - 1] in _PAUSES and not (is_tagged and texts[i] == "I"))
        if may_open and (verb := _verb_of_tag(texts, i)) is not None:
            yield paragraph[start:i]
            start = i = _end_of_tag(texts, i, verb)
            is_tagged = True
        i += 1
    if any(text[0].isalnum() for text in texts[start:]) or not start:
        yield paragraph[start:]


def _verb_of_tag(texts: Sequence[str], start: int) -> int | None:
    """If a tag starts here: *said Stephen*, *he cried*, *Buck Mulligan said*, *the old man asked*."""
    first = texts[start]
    if first in SAID:
        subject = texts[start + 1] if start + 1 < len(texts) else "."
        return start if subject[0].isupper() or subject in _SPEAKERS or subject in _DETERMINERS else None
    if texts[start - 1] == "." or first in _NO_NAMES:
        return None
    is_name = first[0].isupper() and first != "I"
    if not (is_name or first in _SPEAKERS or first in _DETERMINERS):
        return None
    for i, text in enumerate(texts[start + 1 : start + 1 + LONGEST_SUBJECT], start + 1):
        if text in SAID or (text, *texts[i + 1 : i + 2]) == ("went", "on"):
            is_report = texts[i + 1 : i + 2] in (["that"], ["he"], ["she"], ["I"], ["you"], ["me"], ["it"])
            return None if is_report else i
        is_adverb = text.endswith("ly")
        if not (text[0].isupper() if is_name else first in _DETERMINERS and text.isalpha()) and not is_adverb:
            break
    return None


def _end_of_tag(texts: Sequence[str], start: int, verb: int) -> int:
    """A tag ends with its sentence or at a dash. In mid-sentence, a comma may end it too."""
    for i in range(verb + 1, len(texts) - 1):
        following = texts[i + 1]
        if texts[i] in DASHES:
            return i + 1 + (following in (".", ","))
        if texts[i] in _STOPS or texts[i] == ":":
            return i + 1
        if texts[i] == ",":
            narrates = following in _GOING_ON or following.endswith(("ing", "ed", "ly"))
            if texts[start - 1] == "," and not narrates and "," not in texts[verb:i]:
                return i + 1
    return len(texts)

"""What a quotation and the gap before it say of whether the speaker changes."""

from collections.abc import Iterator, Sequence
from math import log1p

import numpy as np
from numpy.typing import NDArray

from anaphora.books.quotes import Quote
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.markable import Markable
from anaphora.text.dashes import DASHES
from anaphora.text.quotations import without_marks
from anaphora.text.words import Words

AROUND = 10  # quotations on either side that show a passage's manner

_ENDS = frozenset((".", "!", "?"))
_GOING_ON = frozenset(
    (
        "continued",
        "added",
        "went",
        "resumed",
        "pursued",
        "proceeded",
        "again",
        "concluded",
        "persisted",
        "then",
    )
)
_ANSWERING = frozenset(
    ("replied", "answered", "returned", "rejoined", "retorted", "responded", "reply", "answer", "interrupted")
)
_SILENCE = frozenset(
    ("silent", "silence", "nothing", "no", "not", "n't", "n’t", "nodded", "shook", "paused", "pause")
)
_ALONE = frozenset(("thought", "himself", "herself", "myself", "mused", "reflected"))
_REPLIES = frozenset(("yes", "no", "oh", "ah", "well", "why", "indeed", "certainly", "very"))
_CONJUNCTIONS = frozenset(("and", "but", "now", "besides", "for", "so"))
_YOU = frozenset(("you", "your", "thou", "thee"))
_I = frozenset(("i", "my", "me"))


def tag_kind(tag: Markable | None) -> str:
    if tag is None:
        return "none"
    if tag.pronoun:
        return "I" if tag.pronoun.family == "i" else "pronoun"
    return "name" if tag.mention.form == "proper" else "description"


def is_left_open(tree: Dependencies, quote: Quote) -> bool:
    """As is each paragraph of a long speech but the last."""
    inner = without_marks(tree.tokens, quote.words)
    return inner.start > quote.words.start and inner.stop == quote.words.stop


def turn_cues(
    tree: Dependencies, words: Words, paragraphs: list[int], quotes: Sequence[Quote]
) -> NDArray[np.float32]:
    """A row for each quotation: its own cues, those of the one before, and those of the gap between."""
    own = np.array([list(_own(tree, words, paragraphs, quote)) for quote in quotes], np.float32)
    lasts = [quotes[0], *quotes]
    gaps = [list(_gap(words, paragraphs, last, quote)) for last, quote in zip(lasts, quotes, strict=False)]
    rows = [own, np.vstack([own[:1] * 0, own[:-1]]), np.array(gaps), _manner(words, quotes)]
    return np.hstack(rows, dtype=np.float32)


def _manner(words: Words, quotes: Sequence[Quote]) -> NDArray[np.float64]:
    """How far the quotations around each are a conversation, and not the statements in a report."""
    signs = []
    for quote in quotes:
        texts = _lowered(words, quote.words[-60:])
        signs.append(
            ("?" in texts, "!" in texts, not _YOU.isdisjoint(texts), bool(quote.vocatives), len(texts) < 8)
        )
    sums = np.vstack([np.zeros(len(signs[0])), np.cumsum(signs, 0)])
    firsts, stops = ((np.arange(len(quotes)) + shift).clip(0, len(quotes)) for shift in (-AROUND, AROUND + 1))
    return np.asarray(2 * (sums[stops] - sums[firsts]) / (stops - firsts)[:, None])


def _own(tree: Dependencies, words: Words, paragraphs: list[int], quote: Quote) -> Iterator[float]:
    inner = without_marks(tree.tokens, quote.words) or quote.words
    texts = _lowered(words, inner[:60])
    first, last = words.texts[inner.start], words.texts[inner[-1]]
    yield from (tag_kind(quote.tag) == kind for kind in ("name", "I", "pronoun", "description"))
    yield from (quote.is_said, bool(quote.vocatives), log1p(len(inner)) / 4)
    yield any(vocative.mention.form == "proper" for vocative in quote.vocatives)
    yield from (last == "?", last == "!", last == ",", last in DASHES, last[0].isalnum())
    yield is_left_open(tree, quote)
    yield from (first.islower() or first in DASHES, first.lower() in _REPLIES, first.lower() in _CONJUNCTIONS)
    yield from (not _YOU.isdisjoint(texts), not _I.isdisjoint(texts))
    here = paragraphs[quote.words.start]
    leading = [word for word in quote.before[-10:] if paragraphs[word] == here]
    trailing = [word for word in quote.after[:6] if paragraphs[word] == here]
    yield from (bool(leading), bool(trailing), here > paragraphs[quote.words.start - 1])
    is_led_up_to = bool(quote.before) and words.texts[quote.before[-1]] not in _ENDS
    around = _lowered(words, [*(quote.before[-8:] if is_led_up_to else ()), *trailing])
    yield is_led_up_to
    yield from (not kind.isdisjoint(around) for kind in (_GOING_ON, _ANSWERING, _ALONE))


def _gap(words: Words, paragraphs: list[int], last: Quote, quote: Quote) -> Iterator[float]:
    breaks = paragraphs[quote.words.start] - paragraphs[last.words[-1]]
    has_paragraphs = paragraphs[-1] > 0
    yield from (not has_paragraphs, last is quote)
    yield from (has_paragraphs and min(breaks, 4) == count for count in range(5))
    texts = _lowered(words, quote.before[:120])
    ends = sum(text in _ENDS for text in texts)
    yield from (min(ends, 3) == count for count in range(3))
    yield from (not texts, log1p(min(len(quote.before), 1000)) / 4, len(quote.before) > 120)
    yield not _SILENCE.isdisjoint(texts[-30:])
    yield last.tag is not None and last.tag is quote.tag
    yield last.tag is not None and last.tag.head in quote.before
    yield quote.tag is not None and quote.tag.head in quote.before
    echo = {text for text in _lowered(words, quote.words[:8]) if len(text) > 3}
    yield len(echo.intersection(_lowered(words, last.words[-20:]))) / max(1, len(echo))


def _lowered(words: Words, places: Sequence[int]) -> list[str]:
    return [words.texts[word].lower() for word in places]

"""Turn words into the encoder's input, a window at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from anaphora.grammar.gender import word_gender
from anaphora.network.neopronouns import stand_ins
from anaphora.text.words import Words

CONTEXT_PIECES = 40  # read again before a window, so that its first pronouns have something to see
MOST_PIECES = 8  # for one word: the rest of an address or a hash says nothing about reference

# A piece has four traits, all rows of one embedding table. Row 0 is for the ends of a window.
_LOWER, _TITLE, _UPPER, _MIXED, _DIGITS, _SYMBOL = range(1, 7)
_GENDERS = {None: 7, "neuter": 7, "masculine": 8, "feminine": 9, "either": 10}
_INSIDE_WORD, _OPENS_WORD, _OPENS_PARAGRAPH = range(11, 14)
_NARRATED, _QUOTED = 14, 15
TRAITS = 16

_PLAIN = {"“": '"', "”": '"', "``": '"', "''": '"', "«": '"', "»": '"', "„": '"', "`": "'", "…": "..."}
_PLAIN |= {"—": "--", "–": "-", "-LRB-": "(", "-RRB-": ")"}
_STOPS = {".", "!", "?", "...", "…", "!!", "??", "?!", "!!!"}
_CLOSERS = {'"', "”", "''", "'", "’", ")", "]", "»"}


class Window(NamedTuple):
    """The encoder's input for a run of words."""

    pieces: NDArray[np.int64]  # [pieces]
    traits: NDArray[np.int64]  # [pieces, 4]
    edges: NDArray[np.int64]  # [2, words]: each word's first and last piece


@dataclass(frozen=True)
class Pieces:
    """A text's subwords. Word `i` has the pieces `offsets[i]:offsets[i + 1]`."""

    ids: NDArray[np.int64]
    traits: NDArray[np.int64]
    offsets: NDArray[np.int64]
    ends: tuple[int, ...]  # the special pieces before and after a window

    def window(self, words: range) -> Window:
        """The input for `words`, which are read after a few of the words before them."""
        context_start = self.offsets.searchsorted(self.offsets[words.start] - CONTEXT_PIECES)
        first, stop = self.offsets[context_start], self.offsets[words.stop]
        bounds = self.offsets[words.start : words.stop + 1] - first
        traits = np.zeros((stop - first + 2, 4), np.int64)
        traits[1:-1] = self.traits[first:stop]
        pieces = np.concatenate([self.ends[:1], self.ids[first:stop], self.ends[1:]])
        return Window(pieces, traits, np.array([bounds[:-1] + 1, bounds[1:]]))

    def cut(self, strengths: NDArray[np.int8], limit: int) -> Iterator[range]:
        """Runs of words with at most `limit` pieces, each ending at the last of its strongest breaks."""
        first, count = 0, len(self.offsets) - 1
        while first < count:
            stop = max(first + 1, int(self.offsets.searchsorted(self.offsets[first] + limit, "right")) - 1)
            if stop < count:
                earliest = first + 1 + (stop - first) // 4
                stop -= int(np.argmax(strengths[earliest : stop + 1][::-1]))
            yield range(first, stop)
            first = stop


class Vocabulary:
    """The encoder's subwords."""

    def __init__(self, file: Path) -> None:
        from tokenizers import Tokenizer  # slow to import

        tokenizer: Any = Tokenizer.from_file(str(file))
        # The file asks for truncation and padding, and a text's "[SEP]" must stay text. Both versions of the
        # library are in use: transformers, which training needs, holds it below 1.
        if hasattr(tokenizer, "compile"):
            tokenizer = tokenizer.compile()
            self._encode = partial(
                tokenizer.encode, encode_special_tokens=True, padding=None, truncation=None
            )
        else:
            tokenizer.no_truncation()
            tokenizer.no_padding()
            tokenizer.encode_special_tokens = True
            self._encode = partial(tokenizer.encode)
        self._ends = tuple(self._encode("").ids)
        self._unknown, self.mask = (
            tokenizer.token_to_id(f"[{name.upper()}]") or tokenizer.token_to_id(f"<{name}>") or 0
            for name in ("unk", "mask")
        )
        self._spell = lru_cache(maxsize=1 << 15)(self._spelling)

    def pieces(self, words: Words) -> Pieces:
        spelt = [self._spell(text[:100]) for text in words.texts]
        for word, stand_in in stand_ins(words.texts).items():
            ids, shape, _ = self._spell(stand_in)
            spelt[word] = ids, shape, _GENDERS["either"]
        spellings, shapes, genders = zip(*spelt, strict=True)
        counts = np.fromiter(map(len, spellings), np.int64, len(spellings))
        offsets = np.concatenate([[0], counts.cumsum()])
        quoted = np.where(words.quotations > 0, _QUOTED, _NARRATED)
        traits = np.array([shapes, genders, quoted, [_INSIDE_WORD] * len(words)]).T.repeat(counts, 0)
        traits[offsets[:-1], 3] = np.where(words.opens_paragraph, _OPENS_PARAGRAPH, _OPENS_WORD)
        return Pieces(np.fromiter(chain.from_iterable(spellings), np.int64), traits, offsets, self._ends)

    def _spelling(self, word: str) -> tuple[tuple[int, ...], int, int]:
        word = plain(word)
        ids = self._encode(word, add_special_tokens=False).ids or [self._unknown]
        return tuple(ids[:MOST_PIECES]), _shape(word), _GENDERS[word_gender(word)]


def plain(word: str) -> str:
    """One spelling for the marks that people type in several ways, and nothing that UTF-8 cannot hold."""
    return _PLAIN.get(word) or word.replace("’", "'").replace("‘", "'").encode(errors="replace").decode()


def break_strengths(words: Words) -> NDArray[np.int8]:
    """How good a place it is to end a window before each word: 2 between sentences, 1 between clauses."""
    strengths = np.zeros(len(words), np.int8)
    quotations = words.quotations.tolist()
    stopped = False
    for i, text in enumerate(words.texts[1:], 1):
        previous = words.texts[i - 1]
        stopped = previous in _STOPS or (stopped and previous in _CLOSERS)
        closes = text in _CLOSERS and (quotations[i] == quotations[i - 1] or not quotations[i])
        if stopped and not closes:
            strengths[i] = 1 if text[:1].islower() or text in ("[", ",") else 2
        elif previous in (";", ":"):
            strengths[i] = 1
    strengths[words.opens_paragraph] = 2
    return strengths


def _shape(word: str) -> int:
    if word.islower():
        return _LOWER
    if word[:1].isupper():
        return _UPPER if len(word) > 1 and word.isupper() else _TITLE
    if word[:1].isdigit():
        return _DIGITS
    return _MIXED if any(map(str.isalpha, word)) else _SYMBOL

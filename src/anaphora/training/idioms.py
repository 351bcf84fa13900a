"""Count the set phrases of raw text into their table: `python -m anaphora.training.idioms CORPORA`."""

import math
import re
import sys
import tarfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from anaphora.core.document import Token
from anaphora.grammar.idioms import IT_SHAPES, PAUSE, POSSESSIVES, frame_of, normal
from anaphora.grammar.nouns import noun_class
from anaphora.grammar.tables import packed_table

FEWEST_TEXTS = 4  # that a frame must occur in
IT_SHARE = 0.72  # of a frame's fillers that must be *it*
POSSESSIVE_SHARE = 0.75  # of its determiners that must be possessive pronouns
USUAL_SHARE = 0.3  # a noun that has a possessive more often than this, as *eyes* does...
IN_ANY_CASE = 0.95  # ...needs this share instead
SURPRISE = 6  # nats: how unlikely so many possessives must be, going by the noun's other uses
MARGIN = 8  # pauses between two texts, so that no frame spans both

_WORD = re.compile(r"[a-z]+(?=n't)|n't|[a-z]+|'(?:s|ll|d|re|ve|m)\b|\d+|[^\w\s]+")
_ARTICLES = ("the", "a", "an")
_JOINTS = (PAUSE, "and", "or", "but")

Places = NDArray[np.intp]
Frame = tuple[int, ...]  # the numbers of the words around a slot


class Corpus:
    """Texts as one run of numbered words."""

    def __init__(self, texts: Iterable[str]) -> None:
        numbers: defaultdict[str, int] = defaultdict(lambda: len(numbers))
        margin = np.full(MARGIN, numbers[PAUSE])
        runs = [margin]
        for text in texts:
            words = _WORD.findall(text.lower().replace("’", "'"))
            runs.append(np.append(np.fromiter(map(numbers.__getitem__, words), np.int64), margin))
        self.spellings = list(numbers)
        normalised = np.array([numbers[normal(word)] for word in self.spellings])
        self.words = normalised[np.concatenate(runs)]
        self.text_ends = np.cumsum([len(run) for run in runs])
        self._numbers = dict(numbers)

    def places(self, *words: str) -> Places:
        return np.flatnonzero(np.isin(self.words, [self._numbers.get(word, -1) for word in words]))

    def beside(self, frames: Iterable[Frame], left: int) -> Places:
        """The slots that have the first word of some frame where it belongs."""
        is_first = np.zeros(len(self.spellings), bool)
        is_first[[frame[0] for frame in frames]] = True
        places = np.flatnonzero(is_first[self.words]) + (left or -1)
        return places[(places >= MARGIN) & (places < len(self.words) - MARGIN)]

    def frames(self, places: Places, left: int, right: int, width: int = 1) -> list[Frame]:
        """The words around slots that start at some places and are `width` words wide."""
        offsets = [*range(-left, 0), *range(width, width + right)]
        return list(zip(*(self.words[places + offset].tolist() for offset in offsets), strict=True))

    def common_frames(self, places: Places, left: int, right: int) -> dict[Frame, int]:
        """How often each frame occurs around some places, if it does so in enough texts."""
        frames = self.frames(places, left, right)
        texts = np.searchsorted(self.text_ends, places, "right").tolist()
        spread = Counter(frame for frame, _ in set(zip(frames, texts, strict=True)))
        return {frame: count for frame, count in Counter(frames).items() if spread[frame] >= FEWEST_TEXTS}

    def counts(
        self, frames: Iterable[Frame], places: Places, left: int, right: int, width: int = 1
    ) -> Counter[Frame]:
        """How often some frames occur around some places."""
        wanted = np.array([*frames], np.int64).reshape(-1, left + right)
        offsets = [*range(-left, 0), *range(width, width + right)]
        for column, offset in enumerate(offsets):
            is_wanted = np.zeros(len(self.spellings), bool)
            is_wanted[wanted[:, column]] = True
            places = places[is_wanted[self.words[places + offset]]]
        found = self.words[places[:, None] + offsets]
        places = places[np.isin(self._hashes(found), self._hashes(wanted))]
        return Counter(self.frames(places, left, right, width))

    def spelt(self, frame: Frame) -> list[str]:
        return [self.spellings[word] for word in frame]

    def _hashes(self, frames: NDArray[np.int64]) -> NDArray[np.int64]:
        return frames @ len(self.spellings) ** np.arange(frames.shape[1])


def idiom_table(texts: Iterable[str]) -> bytes:
    corpus = Corpus(texts)
    return packed_table({"possessive": sorted(_possessive_frames(corpus)), "it": sorted(_it_frames(corpus))})


def _possessive_frames(corpus: Corpus) -> Iterator[str]:
    """*Did his best* is never *did the best* or *did Tom's best*, though *the best* is common elsewhere."""
    pronouns, articles, endings = corpus.places(*POSSESSIVES), corpus.places(*_ARTICLES), corpus.places("'s")
    frames = corpus.common_frames(pronouns, 1, 1)
    unmistakable = corpus.counts(frames, np.setdiff1d(pronouns, corpus.places("her")), 1, 1)
    others = corpus.counts(frames, articles, 1, 1)
    for owner_words in (1, 2):
        others += corpus.counts(frames, endings - owner_words, 1, 1, owner_words + 1)
    possessed = Counter(corpus.words[pronouns + 1].tolist())
    determined = possessed + Counter(corpus.words[np.append(articles, endings) + 1].tolist())

    for frame, count in frames.items():
        before, noun = corpus.spelt(frame)
        is_thing = noun_class(Token(0, 0, noun)) not in (None, "male", "female", "person")
        is_mostly_her = 3 * unmistakable[frame] < count  # which may be an object
        if before in _JOINTS or not is_thing or is_mostly_her:
            continue
        share, usual = count / (count + others[frame]), possessed[frame[1]] / determined[frame[1]]
        is_surprising = count * math.log(share / usual) >= SURPRISE
        is_fixed = share >= (POSSESSIVE_SHARE if usual < USUAL_SHARE else IN_ANY_CASE)
        if is_fixed and is_surprising:
            yield frame_of([before], "_'s", [noun])


def _it_frames(corpus: Corpus) -> Iterator[str]:
    """Nothing but *it* stands in *as it were*: no other word, and no noun phrase."""
    pronouns, determiners = corpus.places("it"), corpus.places(*_ARTICLES, *POSSESSIVES, "this")
    for left, right in IT_SHAPES:
        frames = corpus.common_frames(pronouns, left, right)
        frames = {frame: count for frame, count in frames.items() if count >= FEWEST_TEXTS + 2}
        fillers = corpus.counts(frames, corpus.beside(frames, left), left, right)
        for width in (2, 3) if left and right else ():
            fillers += corpus.counts(frames, determiners, left, right, width)
        for frame, count in frames.items():
            if count >= IT_SHARE * fillers[frame]:
                words = corpus.spelt(frame)
                yield frame_of(words[:left], "_", words[left:])


def _texts(archives: Sequence[Path]) -> Iterator[str]:
    """Every tenth file by name, from the first, is kept back to check rewrites on."""
    for archive in archives:
        texts = {}
        with tarfile.open(archive) as tar:
            for member in tar:
                if member.name.endswith((".txt", ".md")) and (file := tar.extractfile(member)):
                    texts[member.name] = file.read().decode(errors="replace")
        yield from (texts[name] for number, name in enumerate(sorted(texts)) if number % 10)


if __name__ == "__main__":
    corpora = Path(sys.argv[1])
    archives = [*sorted(corpora.glob("raw-text/*.tar.xz")), corpora / "litbank" / "original-train.tar.xz"]
    (Path(__file__).parents[1] / "grammar" / "idioms.txt.gz").write_bytes(idiom_table(_texts(archives)))

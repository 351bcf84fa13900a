"""The order of training: which passages, varied in what ways, make up each step."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from anaphora.parallel import bundled
from anaphora.training.data.examples import Example
from anaphora.training.data.lessons import Lesson
from anaphora.training.data.variation import twinned, vary

Corpora = Mapping[str, Sequence[Example | Lesson]]

STEP_WORDS = 700

# For each corpus, the chance of cutting a document into passages of each range of lengths. Users try
# two sentences as well as whole chapters.
LENGTHS = {
    "gum": {(12, 80): 0.15, (120, 500): 0.25, (2000, 2000): 0.6},
    "litbank": {(12, 80): 0.1, (120, 500): 0.15, (700, 1200): 0.5, (3000, 3000): 0.25},
    "craft": {(150, 500): 0.4, (800, 1500): 0.6},
    "user": {(12, 80): 0.1, (120, 500): 0.2, (2000, 2000): 0.7},
    "ewt": {(5, 60): 0.2, (100, 260): 0.8},
    "biographies": {(15, 60): 0.1, (60, 200): 0.4, (300, 1200): 0.5},
    "stories": {(15, 80): 0.4, (150, 900): 0.6},
}
LESSON_LENGTHS = {(15, 80): 0.15, (150, 500): 0.25, (2000, 2000): 0.6}  # for the other raw texts


class Cut(NamedTuple):
    """A passage that has yet to be taken from its document, since a long run's would not fit in memory."""

    document: Example | Lesson
    start: int
    stop: int


def plan(
    examples: Corpora,
    passes: Mapping[str, float],
    seed: int,
    *,
    done: Mapping[str, float] | None = None,
    step_words: int = STEP_WORDS,
) -> list[list[Cut]]:
    """The passages of every step, with each corpus spread evenly over the run.

    Part of a pass takes that share of the documents, going on from the passes that are `done`.
    """
    random = Random(seed)
    timed = []
    for corpus, wanted in passes.items():
        documents = Random(corpus).sample(examples[corpus], len(examples[corpus]))
        lengths = LENGTHS.get(corpus, LESSON_LENGTHS if isinstance(documents[0], Lesson) else None)
        before = (done or {}).get(corpus, 0)
        first, stop = round(before * len(documents)), round((before + wanted) * len(documents))
        for turn in range(first, stop):
            lap = (turn - first) // len(documents)
            for cut in _cuts(documents[turn % len(documents)], lengths, random):
                timed.append(((lap + min(wanted - lap, 1) * random.random()) / wanted, cut))
    timed.sort(key=lambda pair: pair[0])
    return list(bundled((cut for _, cut in timed), lambda cut: cut.stop - cut.start, step_words))


def varied_passages(cuts: Iterable[Cut], random: Random) -> list[Example]:
    return [twinned(vary(document.passage(start, stop), random), random) for document, start, stop in cuts]


def sentence_runs(document: Example | Lesson, length: Callable[[], int]) -> Iterator[Cut]:
    """The document in runs of whole sentences, each just reaching the `length` that is asked for it."""
    bounds = np.append(np.flatnonzero(document.breaks() == 2), len(document.words))
    start = 0
    while start < len(document.words):
        stop = int(bounds[min(int(bounds.searchsorted(start + length())), len(bounds) - 1)])
        yield Cut(document, start, stop)
        start = stop


def _cuts(
    document: Example | Lesson, lengths: Mapping[tuple[int, int], float] | None, random: Random
) -> Iterable[Cut]:
    if lengths is None:
        return [Cut(document, 0, len(document.words))]
    [(shortest, longest)] = random.choices(list(lengths), list(lengths.values()))
    return sentence_runs(document, lambda: random.randint(shortest, longest))

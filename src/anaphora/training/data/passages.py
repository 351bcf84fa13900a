"""The order of training: which passages, varied in what ways, make up each step."""

from collections.abc import Iterable, Iterator, Mapping
from random import Random

import numpy as np

from anaphora.training.data.examples import Example
from anaphora.training.data.variation import twinned, vary

STEP_WORDS = 700

# For each corpus, the chance of cutting a document into passages of each range of lengths. Users try
# two sentences as well as whole chapters.
LENGTHS = {
    "gum": {(12, 80): 0.15, (120, 500): 0.25, (2000, 2000): 0.6},
    "litbank": {(12, 80): 0.1, (120, 500): 0.15, (700, 1200): 0.5, (3000, 3000): 0.25},
    "user": {(12, 80): 0.1, (120, 500): 0.2, (2000, 2000): 0.7},
    "ewt": {(5, 60): 0.2, (100, 260): 0.8},
    "biographies": {(60, 200): 0.55, (300, 900): 0.45},
    "novels": {(20, 100): 0.15, (200, 500): 0.35, (2000, 2000): 0.5},
    "stories": {(15, 80): 0.4, (150, 900): 0.6},
    "news": {(15, 80): 0.2, (300, 1200): 0.8},
    "web": {(15, 80): 0.15, (300, 1000): 0.85},
}


def plan(
    examples: Mapping[str, list[Example]],
    passes: Mapping[str, float],
    seed: int,
    *,
    done: Mapping[str, float] | None = None,
    twins: bool = False,
    step_words: int = STEP_WORDS,
) -> list[list[Example]]:
    """The passages of every step, with each corpus spread evenly over the run.

    Part of a pass takes that share of the documents, going on from the passes that are `done`.
    """
    random = Random(seed)
    timed = []
    for corpus, wanted in passes.items():
        documents = Random(corpus).sample(examples[corpus], len(examples[corpus]))
        before = (done or {}).get(corpus, 0)
        first, stop = round(before * len(documents)), round((before + wanted) * len(documents))
        for turn in range(first, stop):
            lap = (turn - first) // len(documents)
            for passage in _passages(documents[turn % len(documents)], LENGTHS.get(corpus), random):
                time = (lap + min(wanted - lap, 1) * random.random()) / wanted
                varied = vary(passage, random)
                timed.append((time, twinned(varied, random) if twins else varied))
    timed.sort(key=lambda pair: pair[0])
    return batches([passage for _, passage in timed], step_words)


def batches(passages: Iterable[Example], least_words: int) -> list[list[Example]]:
    """Runs of passages, each but the last just reaching that many words."""
    found: list[list[Example]] = []
    words = least_words
    for passage in passages:
        if words >= least_words:
            found.append([])
            words = 0
        found[-1].append(passage)
        words += len(passage.words)
    return found


def _passages(
    document: Example, lengths: Mapping[tuple[int, int], float] | None, random: Random
) -> Iterator[Example]:
    if lengths is None:
        yield document
        return
    [(shortest, longest)] = random.choices(list(lengths), list(lengths.values()))
    bounds = np.append(np.flatnonzero(document.breaks() == 2), len(document.words))
    start = 0
    while start < len(document.words):
        wanted = start + random.randint(shortest, longest)
        stop = int(bounds[min(int(bounds.searchsorted(wanted)), len(bounds) - 1)])
        yield document.passage(start, stop)
        start = stop

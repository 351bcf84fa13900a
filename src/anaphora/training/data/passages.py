"""The order of training: which passages, varied in what ways, make up each step."""

from collections.abc import Iterator, Mapping
from math import ceil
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
    "own": {(12, 80): 0.1, (120, 500): 0.2, (2000, 2000): 0.7},
    "ewt": {(5, 60): 0.2, (100, 260): 0.8},
    "biographies": {(60, 200): 0.55, (300, 900): 0.45},
    "novels": {(20, 100): 0.15, (200, 500): 0.35, (2000, 2000): 0.5},
    "stories": {(15, 80): 0.4, (150, 900): 0.6},
    "news": {(15, 80): 0.2, (300, 1200): 0.8},
    "web": {(15, 80): 0.15, (300, 1000): 0.85},
}
# Corpora without trees get their head words from the parser, so they wait for this share of the run.
PARSER_FIRST = 0.08


def plan(
    examples: Mapping[str, list[Example]],
    passes: Mapping[str, float],
    seed: int,
    *,
    parser_is_trained: bool = True,
    twins: bool = False,
) -> list[list[Example]]:
    """The passages of every step, with each corpus spread evenly over the run.

    Part of a pass takes that share of the documents.
    """
    random = Random(seed)
    timed = []
    for corpus, documents in examples.items():
        begin = 0 if documents[0].syntax or parser_is_trained else PARSER_FIRST
        for number in range(ceil(passes[corpus])):
            share = min(passes[corpus] - number, 1)
            for document in random.sample(documents, round(share * len(documents))):
                for passage in _passages(document, LENGTHS.get(corpus), random):
                    time = begin + (1 - begin) * (number + share * random.random()) / passes[corpus]
                    varied = vary(passage, random)
                    timed.append((time, twinned(varied, random) if twins else varied))
    steps: list[list[Example]] = []
    words = STEP_WORDS
    for _, passage in sorted(timed, key=lambda pair: pair[0]):
        if words >= STEP_WORDS:
            steps.append([])
            words = 0
        steps[-1].append(passage)
        words += len(passage.words)
    return steps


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
        stop = int(
            bounds[
                min(int(np.searchsorted(bounds, start + random.randint(shortest, longest))), len(bounds) - 1)
            ]
        )
        yield document.passage(start, stop)
        start = stop

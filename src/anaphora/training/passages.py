"""The order of training: which passages, varied in what ways, make up each step."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from random import Random

import numpy as np

from anaphora.grammar.gender import NOUNS, first_names, title_gender
from anaphora.training.examples import Example

STEP_WORDS = 700

# For each corpus, the chance of cutting a document into passages of each range of lengths. Users try
# two sentences as well as whole chapters.
LENGTHS = {
    "gum": {(12, 80): 0.15, (120, 500): 0.25, (2000, 2000): 0.6},
    "litbank": {(12, 80): 0.1, (120, 500): 0.15, (700, 1200): 0.5, (3000, 3000): 0.25},
    "own": {(12, 80): 0.1, (120, 500): 0.2, (2000, 2000): 0.7},
    "ewt": {(5, 60): 0.2, (100, 260): 0.8},
}
# Corpora without trees get their head words from the parser, so they wait for this share of the run.
PARSER_FIRST = 0.08


def plan(examples: Mapping[str, list[Example]], passes: Mapping[str, int], seed: int) -> list[list[Example]]:
    """The passages of every step, with each corpus spread evenly over the run."""
    random = Random(seed)
    timed = []
    for corpus, documents in examples.items():
        begin = 0 if documents[0].syntax else PARSER_FIRST
        for number in range(passes[corpus]):
            for document in documents:
                for passage in _passages(document, LENGTHS.get(corpus), random):
                    time = begin + (1 - begin) * (number + random.random()) / passes[corpus]
                    timed.append((time, _vary(passage, random)))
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
    if lengths is None or document.opens_sentence is None:
        yield document
        return
    [(shortest, longest)] = random.choices(list(lengths), list(lengths.values()))
    bounds = np.append(np.flatnonzero(document.opens_sentence), len(document.words))
    start = 0
    while start < len(document.words):
        stop = int(
            bounds[
                min(int(np.searchsorted(bounds, start + random.randint(shortest, longest))), len(bounds) - 1)
            ]
        )
        yield document.passage(start, stop)
        start = stop


def _vary(passage: Example, random: Random) -> Example:
    """The passage as it might also come: without speakers, paragraphs or capitals, or with other names."""
    words = passage.words
    if random.random() < 0.6:
        words = replace(words, speakers=np.zeros_like(words.speakers))
    if random.random() < 0.2:
        words = replace(words, opens_paragraph=np.zeros_like(words.opens_paragraph))
    if random.random() < 0.4:
        names = {name: random.choice(_names_like(first_names()[name])) for name in _given_names(passage)}
        words = replace(words, texts=[names.get(text, text) for text in words.texts])
    if random.random() < 0.03:
        words = replace(words, texts=[text.lower() for text in words.texts])
    return replace(passage, words=words)


def _given_names(passage: Example) -> list[str]:
    people = [
        gold.words
        for golds in passage.mentions.values()
        for gold in golds
        if gold.type == "person" or passage.partial
    ]
    people += passage.choice.names if passage.choice else ()
    texts = passage.words.texts
    names = {texts[words.start] for words in people if all(texts[i].istitle() for i in words)}
    common = {text for text in texts if text.islower()} | NOUNS.keys() | {"my", "me", "he", "an", "god"}
    return sorted(
        name
        for name in names
        if name in first_names() and name.lower() not in common and not title_gender(name)
    )


@cache
def _names_like(gender: str) -> list[str]:
    return [name for name, own in first_names().items() if own == gender and len(name) > 3]

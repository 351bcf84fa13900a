"""Attachment scores, as in the CoNLL 2018 shared task: words pair by offsets; subtypes are ignored."""

import numpy as np
from numpy.typing import NDArray

from anaphora.core.document import ROOT, Document
from anaphora.evaluation.confusion import ratio

TITLES = ("Sentences", "UPOS", "UAS", "LAS")


def count(key: Document, response: Document) -> NDArray[np.float64]:
    """For each score, the matches and the mean of both sides' totals, whose ratio is an F1."""
    rows = []
    for expected, found in zip(_facts(key), _facts(response), strict=True):
        rows.append((len(expected & found), (len(expected) + len(found)) / 2))
    return np.array(rows)


def scores(counts: NDArray[np.float64]) -> dict[str, float]:
    return {name: ratio(*row) for name, row in zip(TITLES, counts.tolist(), strict=True)}


def _facts(document: Document) -> list[set[object]]:
    """What a document states, in a set for each of `TITLES`."""
    spans = [(token.start, token.end) for token in document.tokens]
    sentences: set[object] = set()
    for sentence in document.sentences:
        first, last = document.tokens[sentence.tokens[0]], document.tokens[sentence.tokens[-1]]
        sentences.add((first.start, last.end))
    tags: set[object] = set()
    arcs: set[object] = set()
    labelled_arcs: set[object] = set()
    for span, token in zip(spans, document.tokens, strict=True):
        head = None if token.head is None or token.head == ROOT else spans[token.head]
        relation = (token.deprel or "").partition(":")[0]
        tags.add((span, token.upos))
        arcs.add((span, head))
        labelled_arcs.add((span, head, relation))
    return [sentences, tags, arcs, labelled_arcs]

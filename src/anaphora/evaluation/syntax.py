"""Attachment scores, as in the CoNLL 2018 shared task: words pair by offsets; subtypes are ignored."""

import numpy as np
from numpy.typing import NDArray

from anaphora.core.document import ROOT, Document
from anaphora.evaluation.confusion import ratio

TITLES = ("Sentences", "UPOS", "UAS", "LAS")


def count(key: Document, response: Document) -> NDArray[np.float64]:
    """For each score, the matches and the mean of both sides' totals, whose ratio is an F1."""
    return np.array(
        [
            (len(own & other), (len(own) + len(other)) / 2)
            for own, other in zip(_facts(key), _facts(response), strict=True)
        ]
    )


def scores(counts: NDArray[np.float64]) -> dict[str, float]:
    return {name: ratio(*row) for name, row in zip(TITLES, counts.tolist(), strict=True)}


def _facts(document: Document) -> list[set[object]]:
    spans = [(token.start, token.end) for token in document.tokens]
    arcs = [
        (span, None if token.head in (None, ROOT) else spans[token.head or 0])
        for span, token in zip(spans, document.tokens, strict=True)
    ]
    return [
        {(spans[sentence.tokens[0]][0], spans[sentence.tokens[-1]][1]) for sentence in document.sentences},
        {(span, token.upos) for span, token in zip(spans, document.tokens, strict=True)},
        set(arcs),
        {
            (arc, (token.deprel or "").partition(":")[0])
            for arc, token in zip(arcs, document.tokens, strict=True)
        },
    ]

"""The best dependency tree for each sentence, from scores for every arc."""

import numpy as np
from numpy.typing import NDArray

from anaphora.text.runs import runs_of

ArcScores = NDArray[np.floating]
WordNumbers = NDArray[np.int64]


def best_trees(arcs: ArcScores, sentences: WordNumbers) -> WordNumbers:
    """A head for each word, such that each sentence is a tree. A root heads itself.

    `arcs` is [dependent, head], with roots on the diagonal, and `sentences` numbers each word's sentence.
    Each word's favourite head nearly always gives a tree; the other sentences get the exact search.
    """
    blocks = (
        arcs[run.start : run.stop, run.start : run.stop].argmax(1) + run.start for run in runs_of(sentences)
    )
    heads = np.concatenate(list(blocks))
    tops = _tops(heads)
    broken = heads[tops] != tops
    broken[1:] |= (tops[1:] != tops[:-1]) & (sentences[1:] == sentences[:-1])
    for sentence in set(sentences[broken].tolist()):
        start, stop = sentences.searchsorted([sentence, sentence + 1])
        heads[start:stop] = start + _single_rooted(arcs[start:stop, start:stop])
    return heads


def _tops(heads: WordNumbers) -> WordNumbers:
    """Where following heads ends: at a root, or somewhere on a cycle."""
    for _ in range(len(heads).bit_length()):
        heads = heads[heads]
    return heads


def _single_rooted(arcs: ArcScores) -> WordNumbers:
    count = len(arcs)
    scores = np.full((count + 1, count + 1), -np.inf)  # node 0 stands above the roots
    scores[0, 0] = 0
    scores[1:, 1:] = arcs
    scores[1:, 0] = arcs.diagonal()
    np.fill_diagonal(scores[1:, 1:], -np.inf)
    heads = _arborescence(scores)[1:]
    if np.count_nonzero(heads == 0) > 1:
        scores[1:, 0] -= 1 + count * float(np.ptp(arcs))  # now a second root costs more than any tree gains
        heads = _arborescence(scores)[1:]
    return np.where(heads == 0, np.arange(count), heads - 1)


def _arborescence(scores: ArcScores) -> WordNumbers:
    """Chu-Liu-Edmonds: shrink each cycle to one node, and then open them again in reverse."""
    shrunk = []
    while True:
        heads: WordNumbers = scores.argmax(1)
        tops = _tops(heads)
        if not tops.any():
            break
        members = [tops.max()]
        while heads[members[-1]] != members[0]:
            members.append(heads[members[-1]])
        cycle, outside = np.array(members), np.ones(len(heads), bool)
        outside[cycle] = False
        rest = outside.nonzero()[0]
        others = scores.take(rest, 0)
        from_rest = scores.take(cycle, 0).take(rest, 1) - scores[cycle, heads[cycle]][:, None]
        to_rest = others.take(cycle, 1)
        shrunk.append((heads, rest, cycle[from_rest.argmax(0)], cycle[to_rest.argmax(1)]))
        smaller = np.full((len(rest) + 1, len(rest) + 1), -np.inf)
        smaller[:-1, :-1] = others.take(rest, 1)
        smaller[-1, :-1], smaller[:-1, -1] = from_rest.max(0), to_rest.max(1)
        scores = smaller
    for opened, rest, entries, exits in reversed(shrunk):
        opened[rest] = np.where(heads[:-1] == len(rest), exits, np.append(rest, 0)[heads[:-1]])
        opened[entries[heads[-1]]] = rest[heads[-1]]
        heads = opened
    return heads

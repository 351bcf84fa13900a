"""A step's passages as arrays: what the network reads, and what it should answer."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from anaphora.network.features import FACTS, Fact
from anaphora.network.labels import Labels
from anaphora.network.windows import Vocabulary
from anaphora.training.data.examples import Example
from anaphora.training.data.rows import Anchors, Rows, lay_out, seat
from anaphora.training.data.targets import ANSWERS
from anaphora.training.data.tasks import SCHEME_WEIGHTS, Task, tasks

IGNORE = -100  # a class that torch leaves out of a loss
MASKED = 0.03  # the share of pieces that the encoder must do without
TREE_WEIGHTS = {"annotators": 1.0, "teacher": 0.5, "default model": 0.1}


class WordTargets(NamedTuple):
    """A value for each word."""

    sentences: NDArray[np.int64]  # numbered from 1, and never going on into another window
    tags: NDArray[np.int64]
    heads: NDArray[np.int64]  # as columns of the word's row
    deprels: NDArray[np.int64]
    tree_weights: NDArray[np.float32]
    anchors: NDArray[np.float32]  # [words, schemes]: the chance that it is one
    anchor_weights: NDArray[np.float32]  # [words, schemes]


class MentionTargets(NamedTuple):
    """A value for each mention. Those of one task follow each other."""

    facts: NDArray[np.int32]
    firsts: NDArray[np.int64]  # its first word, as a column of its row
    lasts: NDArray[np.int64]
    types: NDArray[np.int64]
    codes: NDArray[np.int8]  # as in `Answers`, padded to the largest task
    chances: NDArray[np.float32]
    weights: NDArray[np.float32]
    twins: NDArray[np.int64]  # [2, pairs]: the mentions that differ only in gender


class Batch(NamedTuple):
    rows: Rows
    anchors: Anchors
    words: WordTargets
    mentions: MentionTargets


class Batcher:
    """Makes batches for a network with this vocabulary and these classes."""

    def __init__(self, vocabulary: Vocabulary, labels: Labels) -> None:
        self.vocabulary, self.schemes = vocabulary, labels.schemes
        self.tag_ids = {tag: i for i, tag in enumerate(labels.tags)}
        self.deprel_ids = {deprel: i for i, deprel in enumerate(labels.deprels)}
        self.type_ids: dict[str | None, int] = {type: i for i, type in enumerate(labels.types)}

    def __call__(self, passages: Sequence[Example], random: Random, masked: float = MASKED) -> Batch:
        twinned = [number for number, passage in enumerate(passages) if passage.twin]
        twins = [passage.twin for passage in passages if passage.twin]
        pairs = list(zip(twinned, range(len(passages), len(passages) + len(twins)), strict=True))
        passages = [*passages, *twins]
        rows = lay_out(self.vocabulary, passages, random)
        chances = np.random.default_rng(random.getrandbits(63)).random(rows.pieces.shape)
        rows.pieces[(chances < masked) & (rows.traits[..., 0] > 0)] = self.vocabulary.mask

        offsets = np.cumsum([0, *(len(passage.words) for passage in passages)]).tolist()
        by_passage = [list(tasks(passage, random)) for passage in passages]
        words = self._words(passages, by_passage, offsets, rows)
        placed = [(offset, task) for offset, its in zip(offsets, by_passage, strict=False) for task in its]
        anchors = [
            offset + anchor for offset, task in placed for anchor in task.facts[:, Fact.ANCHOR].tolist()
        ]
        schemes = [self.schemes.index(task.scheme) for _, task in placed for _ in task.exact]
        seated = seat(rows, np.array(anchors, np.int64), np.array(schemes, np.int64))
        mentions = self._mentions(placed, rows, words.sentences, _twin_mentions(by_passage, pairs))
        return Batch(rows, seated, words, mentions)

    def _words(
        self, passages: Sequence[Example], by_passage: list[list[Task]], offsets: list[int], rows: Rows
    ) -> WordTargets:
        count, windows = offsets[-1], rows.windows
        opens = np.diff(windows, prepend=0) != 0
        tags, deprels = np.full((2, count), IGNORE)
        heads, tree_weights = np.arange(count), np.zeros(count, np.float32)
        anchors, anchor_weights = np.zeros((2, count, len(self.schemes)), np.float32)
        for passage, its_tasks, offset in zip(passages, by_passage, offsets, strict=False):
            words = slice(offset, offset + len(passage.words))
            if (syntax := passage.syntax) and passage.opens_sentence is not None:
                opens[words] |= passage.opens_sentence
                tags[words] = [self.tag_ids.get(tag, IGNORE) for tag in syntax.tags]
                deprels[words] = [self.deprel_ids.get(deprel, IGNORE) for deprel in syntax.deprels]
                heads[words], tree_weights[words] = syntax.heads + offset, TREE_WEIGHTS[syntax.source]
            if passage.advice:
                anchors[words] = passage.advice.anchors
                anchor_weights[words] = [SCHEME_WEIGHTS[scheme] for scheme in self.schemes]
            for task in its_tasks:
                column, known = self.schemes.index(task.scheme), offset + np.array(task.anchors, np.int64)
                anchors[known, column] = 1
                anchor_weights[words if task.is_complete else known, column] = task.weight
        sentences = opens.cumsum()
        is_cut_off = sentences[heads] != sentences
        columns = np.where(is_cut_off, IGNORE, rows.word_columns[heads])
        deprels[is_cut_off] = IGNORE
        return WordTargets(sentences, tags, columns, deprels, tree_weights, anchors, anchor_weights)

    def _mentions(
        self,
        placed: list[tuple[int, Task]],
        rows: Rows,
        sentences: NDArray[np.int64],
        twins: NDArray[np.int64],
    ) -> MentionTargets:
        sizes = [len(task.facts) for _, task in placed]
        count = sum(sizes)
        facts = np.zeros((count, FACTS), np.int32)
        firsts, lasts, types = np.full((3, count), IGNORE)
        codes = np.zeros((count, 1 + max(sizes, default=0)), np.int8)
        chances, weights = np.zeros((count, ANSWERS), np.float32), np.zeros(count, np.float32)
        start = 0
        for (offset, task), size in zip(placed, sizes, strict=True):
            part = slice(start, start + size)
            facts[part], weights[part] = task.facts, task.weight
            codes[part, : 1 + size], chances[part] = task.answers
            for mention, gold in enumerate(task.exact, start):
                if gold:
                    types[mention] = self.type_ids.get(gold.type, IGNORE)
                    first, last = offset + gold.words[0], offset + gold.words[-1]
                    if sentences[first] == sentences[last]:
                        firsts[mention], lasts[mention] = rows.word_columns[first], rows.word_columns[last]
            start = part.stop
        return MentionTargets(facts, firsts, lasts, types, codes, chances, weights, twins)


def _twin_mentions(by_passage: list[list[Task]], pairs: list[tuple[int, int]]) -> NDArray[np.int64]:
    firsts = np.cumsum([0, *(sum(len(task.facts) for task in its_tasks) for its_tasks in by_passage)])
    sides = [[mention for pair in pairs for mention in range(*firsts[pair[side] :][:2])] for side in (0, 1)]
    return np.array(sides, np.int64)

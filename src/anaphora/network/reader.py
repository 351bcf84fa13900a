"""Run the network over a document, window by window, for its sentences, tags, trees and mentions."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from anaphora.core.document import ROOT, Document, Sentence, Token, in_order
from anaphora.core.pronouns import with_own_gender
from anaphora.core.schemes import Scheme
from anaphora.grammar.heads import anchor_of
from anaphora.grammar.nouns import is_plainly_a_name
from anaphora.network.features import describe
from anaphora.network.sessions import Network
from anaphora.network.spans import Extent, best_extents, candidate_anchors
from anaphora.network.trees import best_trees
from anaphora.network.windows import break_strengths
from anaphora.parallel import ordered_map
from anaphora.text.runs import runs_of
from anaphora.text.words import Words

WINDOW_PIECES = 350


class Found(Struct, frozen=True, gc=False):
    """A mention as the network sees it."""

    extent: Extent
    type: str
    score: float
    given: int | None = None  # its index in `Document.mentions`, if the caller brought it
    is_label: bool = False  # of a speaker


@dataclass(frozen=True)
class Reading:
    """A parsed document, and its mentions in the order of their anchors, with their facts."""

    document: Document
    words: Words
    mentions: list[Found]
    facts: NDArray[np.int32]


class _Part(NamedTuple):
    """What one window gave. Indices count from the start of the document."""

    opens: NDArray[np.bool_]
    tags: list[int]
    heads: list[int]
    deprels: list[str]
    mentions: list[Found]
    vectors: NDArray[np.float32]


class Reader:
    """One pass over a tokenised document. Whatever the document already holds is used as given."""

    def __init__(self, network: Network, document: Document, scheme: Scheme) -> None:
        self.network, self.document = network, document
        self.scheme = network.labels.schemes.index(scheme)
        self.parsed = document.parsed
        self.words = Words.of(document)
        self.pieces = network.vocabulary.pieces(self.words)
        self.opens = np.zeros(len(self.words), bool)
        self.opens[[sentence.tokens.start for sentence in document.sentences]] = True
        given = sorted(enumerate(document.mentions or ()), key=lambda pair: in_order(pair[1]))
        self.given = [(index, document.covering(mention.span)) for index, mention in given]
        labels = (document.covering(turn.label) for turn in document.turns or () if turn.label)
        self.labels = {words.start: words for words in labels if words}

    def read(
        self, workers: int = 1, progress: Callable[[float], None] | None = None
    ) -> tuple[Reading, NDArray[np.float32]]:
        """The reading and its mentions' vectors. `progress` is told the share that each window adds."""
        strengths = self.opens.astype(np.int8) if self.document.sentences else break_strengths(self.words)
        windows = list(self.pieces.cut(strengths, WINDOW_PIECES))
        parts = []
        for part in ordered_map(self._window, windows, min(workers, len(windows))):
            parts.append(part)
            if progress:
                progress(len(part.heads) / len(self.words))
        opens = self.opens if self.document.sentences else np.concatenate([part.opens for part in parts])
        heads = list(chain.from_iterable(part.heads for part in parts))
        mentions = [mention for part in parts for mention in part.mentions]
        facts = describe((mention.extent for mention in mentions), self.words, opens.cumsum().tolist(), heads)
        vectors = np.concatenate([part.vectors for part in parts])
        return Reading(self._document(parts, opens), self.words, mentions, facts), vectors

    def _window(self, window: range) -> _Part:
        network = self.network
        states, tags, opening, arcs, anchor_scores = network.tagger(*self.pieces.window(window))

        part = slice(window.start, window.stop)
        opens = (
            self.opens[part].copy()
            if self.document.sentences
            else (opening > 0) | self.words.opens_paragraph[part]
        )
        opens[0] = True
        sentences = opens.cumsum()
        if self.parsed:
            tokens = enumerate(self.document.tokens[part], window.start)
            heads = [i if token.head is None or token.head == ROOT else token.head for i, token in tokens]
            deprels = [token.deprel or "dep" for token in self.document.tokens[part]]
        else:
            tree = best_trees(arcs, sentences)
            [scores] = network.labeller(states, tree)
            root = network.labels.deprels.index("root")
            scores[:, root] = np.where(tree == np.arange(len(tree)), np.inf, -np.inf)
            heads = (tree + window.start).tolist()
            deprels = [network.labels.deprels[best] for best in scores.argmax(1).tolist()]

        if self.document.mentions is None:
            scores = anchor_scores[:, self.scheme]
            mentions, vectors = self._find_mentions(
                window, states, sentences, scores, network.conjunctions[tags]
            )
        else:
            mentions, vectors = self._given_mentions(window, states, heads, deprels)
        return _Part(opens, tags.tolist(), heads, deprels, mentions, vectors)

    def _examine(self, states: NDArray[np.float32], anchors: NDArray[np.int64]) -> list[NDArray[np.float32]]:
        """The mention head's outputs. An empty input cannot be quantised, so it gets one spare row."""
        outputs = self.network.mentions(
            states, anchors if len(anchors) else np.zeros(1, np.int64), np.array([self.scheme])
        )
        return [output[: len(anchors)] for output in outputs]

    def _find_mentions(
        self,
        window: range,
        states: NDArray[np.float32],
        sentences: NDArray[np.int64],
        scores: NDArray[np.float32],
        is_conjunction: NDArray[np.bool_],
    ) -> tuple[list[Found], NDArray[np.float32]]:
        labels = [self.labels[word] for word in window if word in self.labels] if self.labels else []
        for label in labels:  # a speaker's label is one mention, whatever the network thinks
            scores[label.start - window.start : label.stop - window.start] = -np.inf
            scores[label.start - window.start] = np.inf
        anchors = candidate_anchors(scores, is_conjunction)
        starts, ends, types, vectors = self._examine(states, anchors)
        extents = best_extents(anchors, starts, ends, sentences, window.start)
        found = []
        for extent, type, score in zip(
            extents, types.argmax(1).tolist(), scores[anchors].tolist(), strict=True
        ):
            if words := self.labels.get(extent.anchor):
                found.append(
                    Found(Extent(words.start, words.start, words.stop), "person", np.inf, is_label=True)
                )
            else:
                found.append(Found(extent, self.network.labels.types[type], score))
        surest = {found[i].extent[1:]: i for i in scores[anchors].argsort(kind="stable").tolist()}
        kept = sorted(surest.values())  # one anchor for each span
        return [found[i] for i in kept], vectors[kept]

    def _given_mentions(
        self, window: range, states: NDArray[np.float32], heads: list[int], deprels: list[str]
    ) -> tuple[list[Found], NDArray[np.float32]]:
        first, stop = (
            bisect_left(self.given, i, key=lambda pair: pair[1].start) for i in (window.start, window.stop)
        )
        tree = [head - window.start for head in heads], deprels
        extents = []
        for index, words in self.given[first:stop]:
            inside = range(words.start - window.start, min(words.stop, window.stop) - window.start)
            extents.append((Extent(window.start + anchor_of(inside, *tree), words.start, words.stop), index))
        extents.sort()
        anchors = np.array([extent.anchor - window.start for extent, _ in extents], np.int64)
        _, _, types, vectors = self._examine(states, anchors)
        names = [self.network.labels.types[type] for type in types.argmax(1).tolist()]
        return [
            Found(extent, name, np.inf, index) for (extent, index), name in zip(extents, names, strict=True)
        ], vectors

    def _document(self, parts: list[_Part], opens: NDArray[np.bool_]) -> Document:
        sentences = self.document.sentences or tuple(map(Sentence, runs_of(opens.cumsum())))
        guesses = chain.from_iterable(zip(part.tags, part.heads, part.deprels, strict=True) for part in parts)
        tokens = []
        root = None
        for i, (token, fresh, (tag, head, deprel)) in enumerate(
            zip(self.document.tokens, opens.tolist(), guesses, strict=True)
        ):
            if fresh:
                root = None
            if head == i and (root is None or self.parsed):
                root, head = i, ROOT
            elif head == i and root is not None:  # a given sentence that is longer than a window
                head, deprel = root, "parataxis"
            upos, xpos, feats = self.network.labels.tags[tag]
            if upos in ("PRON", "NOUN", "INTJ") and is_plainly_a_name(token.text):
                upos, xpos, feats = "PROPN", "NNP", "Number=Sing"
            elif upos == "PRON":
                feats = with_own_gender(token.text, feats)
            if token.upos:
                upos, feats = token.upos, token.feats
            tokens.append(
                Token(
                    token.start,
                    token.end,
                    token.text,
                    upos,
                    token.xpos or xpos,
                    feats,
                    head,
                    deprel,
                    token.lemma,
                )
            )
        return replace(self.document, tokens=tuple(tokens), sentences=sentences)

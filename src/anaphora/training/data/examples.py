"""Annotated documents as word indices, which is how the network learns from them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

import numpy as np
from msgspec import structs
from numpy.typing import NDArray

from anaphora.analysis import tokenised
from anaphora.core.document import ROOT, Document, Token
from anaphora.core.schemes import Scheme
from anaphora.formats.gap import Question
from anaphora.network.reader import Reader
from anaphora.network.sessions import Network
from anaphora.network.spans import Extent
from anaphora.network.windows import break_strengths
from anaphora.result import Resolution
from anaphora.text.words import Words

Tag = tuple[str, str, str]
# What an annotation marks: every mention; the mentions that corefer, with rough bounds; or only some
Marks = Literal["everything", "chains", "some"]

# The features that agreement, binding and phrase trees need
FEATURES = {
    "Case",
    "Definite",
    "Gender",
    "Number",
    "Person",
    "Poss",
    "PronType",
    "Reflex",
    "VerbForm",
    "Voice",
}


class Gold(NamedTuple):
    """An annotated mention."""

    words: range
    entity: int
    type: str | None = None
    continues: bool = False  # its entity was mentioned before the passage began


class Choice(NamedTuple):
    """A GAP question: only this pronoun's relation to these two names is known."""

    pronoun: range
    names: tuple[range, ...]
    answers: tuple[bool, bool]


class Syntax(NamedTuple):
    tags: list[Tag]
    heads: NDArray[np.int64]  # a root heads itself
    deprels: list[str]
    source: Literal["annotators", "teacher", "default model"] = "annotators"

    def part(self, words: slice) -> "Syntax":
        return Syntax(self.tags[words], self.heads[words] - words.start, self.deprels[words], self.source)


class Advice(NamedTuple):
    """How sure a teacher was of a passage's labels. Its mentions are the example's `proposed`."""

    anchors: NDArray[np.float16]  # [words, schemes]: the chance that a word is an anchor
    entities: NDArray[np.int32]  # [mentions]
    options: NDArray[np.int32]  # [mentions, a few]: the entities that it is likeliest to join
    chances: NDArray[np.float16]  # [mentions, 1 + a few]: that it joins none, and each of those


@dataclass(frozen=True)
class Example:
    words: Words
    opens_sentence: NDArray[np.bool_] | None = None
    syntax: Syntax | None = None
    mentions: dict[Scheme, list[Gold]] = field(default_factory=dict)  # by scheme
    choice: Choice | None = None
    marks: Marks = "everything"
    proposed: list[Extent] = field(default_factory=list)  # the mentions that a network finds in it
    advice: Advice | None = None
    twin: "Example | None" = None  # the same with the other gender's pronouns, to be answered alike

    def breaks(self) -> NDArray[np.int8]:
        """As `break_strengths`, but from the annotated sentences where there are any."""
        known = self.opens_sentence
        return break_strengths(self.words) if known is None else known.astype(np.int8) * np.int8(2)

    def passage(self, start: int, stop: int) -> "Example":
        """The sentences from word `start` up to word `stop`."""
        if stop - start == len(self.words):
            return self
        part = slice(start, stop)
        syntax = self.syntax and self.syntax.part(part)
        mentions = {}
        for scheme, golds in self.mentions.items():
            earlier = {gold.entity for gold in golds if gold.words.start < start}
            mentions[scheme] = [
                Gold(range(words.start - start, words.stop - start), entity, type, entity in earlier)
                for words, entity, type, _ in golds
                if start <= words.start and words.stop <= stop
            ]
        opens_sentence = None if self.opens_sentence is None else self.opens_sentence[part]
        proposed = [
            Extent(anchor - start, first - start, end - start)
            for anchor, first, end in self.proposed
            if start <= first and end <= stop
        ]
        return Example(self.words[part], opens_sentence, syntax, mentions, None, self.marks, proposed)


def annotated(
    document: Document, keys: Mapping[Scheme, Resolution], network: Network, marks: Marks = "everything"
) -> Example:
    """An example with a key for each scheme. The `network` proposes mentions, and any trees that it lacks."""
    has_trees = document.parsed
    proposed: list[Extent] = []
    if keys or not has_trees:
        document, proposed = _read(document, network, next(iter(keys), "gum"))
    mentions = {scheme: _golds(document, key) for scheme, key in keys.items()}
    return replace(_parsed(document, has_trees), mentions=mentions, marks=marks, proposed=proposed)


def asked(question: Question, network: Network) -> Example:
    document, proposed = _read(question.document, network, "gum")
    names = tuple(document.covering(name) for name in question.names)
    choice = Choice(document.covering(question.pronoun), names, question.answers)
    return replace(_parsed(document, has_trees=False), choice=choice, proposed=proposed)


def _read(document: Document, network: Network, scheme: Scheme) -> tuple[Document, list[Extent]]:
    if document.parsed:
        bare = structs.replace(document, mentions=None)
    else:
        bare = Document(document.text, turns=document.turns)
    reading, _ = Reader(network, tokenised(bare), scheme).read()
    return reading.document, [found.extent for found in reading.mentions]


def _parsed(document: Document, has_trees: bool) -> Example:
    tokens = document.tokens
    opens_sentence = np.zeros(len(tokens), bool)
    opens_sentence[[sentence.tokens.start for sentence in document.sentences]] = True
    heads = np.array([i if token.head == ROOT else token.head for i, token in enumerate(tokens)], np.int64)
    deprels = [token.deprel or "dep" for token in tokens]
    syntax = Syntax(list(map(_tag, tokens)), heads, deprels, "annotators" if has_trees else "default model")
    return Example(Words.of(document), opens_sentence, syntax)


def _golds(document: Document, key: Resolution) -> list[Gold]:
    golds = [
        Gold(document.covering(mention.span), entity.id, mention.type)
        for entity in key.entities
        for mention in entity.mentions
        if mention.text
    ]
    return [gold for gold in golds if gold.words]


def _tag(token: Token) -> Tag:
    feats = "|".join(pair for pair in token.feats.split("|") if pair.partition("=")[0] in FEATURES)
    return token.upos or "X", token.xpos or "_", feats

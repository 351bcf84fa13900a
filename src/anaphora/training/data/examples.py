"""Annotated documents as word indices, which is how the network learns from them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from anaphora.analysis import parsed, tokenised
from anaphora.core.document import ROOT, Document, Token
from anaphora.core.schemes import Scheme
from anaphora.formats.gap import Question
from anaphora.network.sessions import Network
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
    is_guessed: bool = False  # by the default model, and not annotated


@dataclass(frozen=True)
class Example:
    words: Words
    opens_sentence: NDArray[np.bool_] | None = None
    syntax: Syntax | None = None
    mentions: dict[Scheme, list[Gold]] = field(default_factory=dict)  # by scheme
    choice: Choice | None = None
    marks: Marks = "everything"
    taught: tuple[Scheme, ...] = ()  # the schemes in which a teacher labels it
    twin: "Example | None" = None  # the same with the other gender's pronouns, to be answered alike

    def breaks(self) -> NDArray[np.int8]:
        """As `break_strengths`, but from the annotated sentences where there are any."""
        known = self.opens_sentence
        return break_strengths(self.words) if known is None else known.astype(np.int8) * np.int8(2)

    def passage(self, start: int, stop: int) -> "Example":
        """The sentences from word `start` up to word `stop`."""
        part = slice(start, stop)
        syntax = self.syntax and Syntax(
            self.syntax.tags[part],
            self.syntax.heads[part] - start,
            self.syntax.deprels[part],
            self.syntax.is_guessed,
        )
        mentions = {}
        for scheme, golds in self.mentions.items():
            earlier = {gold.entity for gold in golds if gold.words.start < start}
            mentions[scheme] = [
                Gold(range(words.start - start, words.stop - start), entity, type, entity in earlier)
                for words, entity, type, _ in golds
                if start <= words.start and words.stop <= stop
            ]
        opens_sentence = None if self.opens_sentence is None else self.opens_sentence[part]
        return Example(
            self.words[part], opens_sentence, syntax, mentions, marks=self.marks, taught=self.taught
        )


def annotated(
    document: Document,
    keys: Mapping[Scheme, Resolution],
    marks: Marks = "everything",
    parser: Network | None = None,
) -> Example:
    """An example with a key for each scheme. A document without trees gets the `parser`'s, if any."""
    is_guessed = not document.parsed
    if is_guessed:
        bare = Document(document.text, turns=document.turns)
        document = parsed(bare, parser) if parser else tokenised(bare)
    mentions = {scheme: _golds(document, key) for scheme, key in keys.items()}
    if not document.parsed:
        return Example(Words.of(document), mentions=mentions, marks=marks)
    opens_sentence = np.zeros(len(document.tokens), bool)
    opens_sentence[[sentence.tokens.start for sentence in document.sentences]] = True
    syntax = _syntax(document.tokens, is_guessed)
    return Example(Words.of(document), opens_sentence, syntax, mentions, marks=marks)


def asked(question: Question, parser: Network) -> Example:
    document = parsed(question.document, parser)
    names = tuple(document.covering(name) for name in question.names)
    choice = Choice(document.covering(question.pronoun), names, question.answers)
    syntax = _syntax(document.tokens, is_guessed=True)
    return replace(annotated(document, {}), syntax=syntax, choice=choice)


def _golds(document: Document, key: Resolution) -> list[Gold]:
    golds = [
        Gold(document.covering(mention.span), entity.id, mention.type)
        for entity in key.entities
        for mention in entity.mentions
        if mention.text
    ]
    return [gold for gold in golds if gold.words]


def _syntax(tokens: tuple[Token, ...], is_guessed: bool) -> Syntax:
    heads = np.array([i if token.head == ROOT else token.head for i, token in enumerate(tokens)], np.int64)
    deprels = [token.deprel or "dep" for token in tokens]
    return Syntax([_tag(token) for token in tokens], heads, deprels, is_guessed)


def _tag(token: Token) -> Tag:
    feats = "|".join(pair for pair in token.feats.split("|") if pair.partition("=")[0] in FEATURES)
    return token.upos or "X", token.xpos or "_", feats

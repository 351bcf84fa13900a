"""Annotated documents as word indices, which is how the network learns from them."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from anaphora.core.document import ROOT, Document, Token
from anaphora.formats.corpora.ewt import ewt
from anaphora.formats.corpora.gap import gap, gap_file
from anaphora.formats.corpora.gum import gum, ontogum
from anaphora.formats.corpora.litbank import litbank
from anaphora.formats.corpora.winobias import winobias
from anaphora.formats.gap import Question
from anaphora.formats.inputs import read
from anaphora.network.windows import break_strengths
from anaphora.result import Resolution
from anaphora.text.words import Words, split_words

Tag = tuple[str, str, str]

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


@dataclass(frozen=True)
class Example:
    words: Words
    opens_sentence: NDArray[np.bool_] | None = None
    syntax: Syntax | None = None
    mentions: dict[str, list[Gold]] = field(default_factory=dict)  # by scheme
    choice: Choice | None = None
    partial: bool = False  # only mentions that corefer are marked, and their bounds are rough
    taught: tuple[str, ...] = ()  # the schemes in which a teacher labels it
    twin: "Example | None" = None  # the same with the other gender's pronouns, to be answered alike

    def breaks(self) -> NDArray[np.int8]:
        """As `break_strengths`, but from the annotated sentences where there are any."""
        known = self.opens_sentence
        return break_strengths(self.words) if known is None else known.astype(np.int8) * np.int8(2)

    def passage(self, start: int, stop: int) -> "Example":
        """The sentences from word `start` up to word `stop`."""
        part = slice(start, stop)
        syntax = self.syntax and Syntax(
            self.syntax.tags[part], self.syntax.heads[part] - start, self.syntax.deprels[part]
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
            self.words[part], opens_sentence, syntax, mentions, partial=self.partial, taught=self.taught
        )


def training_examples(root: Path, everyday: Path) -> dict[str, list[Example]]:
    """The train split of each corpus."""
    keys = gum(root / "gum", "train")
    pairs = zip(keys, ontogum(root / "gum", keys), strict=True)
    return {
        "gum": [annotated(key.document, gum=key, ontonotes=onto) for key, onto in pairs],
        "ewt": [annotated(key.document) for key in ewt(root / "UD_English-EWT", "train")],
        "litbank": [annotated(key.document, litbank=key) for key in litbank(root / "litbank", "train")],
        "gap": [asked(question) for question in gap(gap_file(root / "gap-coreference", "train"))],
        "everyday": [marked(key) for key in read(everyday)],
        "winobias": [marked(key) for keys in winobias(root / "corefBias", "dev").values() for key in keys],
    }


def annotated(document: Document, **keys: Resolution) -> Example:
    """An example with a key for each scheme. A text without trees is split into words our own way."""
    starts = [document.tokens[sentence.tokens.start].start for sentence in document.sentences]
    syntax = _syntax(document.tokens) if document.parsed else None
    if syntax is None:
        document = Document(document.text, tokens=split_words(document.text))
    opens_sentence = np.isin([token.start for token in document.tokens], starts)
    mentions = {
        scheme: [
            Gold(document.covering(mention.span), entity.id, mention.type)
            for entity in key.entities
            for mention in entity.mentions
            if mention.text
        ]
        for scheme, key in keys.items()
    }
    return Example(Words.of(document), opens_sentence, syntax, mentions)


def marked(key: Resolution, scheme: str = "gum", document: Document | None = None) -> Example:
    example = annotated(document or key.document, **{scheme: key})
    opens_sentence = example.opens_sentence if example.syntax else None
    return Example(example.words, opens_sentence, example.syntax, example.mentions, partial=True)


def asked(question: Question) -> Example:
    document = replace(question.document, tokens=split_words(question.document.text))
    names = tuple(document.covering(name) for name in question.names)
    return Example(
        Words.of(document), choice=Choice(document.covering(question.pronoun), names, question.answers)
    )


def _syntax(tokens: tuple[Token, ...]) -> Syntax:
    heads = np.array([i if token.head == ROOT else token.head for i, token in enumerate(tokens)], np.int64)
    return Syntax([_tag(token) for token in tokens], heads, [token.deprel or "dep" for token in tokens])


def _tag(token: Token) -> Tag:
    feats = "|".join(pair for pair in token.feats.split("|") if pair.partition("=")[0] in FEATURES)
    return token.upos or "X", token.xpos or "_", feats

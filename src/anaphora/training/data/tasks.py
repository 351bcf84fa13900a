"""What a passage's labels ask of the mention head and the linker, under each scheme that they follow."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from anaphora.core.schemes import Scheme
from anaphora.grammar.heads import anchor_of
from anaphora.network.features import Fact, describe
from anaphora.network.spans import Extent
from anaphora.training.data.examples import Choice, Example, Gold, Syntax
from anaphora.training.data.targets import (
    Answers,
    advised_answers,
    certain_answers,
    chain_targets,
    choice_targets,
    partial_targets,
    sparse_targets,
)

SCHEME_WEIGHTS = {"gum": 1.0, "litbank": 1.2, "ontonotes": 0.4}
MARKED_WEIGHT = 1.2  # of a corpus that marks less than everything
CHOICE_WEIGHT = 1.5
ADVISED_PRONOUN_WEIGHT = 2.0
DECOYS = 0.05  # the share of nouns, pronouns and conjunctions that are offered as mentions, though none

_DECOY_TAGS = {"NOUN", "PROPN", "PRON", "CCONJ"}


class Task(NamedTuple):
    """A passage's mentions under one scheme, in the order of their anchors."""

    scheme: Scheme
    facts: NDArray[np.int32]
    answers: Answers
    weight: float
    exact: list[Gold | None]  # for each mention, what its bounds and type should be, if that is known
    anchors: list[int]  # the words that are known to be anchors
    is_complete: bool = False  # whether no other word is one


def tasks(passage: Example, random: Random) -> Iterator[Task]:
    """The mentions are those of the labels, and those that a network proposed."""
    syntax = passage.syntax
    if syntax is None:
        return
    if passage.advice:
        [(scheme, golds)] = passage.mentions.items()
        facts = _facts(passage, {})
        is_pronoun = _is_pronoun(facts)
        answers = advised_answers(passage.advice, is_pronoun)
        answers.chances[is_pronoun] *= ADVISED_PRONOUN_WEIGHT
        yield Task(scheme, facts, answers, SCHEME_WEIGHTS[scheme], [*golds], [])
        return
    by_scheme = {scheme: _by_anchor(mentions, syntax) for scheme, mentions in passage.mentions.items()}
    for scheme, by_anchor in by_scheme.items():
        if passage.marks == "everything":
            # OntoNotes marks no singletons, so GUM's stand in for them where there are any.
            singletons = by_scheme.get("gum", {}) if scheme == "ontonotes" else {}
            yield _whole(passage, scheme, by_anchor, singletons, _decoys(syntax, random))
        else:
            yield _marked(passage, scheme, by_anchor, syntax)
    if passage.choice:
        yield _choice(passage, passage.choice, syntax)


def _by_anchor(mentions: list[Gold], syntax: Syntax) -> dict[int, Gold]:
    """Of several mentions with one anchor, the longest stays."""
    heads = syntax.heads.tolist()
    by_length = sorted(mentions, key=lambda gold: len(gold.words))
    return {anchor_of(gold.words, heads, syntax.deprels): gold for gold in by_length}


def _decoys(syntax: Syntax, random: Random) -> dict[int, range]:
    """A network has its train split by heart, and proposes too few false mentions there."""
    words = (word for word, (upos, _, _) in enumerate(syntax.tags) if upos in _DECOY_TAGS)
    return {word: range(word, word + 1) for word in words if random.random() < DECOYS}


def _facts(
    passage: Example, spans: Mapping[int, range], others: Mapping[int, range] | None = None
) -> NDArray[np.int32]:
    """For the proposed mentions, with `spans` overruling them, and `others` where neither has the anchor."""
    assert passage.syntax is not None and passage.opens_sentence is not None
    proposed = {anchor: range(start, end) for anchor, start, end in passage.proposed}
    by_anchor = {**(others or {}), **proposed, **spans}
    extents = (Extent(anchor, words.start, words.stop) for anchor, words in sorted(by_anchor.items()))
    return describe(
        extents, passage.words, passage.opens_sentence.cumsum().tolist(), passage.syntax.heads.tolist()
    )


def _spans(golds: Mapping[int, Gold]) -> dict[int, range]:
    return {anchor: gold.words for anchor, gold in golds.items()}


def _is_pronoun(facts: NDArray[np.int32]) -> NDArray[np.bool_]:
    return facts[:, Fact.PRONOUN] > 0


def _whole(
    passage: Example,
    scheme: Scheme,
    golds: dict[int, Gold],
    singletons: dict[int, Gold],
    decoys: dict[int, range],
) -> Task:
    facts = _facts(passage, _spans(golds), decoys | _spans(singletons))
    exact = [golds.get(anchor) for anchor in facts[:, Fact.ANCHOR].tolist()]
    answers = certain_answers(chain_targets(exact, _is_pronoun(facts)))
    return Task(
        scheme, facts, answers, SCHEME_WEIGHTS[scheme], exact, [*golds, *singletons], is_complete=True
    )


def _marked(passage: Example, scheme: Scheme, golds: dict[int, Gold], syntax: Syntax) -> Task:
    facts = _facts(passage, {}, _spans(golds))
    anchors = facts[:, Fact.ANCHOR].tolist()
    marked = [golds.get(anchor) for anchor in anchors]
    if passage.marks == "some":
        targets, known = sparse_targets(marked, _is_pronoun(facts)), []
    else:
        relations = zip(syntax.heads.tolist(), syntax.deprels, strict=True)
        predicates = {head for head, deprel in relations if deprel == "cop"}
        is_aside = [
            anchor in predicates or syntax.deprels[anchor] in ("appos", "xcomp") for anchor in anchors
        ]
        targets, known = partial_targets(marked, _is_pronoun(facts), np.array(is_aside, bool)), list(golds)
    return Task(scheme, facts, certain_answers(targets), MARKED_WEIGHT, [None] * len(facts), known)


def _choice(passage: Example, choice: Choice, syntax: Syntax) -> Task:
    spans = choice.pronoun, *choice.names
    anchors = [anchor_of(words, syntax.heads.tolist(), syntax.deprels) for words in spans]
    facts = _facts(passage, dict(zip(anchors, spans, strict=True)))
    answers = certain_answers(choice_targets(facts, passage.words, anchors, choice.answers))
    return Task("gum", facts, answers, CHOICE_WEIGHT, [None] * len(facts), [])

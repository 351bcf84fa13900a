"""Fit the decoder's ranking of entities to a model folder. Its probabilities are those of the links.

A network has learned its train splits by heart, so its faults show only on dev data.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array

from anaphora.analysis import tokenised
from anaphora.core.document import Document
from anaphora.core.entities import Entity
from anaphora.core.schemes import Scheme
from anaphora.evaluation.bias import gap_answers
from anaphora.evaluation.matching import Comparison
from anaphora.formats import read
from anaphora.formats.corpora.gap import gap, gap_file
from anaphora.formats.corpora.gum import COMMERCIAL_GENRES, gum
from anaphora.formats.corpora.litbank import litbank
from anaphora.formats.gap import Question
from anaphora.network.labels import Labels
from anaphora.network.reader import Reading
from anaphora.network.scorer import Scorer
from anaphora.resolvers.neural.decoder import Decoder
from anaphora.resolvers.neural.ranking import (
    NETWORK,
    PLAIN_SUMS,
    PRONOUN_KINDS,
    Features,
    Weights,
)
from anaphora.resolvers.neural.resolver import NeuralResolver
from anaphora.result import Resolution

ROUNDS = 2  # of decoding and fitting, so that the entities in the examples are ones that the weights make
# A weight is the sum of a part for all pronouns or all nouns and a part for its kind. These hold them back.
SHARED_L2, KIND_L2 = 3.0, 30.0


class JudgedChoice(NamedTuple):
    """One mention's options, and which of them are right."""

    kind: str
    options: list[Features]
    are_right: list[bool]


@dataclass
class Sample:
    """A dev document as the network read it. The scorer remembers its scores, so decoding again is quick."""

    resolver: NeuralResolver
    reading: Reading
    scorer: Scorer
    key: Resolution | Question

    def examples(self, weights: Weights) -> Iterator[JudgedChoice]:
        decoder = self.resolver.decoder(self.reading, weights, record=True)
        decoder.run(self.scorer)
        if isinstance(self.key, Question):
            return _gap_examples(decoder, self.key)
        return _chain_examples(decoder, self.key, self.resolver.hidden(decoder))


def calibrate(folder: Path, corpora_folder: Path, data_folder: Path) -> None:
    """Fit the weights, and write them into the folder's `model.json`.

    `data_folder` holds the project's own passages, in `everyday/dev` and `documents/dev`.
    """
    samples = []
    for scheme, keys in dev_sets(corpora_folder, data_folder):
        resolver = NeuralResolver(model=folder, scheme=scheme)
        for key in keys:
            reading, scorer = resolver.read(tokenised(Document(key.document.text)), resolver.threads)
            samples.append(Sample(resolver, reading, scorer, key))
    file = folder / "model.json"
    labels = msgspec.json.decode(file.read_bytes(), type=Labels)
    file.write_bytes(msgspec.json.encode(msgspec.structs.replace(labels, ranking=fit_ranking(samples))))


def dev_sets(corpora: Path, data: Path) -> Iterator[tuple[Scheme | None, Sequence[Resolution | Question]]]:
    """Of GUM, only the genres that may be trained on."""
    yield (
        "gum",
        [key for key in gum(corpora / "gum", "dev") if str(key.id).split("_")[1] in COMMERCIAL_GENRES],
    )
    yield "litbank", litbank(corpora / "litbank", "dev")
    yield None, gap(gap_file(corpora / "gap-coreference", "dev"))
    yield None, [*read(data / "everyday" / "dev"), *read(data / "documents" / "dev")]


def fit_ranking(samples: Sequence[Sample]) -> dict[str, dict[str, float]]:
    weights = {kind: dict(plain) for kind, plain in PLAIN_SUMS.items()}
    for _ in range(ROUNDS):
        weights = fit_weights([example for sample in samples for example in sample.examples(weights)])
    return weights


def fit_weights(examples: Sequence[JudgedChoice]) -> dict[str, dict[str, float]]:
    """Make the right options likely together. With no examples, the weights are those of plain sums."""
    columns: dict[tuple[str, str], int] = {}
    rows, places, values = [], [], []
    log_sums: list[float] = []  # the scores that the weights start from
    for example in examples:
        for features in example.options:
            for group in (_side(example.kind), example.kind):
                for name, value in features.items():
                    rows.append(len(log_sums))
                    places.append(columns.setdefault((group, name), len(columns)))
                    values.append(value)
            log_sums.append(features[NETWORK])
    design = csr_array((values, (rows, places)), (len(log_sums), len(columns)))
    sizes = np.array([len(example.options) for example in examples])
    starts = sizes.cumsum() - sizes
    are_right = np.concatenate([example.are_right for example in examples])
    penalties = np.array([KIND_L2 if group in PLAIN_SUMS else SHARED_L2 for group, _ in columns])
    offsets = np.array(log_sums)
    scales = (design.power(2).sum(0) / 10 + penalties) ** -0.5  # without which it converges slowly

    def loss(point: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        changes = point * scales
        odds = np.exp(offsets + design @ changes)
        right_odds = odds * are_right
        totals, right_totals = np.add.reduceat(odds, starts), np.add.reduceat(right_odds, starts)
        errors = odds / totals.repeat(sizes) - right_odds / right_totals.repeat(sizes)
        value = np.log(totals / right_totals).sum() + penalties @ changes**2 / 2
        return value, (errors @ design + penalties * changes) * scales

    best = minimize(loss, np.zeros(len(columns)), jac=True, method="L-BFGS-B", tol=1e-7).x * scales
    weights = {kind: dict(plain) for kind, plain in PLAIN_SUMS.items()}
    for (group, name), change in sorted(zip(columns, best.tolist(), strict=True)):
        for kind, of_kind in weights.items():
            if group in (kind, _side(kind)):
                of_kind[name] = round(of_kind.get(name, 0) + change, 3)
    return weights


def _side(kind: str) -> str:
    return "pronouns" if kind in PRONOUN_KINDS else "nouns"


def _chain_examples(decoder: Decoder, key: Resolution, hidden: set[int]) -> Iterator[JudgedChoice]:
    """A link is right if both its ends are in one key entity. Where none is, a new entity is right."""
    truths = _key_entities(decoder, key)
    for mention, (choice, decision) in enumerate(zip(decoder.choices, decoder.decisions, strict=True)):
        if mention in hidden:  # a link to it goes on to where it points
            truths[mention] = None if decision.antecedent is None else truths[decision.antecedent]
        elif choice.new.features and mention not in decoder.deixis.spoken:
            options = [option for option in choice.options if option.features]
            truth = truths[mention]
            are_right = [truth is not None and truths[option.antecedent] == truth for option in options]
            features = [option.features for option in (*options, choice.new)]
            yield JudgedChoice(choice.kind, features, [*are_right, not any(are_right)])


def _key_entities(decoder: Decoder, key: Resolution) -> list[int | None]:
    """For each mention, its entity in the key. A key without trees takes its heads from the network's."""
    document = decoder.tree.document
    alone = tuple(Entity(markable.index, "", None, (markable.mention,)) for markable in decoder.markables)
    parsed = key if key.document.parsed else replace(key, document=document)
    matching = Comparison(
        parsed, Resolution(document, alone, algorithm=NeuralResolver.name), "head"
    ).matching(singletons=True)
    truths: list[int | None] = [None] * len(alone)
    for response, partner in matching.partners.items():
        truths[matching.responses[response].entity] = matching.keys[partner].entity
    return truths


def _gap_examples(decoder: Decoder, question: Question) -> Iterator[JudgedChoice]:
    """An option is right if the pronoun's joining it would answer the question."""
    for pronoun, choice in zip(decoder.markables, decoder.choices, strict=True):
        if pronoun.mention.span != question.pronoun or not choice.new.features:
            continue
        options = [option for option in (*choice.options, choice.new) if option.features]
        are_right = []
        for option in options:
            earlier = decoder.markables[: pronoun.index]
            members = [
                other.mention for other in earlier if decoder.decisions[other.index].entity == option.entity
            ]
            joined = Entity(0, "", None, (*members, pronoun.mention))
            are_right.append(
                gap_answers(question, Resolution(question.document, (joined,))) == question.answers
            )
        if any(are_right):
            yield JudgedChoice(choice.kind, [option.features for option in options], are_right)

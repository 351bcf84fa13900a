"""Train `naive-bayes`, `log-linear` or `mention-pair`, from annotated text or from raw text."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from anaphora.analysis import analysed
from anaphora.core.document import Document
from anaphora.core.errors import AnaphoraError
from anaphora.grammar.agreement import clash
from anaphora.grammar.markable import Markable
from anaphora.network.sessions import open_network
from anaphora.resolvers.classical.features import (
    PAIR_FEATURES,
    PRONOUN_FEATURES,
    Codes,
    Describer,
    FeatureValues,
    Shortlist,
)
from anaphora.resolvers.classical.linear import Coefficients, LinearModel
from anaphora.resolvers.classical.shortlists import (
    PAIR_WINDOW,
    PRONOUN_WINDOW,
    pair_shortlists,
    pronoun_shortlists,
)
from anaphora.resolvers.classical.state import State
from anaphora.result import Resolution
from anaphora.training.fit.linear import log_linear, naive_bayes

FITTERS = {"naive-bayes": naive_bayes, "log-linear": log_linear, "mention-pair": log_linear}
ROUNDS = 2  # in which self-training labels the pronouns by its own model, and learns again

Corefers = NDArray[np.bool_]


def train(algorithm: str, keys: Iterable[Resolution]) -> Coefficients:
    """Learn from documents with their entities."""
    return fit_to(algorithm, ((state_of(key.document), key) for key in keys))


def fit_to(algorithm: str, examples: Iterable[tuple[State, Resolution]]) -> Coefficients:
    """Learn from keys, each with its `state_of`, which serves any number of algorithms."""
    if algorithm not in FITTERS:
        raise AnaphoraError(f"cannot train {algorithm!r}: choose from {', '.join(FITTERS)}")
    if algorithm == "mention-pair":
        features, label = PAIR_FEATURES, _labelled_pairs
    else:
        features, label = PRONOUN_FEATURES, _labelled_pronouns
    rows = []
    labels = []
    for state, key in examples:
        shortlists = []
        for shortlist, corefers in label(state, state.entities_in(key)):
            shortlists.append(shortlist)
            labels += corefers
        rows.append(Describer(state).rows(shortlists, features))
    return _fit(algorithm, features, rows, np.array(labels, bool))


class _Unlabelled(NamedTuple):
    """A pronoun of raw text, with its candidates' features and classes, and which of them grammar allows.

    `seed` is its only plausible class, if it has just one.
    """

    markable: int
    rows: Codes
    classes: list[int]
    allowed: NDArray[np.bool_]
    seed: int | None


def self_train(algorithm: str, documents: Iterable[Document], rounds: int = ROUNDS) -> Coefficients:
    """Learn from raw text (Kehler et al. 2004): label its pronouns, learn from that, and label them again."""
    if algorithm not in ("naive-bayes", "log-linear"):
        raise AnaphoraError("only naive-bayes and log-linear can learn from raw text")
    texts = [list(_unlabelled(state_of(document))) for document in documents]
    rows = [pronoun.rows for pronouns in texts for pronoun in pronouns]
    model = None
    for _ in range(1 + rounds):
        labels = [label for pronouns in texts for label in _guessed(pronouns, model)]
        coefficients = _fit(algorithm, PRONOUN_FEATURES, rows, np.array(labels, bool))
        model = LinearModel(coefficients, PRONOUN_FEATURES)
    return coefficients


def _unlabelled(state: State) -> Iterator[_Unlabelled]:
    state.form_classes()
    describer = Describer(state)
    for shortlist in pronoun_shortlists(state, PRONOUN_WINDOW):
        pronoun, banned = shortlist.anaphor, state.banned(shortlist.anaphor)
        candidates = [candidate.markable for candidate in shortlist.candidates]
        allowed = [
            not (clash(pronoun.profile, other.profile) or state.entity(other) in banned)
            for other in candidates
        ]
        if any(allowed):
            near = (
                other for other in compress(candidates, allowed) if pronoun.sentence - other.sentence <= 1
            )
            plausible = set(map(state.entity, near))
            seed = plausible.pop() if len(plausible) == 1 else None
            rows = describer.rows([shortlist], PRONOUN_FEATURES)
            yield _Unlabelled(
                pronoun.index, rows, list(map(state.entity, candidates)), np.array(allowed), seed
            )


def _guessed(pronouns: Sequence[_Unlabelled], model: LinearModel | None) -> Iterator[bool]:
    """For each candidate of a text's pronouns, whether it is taken to corefer.

    A pronoun without a seed takes the likeliest that is allowed, or before there is a model the first.
    It joins that class, or else earlier pronouns would all count as wrong, and the model would shun them.
    """
    joined: dict[int, int] = {}
    for markable, rows, classes, allowed, seed in pronouns:
        merits = model.probabilities(rows) * allowed if model else allowed
        chosen = classes[merits.argmax()] if seed is None else seed
        joined[markable] = joined.get(chosen, chosen)
        yield from (joined.get(other, other) == joined[markable] for other in classes)


def state_of(document: Document) -> State:
    return State(analysed(replace(document, mentions=None), network=open_network()))


def _fit(algorithm: str, features: FeatureValues, rows: list[Codes], labels: Corefers) -> Coefficients:
    if labels.all() or not labels.any():
        raise AnaphoraError(
            f"there is nothing to learn from: {labels.sum()} of the {len(labels)} pairs of mentions corefer"
        )
    return FITTERS[algorithm](algorithm, features, np.concatenate(rows), labels)


def _labelled_pronouns(state: State, entities: dict[Markable, int]) -> Iterator[tuple[Shortlist, list[bool]]]:
    for shortlist in pronoun_shortlists(state, PRONOUN_WINDOW):
        yield shortlist, _corefers(shortlist, entities)


def _labelled_pairs(state: State, entities: dict[Markable, int]) -> Iterator[tuple[Shortlist, list[bool]]]:
    """The nearest true antecedent, and the mentions between."""
    for shortlist in pair_shortlists(state, PAIR_WINDOW):
        labels = _corefers(shortlist, entities)
        if True in labels:
            stop = labels.index(True) + 1
            yield Shortlist(shortlist.anaphor, shortlist.candidates[:stop]), labels[:stop]


def _corefers(shortlist: Shortlist, entities: dict[Markable, int]) -> list[bool]:
    """For each candidate, whether the key has it in the anaphor's entity."""
    entity = entities.get(shortlist.anaphor)
    return [
        entity is not None and entities.get(candidate.markable) == entity
        for candidate in shortlist.candidates
    ]

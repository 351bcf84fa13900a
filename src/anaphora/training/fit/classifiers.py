"""Train `naive-bayes`, `log-linear` or `mention-pair`, from annotated text or from raw text."""

from collections.abc import Iterable, Iterator, Sequence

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
    Describer,
    Features,
    Indices,
    Question,
)
from anaphora.resolvers.classical.linear import LinearModel, Parameters
from anaphora.resolvers.classical.questions import (
    PAIR_WINDOW,
    PRONOUN_WINDOW,
    pair_questions,
    pronoun_questions,
)
from anaphora.resolvers.classical.state import State
from anaphora.result import Resolution
from anaphora.training.fit.linear import log_linear, naive_bayes

FITTERS = {"naive-bayes": naive_bayes, "log-linear": log_linear, "mention-pair": log_linear}
ROUNDS = 2  # in which self-training labels every pronoun and learns again

Labels = NDArray[np.bool_]


def train(algorithm: str, keys: Iterable[Resolution]) -> Parameters:
    """Learn from documents with their entities."""
    features = PAIR_FEATURES if _checked(algorithm) == "mention-pair" else PRONOUN_FEATURES
    rows, labels = [], []
    for key in keys:
        state = _state(key.document)
        entities = state.entities_in(key)
        labelled = list((_pairs if algorithm == "mention-pair" else _pronouns)(state, entities))
        rows.append(Describer(state).rows([question for question, _ in labelled], features))
        labels += [label for _, own in labelled for label in own]
    return _fit(algorithm, features, rows, np.array(labels, bool))


def self_train(algorithm: str, documents: Iterable[Document], rounds: int = ROUNDS) -> Parameters:
    """Learn from raw text (Kehler et al. 2004), starting from the pronouns with one plausible antecedent."""
    if algorithm not in ("naive-bayes", "log-linear"):
        raise AnaphoraError("only naive-bayes and log-linear can learn from raw text")
    rows: list[Indices] = []
    classes: list[NDArray[np.int64]] = []
    seeds: list[int | None] = []
    for document in documents:
        state = _state(document)
        state.form_classes()
        describer = Describer(state)
        for question in pronoun_questions(state, PRONOUN_WINDOW):
            if question[1]:
                rows.append(describer.rows([question], PRONOUN_FEATURES))
                classes.append(np.array([state.entity(own.markable) for own in question[1]]))
                seeds.append(_only_plausible(state, question))

    def learn(chosen: Sequence[int | None]) -> Parameters:
        known = [i for i, entity in enumerate(chosen) if entity is not None]
        labels = np.concatenate([np.zeros(0, bool), *(classes[i] == chosen[i] for i in known)])
        return _fit(algorithm, PRONOUN_FEATURES, [rows[i] for i in known], labels)

    parameters = learn(seeds)
    for _ in range(rounds):
        model = LinearModel(parameters, PRONOUN_FEATURES)
        guesses = (own[model.probabilities(row).argmax()] for row, own in zip(rows, classes, strict=True))
        parameters = learn(
            [guess if seed is None else seed for seed, guess in zip(seeds, guesses, strict=True)]
        )
    return parameters


def _checked(algorithm: str) -> str:
    if algorithm not in FITTERS:
        raise AnaphoraError(f"cannot train {algorithm!r}: choose from {', '.join(FITTERS)}")
    return algorithm


def _state(document: Document) -> State:
    return State(analysed(replace(document, mentions=None), network=open_network()))


def _fit(algorithm: str, features: Features, rows: list[Indices], labels: Labels) -> Parameters:
    if labels.all() or not labels.any():
        raise AnaphoraError(
            f"there is nothing to learn from: {labels.sum()} of the {len(labels)} pairs of mentions corefer"
        )
    return FITTERS[algorithm](algorithm, features, np.concatenate(rows), labels)


def _pronouns(state: State, entities: dict[Markable, int]) -> Iterator[tuple[Question, list[bool]]]:
    for pronoun, candidates in pronoun_questions(state, PRONOUN_WINDOW):
        yield (
            (pronoun, candidates),
            [entities.get(own.markable) == entities.get(pronoun, -1) for own in candidates],
        )


def _pairs(state: State, entities: dict[Markable, int]) -> Iterator[tuple[Question, list[bool]]]:
    """The nearest true antecedent, and the mentions between."""
    for anaphor, candidates in pair_questions(state, PAIR_WINDOW):
        labels = [entities.get(own.markable) == entities.get(anaphor, -1) for own in candidates]
        if True in labels:
            stop = labels.index(True) + 1
            yield (anaphor, candidates[:stop]), labels[:stop]


def _only_plausible(state: State, question: Question) -> int | None:
    """The one class in this sentence and the last that agreement and binding allow, if there is just one."""
    pronoun, candidates = question
    near = (own.markable for own in candidates if pronoun.sentence - own.markable.sentence <= 1)
    plausible = {state.entity(own) for own in near if not clash(pronoun.profile, own.profile)}
    plausible -= state.banned(pronoun).keys()
    return plausible.pop() if len(plausible) == 1 else None

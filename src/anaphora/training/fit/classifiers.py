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
ROUNDS = 2  # in which self-training labels every pronoun and learns again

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


def self_train(algorithm: str, documents: Iterable[Document], rounds: int = ROUNDS) -> Coefficients:
    """Learn from raw text (Kehler et al. 2004), starting from the pronouns with one plausible antecedent."""
    if algorithm not in ("naive-bayes", "log-linear"):
        raise AnaphoraError("only naive-bayes and log-linear can learn from raw text")
    # For each pronoun: its candidates' features, their entities, and the only plausible entity if it has one
    rows: list[Codes] = []
    classes: list[NDArray[np.int64]] = []
    seeds: list[int | None] = []
    for document in documents:
        state = state_of(document)
        state.form_classes()
        describer = Describer(state)
        for shortlist in pronoun_shortlists(state, PRONOUN_WINDOW):
            if shortlist.candidates:
                rows.append(describer.rows([shortlist], PRONOUN_FEATURES))
                entities = [state.entity(candidate.markable) for candidate in shortlist.candidates]
                classes.append(np.array(entities))
                seeds.append(_only_plausible(state, shortlist))

    def learn(chosen: Sequence[int | None]) -> Coefficients:
        known = [i for i, entity in enumerate(chosen) if entity is not None]
        labels = np.concatenate([np.zeros(0, bool), *(classes[i] == chosen[i] for i in known)])
        return _fit(algorithm, PRONOUN_FEATURES, [rows[i] for i in known], labels)

    coefficients = learn(seeds)
    for _ in range(rounds):
        model = LinearModel(coefficients, PRONOUN_FEATURES)
        chosen = list(seeds)
        for i, seed in enumerate(seeds):
            if seed is None:
                chosen[i] = classes[i][model.probabilities(rows[i]).argmax()]
        coefficients = learn(chosen)
    return coefficients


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


def _only_plausible(state: State, shortlist: Shortlist) -> int | None:
    """The one class in this sentence and the last that agreement and binding allow, if there is just one."""
    pronoun = shortlist.anaphor
    plausible = set()
    for candidate in shortlist.candidates:
        markable = candidate.markable
        if pronoun.sentence - markable.sentence <= 1 and not clash(pronoun.profile, markable.profile):
            plausible.add(state.entity(markable))
    plausible -= state.banned(pronoun).keys()
    return plausible.pop() if len(plausible) == 1 else None

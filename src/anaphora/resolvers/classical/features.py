"""The categorical features of an anaphor and a candidate, for many pairs at once."""

from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cpdist

from anaphora.grammar.markable import Markable
from anaphora.grammar.names import name_of
from anaphora.grammar.nouns import noun_class
from anaphora.grammar.roles import first_conjunct
from anaphora.resolvers.classical.state import State

FARTHEST = 10  # the cap on Hobbs distance and sentence distance
LONGEST = 200  # characters of a mention that are compared

_FLAG = ("0", "1")
_DISTANCES = tuple(map(str, range(FARTHEST + 1)))
_FORMS = ("proper", "definite", "indefinite", "pronoun")
_TENS = tuple(map(str, range(-100, 101, 10)))  # the first takes everything below it too

Features = dict[str, tuple[str, ...]]
PRONOUN_FEATURES: Features = {
    "strict number": _FLAG,
    "compatible number": _FLAG,
    "strict gender": _FLAG,
    "compatible gender": _FLAG,
    "sentence distance": _DISTANCES,
    "hobbs distance": _DISTANCES,
    "role": ("subject", "object", "PP", "other"),
    "form": _FORMS,
}
PAIR_FEATURES: Features = PRONOUN_FEATURES | {
    "sim_ante": _TENS,
    "sim_ana": _TENS,
    "alias": _FLAG,
    "appositive": _FLAG,
    "anaphor form": _FORMS,
    "class match": _FLAG,
}
_BITS = {"singular": 1, "plural": 2, "masculine": 1, "feminine": 2, "neuter": 4}

Indices = NDArray[np.int64]


class Candidate(Struct, frozen=True, gc=False):
    markable: Markable
    hobbs_distance: int


Question = tuple[Markable, Sequence[Candidate]]


def similarities(antecedents: Sequence[str], anaphors: Sequence[str]) -> tuple[NDArray[np.float64], ...]:
    """`sim_ante` and `sim_ana` of Strube, Rapp & Müller (2002), for each pair of lower-case strings."""
    edits = cpdist(antecedents, anaphors, scorer=Levenshtein.distance, dtype=np.int64)
    lengths = (np.fromiter(map(len, side), np.int64, len(side)) for side in (antecedents, anaphors))
    return tuple(100 * (length - edits) / length for length in lengths)


class Describer:
    """Gives a row for each pair, holding the index of each feature's value."""

    def __init__(self, state: State) -> None:
        self.tree, self.markables = state.tree, state.markables
        self.numbers = self._column(_BITS.get(m.profile.number or "", 3) for m in self.markables)
        self.genders = self._column(sum(_BITS[g] for g in m.profile.genders) for m in self.markables)
        self.sentences = self._column(m.sentence for m in self.markables)
        self.roles = self._column(map(self._role, self.markables))
        forms = (m.mention.form or "" for m in self.markables)
        self.forms = self._column(_FORMS.index(form if form in _FORMS else "indefinite") for form in forms)

    def rows(self, questions: Sequence[Question], features: Features) -> Indices:
        anaphors = np.array([anaphor.index for anaphor, own in questions for _ in own], np.int64)
        flat = [candidate for _, own in questions for candidate in own]
        candidates = np.array([own.markable.index for own in flat], np.int64)
        hobbs = np.array([own.hobbs_distance for own in flat], np.int64)
        columns = []
        for values in (self.numbers, self.genders):
            own, theirs = values[anaphors], values[candidates]
            columns += [(own == theirs) & (own & (own - 1) == 0), own & theirs > 0]
        columns += [
            np.minimum(self.sentences[anaphors] - self.sentences[candidates], FARTHEST).clip(0),
            np.minimum(hobbs, FARTHEST),
            self.roles[candidates],
            self.forms[candidates],
        ]
        if features is PAIR_FEATURES:
            columns += self._pair_columns(anaphors, candidates)
        return np.stack(columns, 1).astype(np.int64)

    def _pair_columns(self, anaphors: Indices, candidates: Indices) -> list[Indices]:
        texts, (keys, seeks) = self._texts, self._names
        heads, hosts, kinds = self._relations
        shares = similarities(texts[candidates].tolist(), texts[anaphors].tolist())
        aliases = (seeks[anaphors, :, None] == keys[candidates, None, :]).any((1, 2)) & (
            keys[candidates, 0] > 0
        )
        return [
            *((share // 10 + 10).clip(0).astype(np.int64) for share in shares),
            aliases,
            hosts[anaphors] == heads[candidates],
            self.forms[anaphors],
            (kinds[anaphors] == kinds[candidates]) & (kinds[anaphors] > 0),
        ]

    @cached_property
    def _texts(self) -> NDArray[np.object_]:
        return np.array(
            [" ".join(m.mention.text[:LONGEST].lower().split()) or " " for m in self.markables], object
        )

    @cached_property
    def _names(self) -> tuple[Indices, Indices]:
        names = [name_of(self.tree, markable.mention) for markable in self.markables]
        codes = _numbered(
            key for name in names for key in ((*name.keys, *name.seeks) if name else [None] * 4)
        )
        return codes.reshape(-1, 4)[:, :2], codes.reshape(-1, 4)[:, 2:]

    @cached_property
    def _relations(self) -> tuple[Indices, Indices, Indices]:
        tree, heads = self.tree, [markable.head for markable in self.markables]
        hosts = (tree.heads[head] if tree.deprels[head] == "appos" else -1 for head in heads)
        kinds = (m.mention.type or noun_class(tree.tokens[m.head]) for m in self.markables)
        return (
            self._column(heads),
            self._column(hosts),
            _numbered("person" if kind in ("male", "female") else kind for kind in kinds),
        )

    def _role(self, markable: Markable) -> int:
        if markable.role in ("subject", "object"):
            return int(markable.role == "object")
        return 2 if self.tree.preposition(first_conjunct(self.tree, markable.head)) else 3

    def _column(self, values: Iterable[int]) -> Indices:
        return np.fromiter(values, np.int64, len(self.markables))


def _numbered(values: Iterable[Hashable]) -> Indices:
    """Equal numbers for equal values, and 0 for None."""
    numbers: dict[Hashable, int] = {None: 0}
    return np.array([numbers.setdefault(value, len(numbers)) for value in values], np.int64)

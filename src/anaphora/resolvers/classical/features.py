"""The categorical features of an anaphor and a candidate, for many pairs at once."""

from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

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
_ROLES = ("subject", "object", "PP", "other")
_TENS = tuple(map(str, range(-100, 101, 10)))  # the first takes everything below it too

FeatureValues = dict[str, tuple[str, ...]]  # the values that each feature can take
PRONOUN_FEATURES: FeatureValues = {
    "strict number": _FLAG,
    "compatible number": _FLAG,
    "strict gender": _FLAG,
    "compatible gender": _FLAG,
    "sentence distance": _DISTANCES,
    "hobbs distance": _DISTANCES,
    "role": _ROLES,
    "form": _FORMS,
}
PAIR_FEATURES: FeatureValues = PRONOUN_FEATURES | {
    "sim_ante": _TENS,
    "sim_ana": _TENS,
    "alias": _FLAG,
    "appositive": _FLAG,
    "anaphor form": _FORMS,
    "class match": _FLAG,
}

# What a mention may be, as a set of bits
_NUMBER_BITS = {"singular": 1, "plural": 2, None: 1 | 2}
_GENDER_BITS = {"masculine": 1, "feminine": 2, "neuter": 4}

Codes = NDArray[np.int64]  # of values, or of mentions: each stands for one by its index


class Shortlisted(Struct, frozen=True, gc=False):
    """A candidate. `hobbs_distance` counts what Hobbs's walk proposes before it."""

    markable: Markable
    hobbs_distance: int


class Shortlist(NamedTuple):
    anaphor: Markable
    candidates: Sequence[Shortlisted]


def similarities(antecedents: Sequence[str], anaphors: Sequence[str]) -> tuple[NDArray[np.float64], ...]:
    """`sim_ante` and `sim_ana` of Strube, Rapp & Müller (2002), for each pair of lower-case strings."""
    edits = cpdist(antecedents, anaphors, scorer=Levenshtein.distance, dtype=np.int64)
    lengths = (np.fromiter(map(len, side), np.int64, len(side)) for side in (antecedents, anaphors))
    return tuple(100 * (length - edits) / length for length in lengths)


class Describer:
    """Gives a row for each pair, holding the index of each feature's value."""

    def __init__(self, state: State) -> None:
        markables = state.markables
        self.tree = state.tree
        self.markables = markables
        self.numbers = self._column(_NUMBER_BITS[markable.profile.number] for markable in markables)
        self.genders = self._column(map(_gender_bits, markables))
        self.sentences = self._column(markable.sentence for markable in markables)
        self.roles = self._column(_ROLES.index(self._role(markable)) for markable in markables)
        self.forms = self._column(_FORMS.index(_form(markable)) for markable in markables)

    def rows(self, shortlists: Sequence[Shortlist], features: FeatureValues) -> Codes:
        """[pairs, features], with the columns in the order of `features`."""
        listed = [candidate for shortlist in shortlists for candidate in shortlist.candidates]
        anaphors = np.array(
            [shortlist.anaphor.index for shortlist in shortlists for _ in shortlist.candidates], np.int64
        )
        candidates = np.array([candidate.markable.index for candidate in listed], np.int64)
        hobbs_distances = np.array([candidate.hobbs_distance for candidate in listed], np.int64)
        columns = [
            *_agreement(self.numbers[anaphors], self.numbers[candidates]),
            *_agreement(self.genders[anaphors], self.genders[candidates]),
            (self.sentences[anaphors] - self.sentences[candidates]).clip(0, FARTHEST),
            np.minimum(hobbs_distances, FARTHEST),
            self.roles[candidates],
            self.forms[candidates],
        ]
        if features is PAIR_FEATURES:
            columns += self._pair_columns(anaphors, candidates)
        return np.stack(columns, 1).astype(np.int64)

    def _pair_columns(self, anaphors: Codes, candidates: Codes) -> list[Codes]:
        keys, seeks = self._names
        heads, hosts, kinds = self._relations
        shares = similarities(self._texts[candidates].tolist(), self._texts[anaphors].tolist())
        is_sought = (seeks[anaphors, :, None] == keys[candidates, None, :]).any((1, 2))
        is_name = keys[candidates, 0] > 0
        return [
            *((share // 10 + 10).clip(0).astype(np.int64) for share in shares),
            is_sought & is_name,
            hosts[anaphors] == heads[candidates],
            self.forms[anaphors],
            (kinds[anaphors] == kinds[candidates]) & (kinds[anaphors] > 0),
        ]

    @cached_property
    def _texts(self) -> NDArray[np.object_]:
        texts = (self.tree.document.prose_of(markable.mention.span) for markable in self.markables)
        words = (text[:LONGEST].lower().split() for text in texts)
        return np.array([" ".join(text) or " " for text in words], object)

    @cached_property
    def _names(self) -> tuple[Codes, Codes]:
        """[mentions, 2] twice: the keys that each name is found by, and the keys that it looks for."""
        keys: list[Hashable] = []
        for markable in self.markables:
            name = name_of(self.tree, markable.mention)
            keys += (*name.keys, *name.seeks) if name else (None, None, None, None)
        codes = _numbered(keys).reshape(-1, 4)
        return codes[:, :2], codes[:, 2:]

    @cached_property
    def _relations(self) -> tuple[Codes, Codes, Codes]:
        """Each mention's head, the word that it is in apposition to, and its class."""
        tree = self.tree
        heads = [markable.head for markable in self.markables]
        hosts = (tree.heads[head] if tree.deprels[head] == "appos" else -1 for head in heads)
        kinds = (
            markable.mention.type or noun_class(tree.tokens[markable.head]) for markable in self.markables
        )
        return (
            self._column(heads),
            self._column(hosts),
            _numbered("person" if kind in ("male", "female") else kind for kind in kinds),
        )

    def _role(self, markable: Markable) -> str:
        if markable.role in ("subject", "object"):
            return markable.role
        return "PP" if self.tree.preposition(first_conjunct(self.tree, markable.head)) else "other"

    def _column(self, values: Iterable[int]) -> Codes:
        return np.fromiter(values, np.int64, len(self.markables))


def _gender_bits(markable: Markable) -> int:
    return sum(_GENDER_BITS[gender] for gender in markable.profile.genders)


def _form(markable: Markable) -> str:
    form = markable.mention.form
    return form if form and form in _FORMS else "indefinite"


def _agreement(anaphor_bits: Codes, candidate_bits: Codes) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Strict, where both are known and the same; and compatible, where they could be."""
    is_known = (anaphor_bits & (anaphor_bits - 1)) == 0  # no second bit is set
    return is_known & (anaphor_bits == candidate_bits), (anaphor_bits & candidate_bits) > 0


def _numbered(values: Iterable[Hashable]) -> Codes:
    """Equal numbers for equal values, and 0 for None."""
    numbers: dict[Hashable, int] = {None: 0}
    return np.array([numbers.setdefault(value, len(numbers)) for value in values], np.int64)

"""Keep each name in one entity across a whole book, and keep people with incompatible names apart."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Literal

from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.markable import Markable
from anaphora.grammar.names import Name, are_incompatible, is_variant, names_of
from anaphora.grammar.nicknames import full_forms

MAIN = 4  # mentions of a name, from which one link is too little to join it to an unrelated one
BEARERS = 8  # entities remembered for each word of a name

Relation = Literal["variant", "incompatible", "unrelated", "main"]


class Characters:
    """Each proper mention's name, and the entities that bear it so far."""

    def __init__(self, tree: Dependencies, markables: Sequence[Markable]) -> None:
        self.of = _with_full_forms(names_of(tree, markables))
        self.counts = Counter(self.of.values())
        self._givens = Counter(name.given for name in self.of.values())
        self.bearers: defaultdict[Name, Counter[int]] = defaultdict(Counter)
        self.names: defaultdict[int, Counter[Name]] = defaultdict(Counter)
        self.latest: dict[int, int] = {}  # each entity's latest named mention
        self._by_word: defaultdict[str, dict[int, None]] = defaultdict(dict)
        self._fuller: defaultdict[str, list[Name]] = defaultdict(list)
        for name, _ in self.counts.most_common():
            for word in name.forms:
                if len(self._fuller[word]) < 4 * BEARERS:
                    self._fuller[word].append(name)
        self._shared: dict[Name, bool] = {}

    def add(self, mention: int, entity: int) -> None:
        if name := self.of.get(mention):
            self.bearers[name][entity] += 1
            self.names[entity][name] += 1
            self.latest[entity] = mention
            for word in name.forms:
                if len(self._by_word[word]) < BEARERS:
                    self._by_word[word][entity] = None

    def owner(self, name: Name) -> int | None:
        """The entity that has had this name most."""
        bearers = self.bearers.get(name)
        return max(bearers, key=bearers.__getitem__) if bearers else None

    def is_shared(self, name: Name) -> bool:
        """Whether the text has two people whom a name could be short for, as *Miss Bennet* or *John*."""
        if name not in self._shared:
            others = {other for word in name.forms for other in self._fuller[word] if other != name}
            fits = [other for other in others if is_variant(name, other) and self._rivals(other, name)]
            self._shared[name] = any(are_incompatible(one, other) for one in fits for other in fits)
        return self._shared[name]

    def heir(self, name: Name) -> tuple[int | None, bool]:
        """The entity that a new name belongs to by its wording alone, if any, and whether by the given name.

        A wife shares her family name with her daughters, so only the network can place her.
        """
        by_any_part, by_given_name = set(), set()
        for entity in {entity for word in name.forms for entity in self._by_word.get(word, ())}:
            if self.relation(name, entity) != "variant":
                continue
            for other in self.names[entity]:
                if is_variant(name, other) and other.is_wife == name.is_wife:
                    by_any_part.add(entity)
                    if name.given and other.given:
                        by_given_name.add(entity)
        heirs = by_given_name or by_any_part
        return heirs.pop() if len(heirs) == 1 else None, heirs is by_given_name

    def relation(self, name: Name, entity: int) -> Relation | None:
        """How a name stands to an entity's names, if it has any.

        It is `main` where they are no variants and both are frequent, so that no one link can join them.
        """
        if entity not in self.names:
            return None
        borne = [other for other, _ in self.names[entity].most_common(BEARERS)]
        is_incompatible = name not in borne and any(are_incompatible(name, other) for other in borne)
        if name.is_wife and not name.given and self.is_shared(name):  # the daughters are named, she is not
            is_incompatible |= not any(other.is_wife for other in borne)
        if not is_incompatible and any(is_variant(name, other) for other in borne):
            return "variant"
        if min(self.counts[name], self.counts[borne[0]]) >= MAIN and not (name.thing and borne[0].thing):
            return "main"
        return "incompatible" if is_incompatible else "unrelated"

    def _rivals(self, other: Name, name: Name) -> bool:
        """Only someone who is named a tenth as often shares a name. Kin mostly go by their given names."""
        count = self._givens[other.given] if other.given and not name.given else self.counts[other]
        return 10 * count >= self.counts[name]


def _with_full_forms(names: dict[int, Name]) -> dict[int, Name]:
    """Where a book mostly says *Elizabeth*, its *Lizzy* and *Eliza* are she, whichever comes first."""
    counts = Counter(name.given for name in names.values() if not name.is_wife)
    usual = {}
    for given, count in counts.items():
        full = max(sorted(full_forms(given)), key=counts.__getitem__)
        if counts[full] >= max(MAIN, count):
            usual[given] = full
    return {index: name._replace(given=usual.get(name.given, name.given)) for index, name in names.items()}

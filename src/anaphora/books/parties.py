"""Keep apart coordinations that name different people, such as *Kitty and Lydia* and *Jane and Mary*."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from anaphora.books.characters import Characters
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.markable import Markable
from anaphora.grammar.names import Name, is_variant

WORDINGS = 8  # of a party, remembered for each entity


class Party(NamedTuple):
    """The people whom a coordination names. It is open if it has other members too: *Kitty and me*."""

    names: frozenset[Name]
    is_open: bool


class Parties:
    """Each coordination's party, and those of each entity so far."""

    def __init__(self, tree: Dependencies, markables: Sequence[Markable], characters: Characters) -> None:
        self._characters = characters
        self._borne: defaultdict[int, set[Party]] = defaultdict(set)
        self.of: dict[int, Party] = {}
        people = {markables[index].head: name for index, name in characters.of.items() if not name.thing}
        for markable in markables if people else ():
            others = [word for word in tree.dependents(markable.head, "conj") if word in markable.words]
            if others and markable.index not in characters.of:
                members = [people.get(word) for word in (markable.head, *others)]
                if names := frozenset(filter(None, members)):
                    self.of[markable.index] = Party(names, None in members)

    def add(self, mention: int, entity: int) -> None:
        if mention in self.of and len(self._borne[entity]) < WORDINGS:
            self._borne[entity].add(self.of[mention])

    def is_another(self, party: Party, entity: int) -> bool:
        """Whether an entity is already a party that cannot be this one."""
        return any(self._differ(party, other) for other in self._borne.get(entity, ()))

    def _differ(self, one: Party, other: Party) -> bool:
        """Names that only one of them has must be among the unnamed members of the other."""
        more, fewer = self._adds(one, other), self._adds(other, one)
        return (more and fewer) or (more and not other.is_open) or (fewer and not one.is_open)

    def _adds(self, one: Party, other: Party) -> bool:
        return not all(any(self._are_one(name, theirs) for theirs in other.names) for name in one.names)

    def _are_one(self, one: Name, other: Name) -> bool:
        owner = self._characters.owner(one)
        return is_variant(one, other) or (owner is not None and owner == self._characters.owner(other))

"""The mentions that a document's own definitions make one: a party, its terms, and its *we*."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from operator import itemgetter

from msgspec.structs import replace

from anaphora.books.authors import narration
from anaphora.books.known import Identity
from anaphora.books.roster import Roster, bare, key_of, named_in
from anaphora.books.signatories import Signatories, shortens
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.markable import Markable
from anaphora.text.definitions import Definition, definitions_of, person_of


def defined_mentions(tree: Dependencies, markables: Sequence[Markable]) -> list[list[Markable]]:
    """A list for each thing that is defined, with its party's name first."""
    definitions = definitions_of(tree.document)
    if not definitions:
        return []
    glossary = _Glossary(tree, markables)
    for definition in definitions:
        glossary.add(definition)
    return glossary.mentions()


class _Glossary:
    """A term that is defined anew for another party, as in a second exhibit, means that one from there on."""

    def __init__(self, tree: Dependencies, markables: Sequence[Markable]) -> None:
        self._tree, self._markables = tree, markables
        self._signatories = Signatories(tree, markables)
        self._floor = 0  # the word after the last parenthesis
        self._roster = Roster()  # of terms and of parties' names
        self._names: dict[Identity, str] = {}  # of those with a party
        self._parties: dict[int, Identity] = {}  # by mention
        self._defining: set[int] = set()  # the words of the definitions
        self._meanings: defaultdict[tuple[str, ...], list[tuple[int, Identity]]] = defaultdict(list)

    def add(self, definition: Definition) -> None:
        party = self._signatories.party_of(definition, self._floor)
        words = self._tree.document.covering(definition.span)
        self._defining.update(words)
        if definition.is_parenthesis:
            self._floor = words.stop
        for terms in definition.terms:
            if terms:
                self._define(terms, party, definition.span[0])
            party = None

    def _define(self, terms: list[str], party: Markable | None, place: int) -> None:
        name = self._signatories.name_of(party) if party else ""
        keys = [_key(term) for term in terms]
        earlier = [self._meanings[key][-1][1] for key in keys if key in self._meanings]
        fitting = [identity for identity in earlier if self._can_be_called(identity, name)]
        namesakes = self._roster.bearers(name, is_proper=False)  # *Norvex Ltd* is not *Norvex*
        identity = (namesakes or fitting or [Identity()])[0]
        if party:
            self._names.setdefault(identity, name)
            self._parties[party.index] = identity
            self._roster.add(name, identity)
        for term, key in zip(terms, keys, strict=True):
            self._meanings[key].append((min(place, party.mention.start) if party else place, identity))
            if not person_of(term):
                self._roster.add(term, identity)

    def _can_be_called(self, identity: Identity, name: str) -> bool:
        return not name or bare(key_of(self._names.get(identity, name))) == bare(key_of(name))

    def mentions(self) -> list[list[Markable]]:
        found: defaultdict[Identity, list[Markable]] = defaultdict(list)
        for mention, identity in self._parties.items():
            found[identity].append(self._markables[mention])
        for markable, bearers in named_in(self._tree, self._markables, self._roster):
            meant = self._meant(key_of(markable.mention.text), markable)
            if markable.index not in self._parties and (meant or len(bearers) == 1):
                found[meant or bearers[0]].append(markable)
                self._demote(markable, meant or bearers[0])
        narrated = set().union(*narration(self._tree, self._markables).values())
        for markable in self._markables:
            counts = markable in narrated or markable.head in self._defining
            if markable.pronoun and counts and (meant := self._meant((markable.pronoun.family,), markable)):
                found[meant].append(markable)
        return list(found.values())

    def _meant(self, key: tuple[str, ...], markable: Markable) -> Identity | None:
        """By the last definition before a mention, or else by the first."""
        meanings = self._meanings.get(key)
        if not meanings:
            return None
        return meanings[max(0, bisect_right(meanings, markable.mention.start, key=itemgetter(0)) - 1)][1]

    def _demote(self, term: Markable, identity: Identity) -> None:
        """*The Company* describes its party and is no name for it, whatever its capital suggests."""
        has_article = self._tree.lower(term.words.start) == "the"
        if has_article and identity in self._names and not shortens(term.mention.text, self._names[identity]):
            term.mention = replace(term.mention, form="definite")


def _key(term: str) -> tuple[str, ...]:
    family = person_of(term)
    return (family,) if family else key_of(term)

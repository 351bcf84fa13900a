"""What is known of some mentions before any is linked: from the user, and from the text's definitions."""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence

from msgspec.structs import replace

from anaphora.books.authors import firms_speaking, narration, pronoun_of_author
from anaphora.books.known import NOBODY, Identity
from anaphora.books.roster import Key, Roster, bare, key_of, named_in
from anaphora.books.terms import defined_mentions
from anaphora.grammar.agreement import clash
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.markable import Markable
from anaphora.grammar.names import Name
from anaphora.grammar.naming import short_name
from anaphora.resolvers.decisions import Decision

TOLD = 0.99  # the probability of a link that was told
BY_PRONOUN = 0.8  # that a pronoun with no other antecedent is the known entity nearby that goes by it
NEAR = 2  # sentences

_ANIMATE = ("person", "animal", None)


class Seeds:
    """Gives some mentions an identity. Those that share one are one entity, and no entity has two.

    Add what is known first, and then `settle` each mention in turn.
    """

    def __init__(self, tree: Dependencies, markables: Sequence[Markable], roster: Roster) -> None:
        self._tree, self._markables, self._roster = tree, markables, roster
        self._of: dict[int, Identity] = {}  # by mention
        self.shared: dict[int, list[Identity]] = {}  # for a mention whose name several have
        self.identities: dict[int, Identity] = {}  # by entity
        self._entities: dict[Identity, int] = {}
        self._anchors: dict[Identity, Markable] = {}  # the mention that later ones link to
        self._last_named: dict[Identity, int] = {}
        self._latest: dict[str, Markable] = {}  # for each pronoun, the last name of one who goes by it
        self._writers: set[Identity] = set()  # any *we* of theirs is seeded, so no other is theirs
        self._told = Roster()  # those whom the title and the author name
        if roster:
            self._add_names(roster)
        if len(roster.narrators) == 1:
            for pronoun in narration(tree, markables).get("i", ()):
                self._of.setdefault(pronoun.index, roster.narrators[0])

    def __bool__(self) -> bool:
        return bool(self._of or self.shared)

    @property
    def mentions(self) -> Iterable[int]:
        """Those that have an identity."""
        return self._of.keys()

    def add_title(self, pronoun: Markable, name: str) -> None:
        self._of[pronoun.index] = self._called(name)

    def add_speakers(self, names: Mapping[int, str]) -> None:
        """`names` are those of the speakers for whom some pronouns stand."""
        for mention, name in names.items():
            bearers = self._roster.bearers(name)
            if len(bearers) == 1:
                self._of[mention] = bearers[0]

    def add_roles(self, mentions: Iterable[tuple[Markable, str]]) -> None:
        """Each mention stands for the role of that name in a play."""
        roles: dict[str, Identity] = {}
        for markable, name in mentions:
            if name not in roles:
                bearers = self._roster.bearers(name)
                roles[name] = bearers[0] if len(bearers) == 1 else Identity(name)
            self.shared.pop(markable.index, None)
            self._of.setdefault(markable.index, roles[name])

    def add_author(self, narrator: Name | None = None) -> None:
        """A narrator whom the text calls by another name is not the author."""
        author = " ".join((self._tree.document.author or "").split())
        if not key_of(author) or (narrator and narrator.parts.isdisjoint(key_of(author))):
            return
        pronouns = narration(self._tree, self._markables)
        identity = self._called(author)
        family = pronoun_of_author(author, identity.type, pronouns)
        self._writers.add(identity)
        for pronoun in pronouns.get(family, ()):
            self._of.setdefault(pronoun.index, identity)

    def add_definitions(self) -> None:
        """A party that the user knows gives its terms that identity. What the user says of a term stands."""
        taken: set[Identity] = set()
        for mentions in defined_mentions(self._tree, self._markables):
            identity = self._join(mentions, taken)
            taken.add(identity)
            if any(mention.pronoun and mention.pronoun.family == "we" for mention in mentions):
                self._writers.add(identity)
        for mentions in self._firms_speaking():
            self._join(mentions)

    def _join(self, mentions: Sequence[Markable], taken: Container[Identity] = ()) -> Identity:
        """Give mentions the first identity that any has, or a new one. One that has its own keeps it."""
        known = (self._of[mention.index] for mention in mentions if mention.index in self._of)
        identity = next((candidate for candidate in known if candidate not in taken), Identity())
        for mention in mentions:
            if mention.index not in self.shared:
                self._of.setdefault(mention.index, identity)
        return identity

    def _firms_speaking(self) -> Iterable[list[Markable]]:
        """A list for each firm, however often it says so."""
        by_name: defaultdict[Key, list[Markable]] = defaultdict(list)
        for firm, pronoun in firms_speaking(self._tree, self._markables):
            by_name[bare(key_of(short_name(self._tree, firm.mention)))] += firm, pronoun
        return by_name.values()

    def bearers(self, mention: int) -> dict[int, int]:
        """For a shared name, the entities so far that have it, each with its last sure mention."""
        if mention not in self.shared:
            return {}
        present = filter(self._entities.__contains__, self.shared[mention])
        return {self._entities[identity]: self._last_named[identity] for identity in present}

    def admits(self, markable: Markable, entity: int) -> bool:
        """Whether nothing that is known keeps a mention out of an entity."""
        identity = self.identities.get(entity)
        if markable.index in self.shared:
            return identity in self.shared[markable.index] if identity else not self.bearers(markable.index)
        if identity is None:
            return True
        if markable.index in self._of:
            return self._of[markable.index] is identity
        anchor, pronoun = self._anchors[identity], markable.pronoun
        if pronoun is None:
            is_only_told = bool(identity.name) and anchor.pronoun is not None
            return not (is_only_told and markable.mention.form == "proper") or _resembles(markable, identity)
        if pronoun.person == 3:
            return _goes_by(identity, pronoun.family)
        return not (pronoun.family == "we" and identity in self._writers)

    def settle(self, markable: Markable, decision: Decision) -> Decision:
        """The decision for the next mention, changed if it goes against what is known."""
        identity = self._of.get(markable.index)
        if identity in self._entities:
            decision = Decision(self._entities[identity], self._anchors[identity].index, TOLD, rule="known")
        elif not self.admits(markable, decision.entity) or (identity and self._is_stray(markable, decision)):
            decision = Decision(markable.index)
        if decision.parts and identity:
            decision = Decision(markable.index)
        if identity:
            self._add(markable, identity, decision.entity)
        elif markable.pronoun and self._latest and self._is_stray(markable, decision):
            named = self._latest.get(markable.pronoun.family)
            if named and markable.sentence - named.sentence <= NEAR:
                entity = self._entities[self._of[named.index]]
                decision = Decision(entity, named.index, BY_PRONOUN, rule="known pronoun")
        return decision

    def corrected(self, decisions: list[Decision]) -> list[Decision]:
        """For an algorithm that has decided every mention without the seeds."""
        if not self:
            return decisions
        settled: list[Decision] = []
        moved: dict[int, int] = {}  # each entity to that of its latest mention
        for markable, decision in zip(self._markables, decisions, strict=True):
            entity = moved.get(decision.entity, markable.index)
            if decision.antecedent is not None and decision.antecedent < markable.index:
                entity = settled[decision.antecedent].entity
            settled.append(self.settle(markable, replace(decision, entity=entity)))
            moved[decision.entity] = settled[-1].entity
        return settled

    def _is_stray(self, markable: Markable, decision: Decision) -> bool:
        """Whether a pronoun has no antecedent that could stand against what is known."""
        if markable.pronoun is None or decision.parts:
            return False
        if decision.antecedent is None:
            return True
        antecedent = self._markables[decision.antecedent]
        if antecedent.pronoun or markable.index in self._of:
            return not (antecedent.pronoun and antecedent.pronoun.family == markable.pronoun.family)
        is_known = self.identities.get(decision.entity, NOBODY).pronouns
        return not is_known and clash(markable.profile, antecedent.profile) is not None

    def _add(self, markable: Markable, identity: Identity, entity: int) -> None:
        self.identities[entity], self._entities[identity] = identity, entity
        self._last_named[identity] = markable.index
        anchor = self._anchors.setdefault(identity, markable)
        if markable.mention.form == "proper" and anchor.mention.form != "proper":
            self._anchors[identity] = markable
        for family in set(identity.pronouns) - {"it"}:  # which is too often no name's
            self._latest[family] = markable

    def _called(self, name: str) -> Identity:
        """The one known entity of a name, or else a new one that has the text's mentions of that name."""
        bearers = self._roster.bearers(name) or self._told.bearers(name)
        if len(bearers) == 1:
            return bearers[0]
        identity = Identity(name)
        self._told.add(name, identity)
        self._add_names(self._told)
        return identity

    def _add_names(self, roster: Roster) -> None:
        for markable, bearers in named_in(self._tree, self._markables, roster):
            if markable.index in self._of or markable.index in self.shared:
                continue
            if len(bearers) == 1:
                self._of[markable.index] = bearers[0]
            else:
                self.shared[markable.index] = bearers


def _resembles(markable: Markable, identity: Identity) -> bool:
    """Whether a mention shares a word with any of an identity's names."""
    words = set(key_of(markable.mention.text))
    return any(words.intersection(key_of(name)) for name in (identity.name, *identity.aliases))


def _goes_by(identity: Identity, family: str) -> bool:
    """A firm is both *it* and *they*, whichever of them the user gave. A person is no *it*."""
    is_impersonal = family in ("it", "they")
    if identity.type not in _ANIMATE:
        return is_impersonal or family in identity.pronouns
    if identity.pronouns:
        return family in identity.pronouns
    return identity.type != "person" or family != "it"

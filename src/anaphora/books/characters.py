"""Keep each name in one entity across a whole book, and keep people with incompatible names apart."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Literal, NamedTuple

from anaphora.core.pronouns import PRONOUNS
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.markable import Markable
from anaphora.grammar.names import Name, are_incompatible, is_variant, names_of
from anaphora.grammar.nicknames import full_forms

MAIN = 4  # mentions of a name, from which one link is too little to join it to an unlike one
STRAY = 0.05  # of the uses of an entity's commonest name, below which another may be there by mistake
BEARERS = 8  # entities remembered for each word of a name

Relation = Literal["variant", "incompatible", "unrelated", "apart"]


class Claim(NamedTuple):
    entity: int
    is_firm: bool


class Characters:
    """Each proper mention's name, and the entities that bear it so far, with their pronouns."""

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
        self._markables = markables
        self._pronouns: defaultdict[int, Counter[str]] = defaultdict(Counter)  # of the third person
        self.usual_pronouns: dict[int, str] = {}  # each entity's commonest, by its subject form

    def add(self, mention: int, entity: int) -> None:
        pronoun = self._markables[mention].pronoun
        if pronoun and pronoun.person == 3:
            counts = self._pronouns[entity]
            counts[pronoun.family] += 1
            if counts[pronoun.family] > counts[self.usual_pronouns.setdefault(entity, pronoun.family)]:
                self.usual_pronouns[entity] = pronoun.family
        elif name := self.of.get(mention):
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

    def claim_to(self, mention: int) -> Claim | None:
        """The entity with a claim to a mention's name. A person's is firm, unless two people share it."""
        name = self.of.get(mention)
        if name is None:
            return None
        owner = self.owner(name)
        if owner is None:
            return self._heir(name)
        return Claim(owner, is_firm=not (name.thing or self.is_shared(name)))

    def _heir(self, name: Name) -> Claim | None:
        """The one entity that a new name belongs to by its wording alone, if there is one."""
        by_any_part, by_given_name = set(), set()
        for entity in {entity for word in name.forms for entity in self._by_word.get(word, ())}:
            if self.relation(name, entity) == "variant":
                by_any_part.add(entity)
                if name.given and any(
                    other.given and _are_alike(name, other) for other in self.names[entity]
                ):
                    by_given_name.add(entity)
        heirs = by_given_name or by_any_part
        if len(heirs) != 1:
            return None
        [heir] = heirs
        is_surname = name == Name(family=name.family) and any(
            other.given and other.family == name.family for other in self.names[heir]
        )
        is_sure = (is_surname or self.counts[name] >= MAIN) and not (name.thing or self.is_shared(name))
        return Claim(heir, is_firm=bool(by_given_name) or is_sure)

    def relation(self, name: Name, entity: int) -> Relation | None:
        """How a name stands to an entity's names, if it has any.

        They are `apart` where one wrong link would spoil a book: the names of two members of a family,
        incompatible names of which either is frequent, and unrelated ones that both are.
        """
        if entity not in self.names:
            return None
        if name in self.names[entity]:
            return "variant"
        commonest = self.names[entity].most_common(BEARERS)
        usual, most = commonest[0]
        counts = self.counts[name], self.counts[usual]
        borne = [self._as_used(other, entity) for other, count in commonest if count >= STRAY * most]
        if rivals := [other for other in borne if are_incompatible(name, other)]:
            are_kin = any(name.family and other.family == name.family for other in rivals)
            return "apart" if are_kin or max(counts) >= MAIN else "incompatible"
        if any(_are_alike(name, other) for other in borne):
            return "variant"
        if any(is_variant(name, other) and (name.given or other.given) for other in borne):
            return "unrelated"  # *Mrs. Cavendish* may be *Mary Cavendish*, or her mother
        return "apart" if min(counts) >= MAIN and not (name.thing and borne[0].thing) else "unrelated"

    def _as_used(self, name: Name, entity: int) -> Name:
        """A name without its given name's usual gender, where the text has another pronoun for its bearer."""
        pronoun = self.usual_pronouns.get(entity)
        if name.given and pronoun and PRONOUNS[pronoun].gender != name.sex:
            return name._replace(sex="")
        return name

    def _rivals(self, other: Name, name: Name) -> bool:
        """Only someone who is named a tenth as often shares a name. Kin mostly go by their given names."""
        count = self._givens[other.given] if other.given and not name.given else self.counts[other]
        return 10 * count >= self.counts[name]


def _are_alike(one: Name, other: Name) -> bool:
    """A wife shares her family name with her husband and daughters, so it says nothing of who she is."""
    return is_variant(one, other) and one.is_wife == other.is_wife


def _with_full_forms(names: dict[int, Name]) -> dict[int, Name]:
    """Where a book mostly says *Elizabeth*, its *Lizzy* and *Eliza* are she, whichever comes first."""
    counts = Counter(name.given for name in names.values() if not name.is_wife)
    usual = {}
    for given, count in counts.items():
        full = max(sorted(full_forms(given)), key=counts.__getitem__)
        if counts[full] >= max(MAIN, count):
            usual[given] = full
    return {index: name._replace(given=usual.get(name.given, name.given)) for index, name in names.items()}

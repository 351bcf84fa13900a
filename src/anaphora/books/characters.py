"""Keep each name in one entity across a whole book, and keep people with clashing names apart."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.gender import NOUNS, first_names, title_gender
from anaphora.grammar.markable import Markable
from anaphora.grammar.names import name_of
from anaphora.grammar.nicknames import full_forms

MAIN = 4  # mentions of a name, from which one link is too little to join it to an unrelated one
BEARERS = 8  # entities remembered for each word of a name

_STATIONS = {
    "mrs": "mrs",
    "missus": "mrs",
    "madame": "mrs",
    "mme": "mrs",
    "lady": "mrs",
    "miss": "miss",
    "mlle": "miss",
}
_BEFORE_GIVEN_NAMES = {
    "sir",
    "dame",
    "aunt",
    "auntie",
    "uncle",
    "cousin",
    "king",
    "queen",
    "prince",
    "princess",
}


class Appellation(NamedTuple):
    """What a name says of its bearer. Parts that it leaves out are empty."""

    given: str = ""
    family: str = ""
    sex: str = ""
    station: str = ""  # Mrs. or Miss; Jr. or Sr.
    thing: str = ""  # the whole name, if it is no person's

    @property
    def is_wife(self) -> bool:
        return self.station == "mrs"

    @property
    def words(self) -> set[str]:
        return {self.given, *full_forms(self.given), self.family, self.thing} - {""}


class Characters:
    """Each proper mention's appellation, and the entities that bear it so far."""

    def __init__(self, tree: Dependencies, markables: Sequence[Markable]) -> None:
        self.of = _with_full_forms(_appellations(tree, markables))
        self.counts = Counter(self.of.values())
        self._givens = Counter(name.given for name in self.of.values())
        self.bearers: defaultdict[Appellation, Counter[int]] = defaultdict(Counter)
        self.names: defaultdict[int, Counter[Appellation]] = defaultdict(Counter)
        self.latest: dict[int, int] = {}  # each entity's latest named mention
        self._by_word: defaultdict[str, dict[int, None]] = defaultdict(dict)
        self._fuller: defaultdict[str, list[Appellation]] = defaultdict(list)
        for name, _ in self.counts.most_common():
            for word in name.words:
                if len(self._fuller[word]) < 4 * BEARERS:
                    self._fuller[word].append(name)
        self._shared: dict[Appellation, bool] = {}

    def add(self, mention: int, entity: int) -> None:
        if name := self.of.get(mention):
            self.bearers[name][entity] += 1
            self.names[entity][name] += 1
            self.latest[entity] = mention
            for word in name.words:
                if len(self._by_word[word]) < BEARERS:
                    self._by_word[word][entity] = None

    def owner(self, name: Appellation) -> int | None:
        """The entity that has had this name most."""
        bearers = self.bearers.get(name)
        return max(bearers, key=bearers.__getitem__) if bearers else None

    def is_shared(self, name: Appellation) -> bool:
        """Whether the text has two people whom a name could be short for, as *Miss Bennet* or *John*."""
        if name not in self._shared:
            others = {own for word in name.words for own in self._fuller[word] if own != name}
            fits = [own for own in others if is_variant(name, own) and self._rivals(own, name)]
            self._shared[name] = any(clash(one, other) for one in fits for other in fits)
        return self._shared[name]

    def namesakes(self, name: Appellation) -> list[int]:
        """The entities that bear a variant of a name and nothing that clashes with it."""
        entities = {entity for word in name.words for entity in self._by_word.get(word, ())}
        return sorted(entity for entity in entities if self.relation(name, entity) == "variant")

    def heirs(self, name: Appellation) -> tuple[list[int], bool]:
        """The entity that a new name belongs to by its wording alone, if any, and whether by the given name.

        A wife shares her family name with her daughters, so only the network can place her.
        """
        alike = {
            entity: [
                own for own in self.names[entity] if is_variant(name, own) and own.is_wife == name.is_wife
            ]
            for entity in self.namesakes(name)
        }
        by_given = [entity for entity, own in alike.items() if name.given and any(each.given for each in own)]
        found = by_given or [entity for entity, own in alike.items() if own]
        return found if len(found) == 1 else [], bool(by_given)

    def relation(self, name: Appellation, entity: int) -> str | None:
        """How a name stands to an entity's names: `variant`, `clash`, `unrelated`, or None if it has none.

        It is `main` in place of the two last where both are frequent, so that no one link can join them.
        """
        if entity not in self.names:
            return None
        own = [other for other, _ in self.names[entity].most_common(BEARERS)]
        clashes = name not in own and any(clash(name, other) for other in own)
        if name.is_wife and not name.given and self.is_shared(name):  # the daughters are named, she is not
            clashes |= not any(other.is_wife for other in own)
        if not clashes and any(is_variant(name, other) for other in own):
            return "variant"
        if min(self.counts[name], self.counts[own[0]]) >= MAIN and not (name.thing and own[0].thing):
            return "main"
        return "clash" if clashes else "unrelated"

    def _rivals(self, other: Appellation, name: Appellation) -> bool:
        """Only someone who is named a tenth as often shares a name. Kin mostly go by their given names."""
        count = self._givens[other.given] if other.given and not name.given else self.counts[other]
        return 10 * count >= self.counts[name]


@lru_cache(maxsize=1 << 14)
def clash(one: Appellation, other: Appellation) -> bool:
    """Whether two names cannot be one person's."""
    differ = any(own and theirs and own != theirs for own, theirs in zip(one[2:4], other[2:4], strict=True))
    families = one.family and other.family and one.family != other.family
    is_married = (
        bool(families) and "feminine" in (one.sex, other.sex) and "mrs" in (one.station, other.station)
    )
    givens = one.given and other.given and not _same_given(one.given, other.given)
    return differ or bool(givens) or (bool(families) and not is_married)


@lru_cache(maxsize=1 << 14)
def is_variant(one: Appellation, other: Appellation) -> bool:
    """Whether two names share a part. *Bessie* and *Eliza* do only through an *Elizabeth*."""
    own, theirs = ({name.given, name.family, name.thing} - {""} for name in (one, other))
    return not clash(one, other) and bool(own & other.words or theirs & one.words)


def _same_given(one: str, other: str) -> bool:
    is_initial = min(len(one), len(other)) == 1 and one[0] == other[0]
    return is_initial or not full_forms(one).isdisjoint(full_forms(other))


def _with_full_forms(names: dict[int, Appellation]) -> dict[int, Appellation]:
    """Where a book mostly says *Elizabeth*, its *Lizzy* and *Eliza* are she, whichever comes first."""
    counts = Counter(name.given for name in names.values() if not name.is_wife)
    usual = {given: max(sorted(full_forms(given)), key=counts.__getitem__) for given in counts}
    usual = {given: full for given, full in usual.items() if counts[full] >= max(MAIN, counts[given])}
    return {index: name._replace(given=usual.get(name.given, name.given)) for index, name in names.items()}


def _appellations(tree: Dependencies, markables: Sequence[Markable]) -> dict[int, Appellation]:
    """A name is a person's if most of its mentions are, since the network types each one by itself."""
    proper = [own for own in markables if own.mention.form == "proper"]
    votes: Counter[str] = Counter()
    for own in proper:
        acts = (
            own.role == "subject"
            and tree.tokens[own.head].text in first_names()
            and own.mention.type != "organization"
        )
        votes[tree.lower(own.head)] += 1 if own.mention.type == "person" or acts else -1
    names = {}
    for own in proper:
        is_personal = votes[tree.lower(own.head)] > 0 and own.profile.number != "plural"
        if name := name_of(tree, own.mention, is_personal):
            names[own.index] = name
    full = [name.words for name in names.values() if name.is_personal and len(name.words) > 1]
    givens, families = {words[0] for words in full}, {words[-1] for words in full}
    families |= {
        n.words[0] for n in names.values() if len(n.words) == 1 and {"mr", "mrs"} & set(n.titles)
    } - givens

    titled = {(name.words[-1], title_gender(title)) for name in names.values() for title in name.titles}

    appellations = {}
    for index, (words, is_personal, titles) in names.items():
        if not is_personal:
            appellations[index] = Appellation(thing=" ".join(words))
            continue
        given, family = words[0], words[-1]
        if len(words) == 1:
            is_known = given in givens or given.capitalize() in first_names()
            if titles and "miss" not in titles:
                is_given = (
                    titles[0] in _BEFORE_GIVEN_NAMES or (is_known and titles[0] == "lady")
                ) and family not in families
            else:
                is_given = (
                    is_known
                    and (family not in families or given in givens)
                    and (not titles or given in givens)
                )
            given, family = (given, "") if is_given else ("", family)
        sexes = (title_gender(title) or NOUNS.get(title) for title in titles)
        sex = next(filter(None, sexes), "")
        if not sex and family and (usual := first_names().get(given.capitalize(), "either")) != "either":
            sex = usual
        if not (sex or given or titles) and {(family, "masculine"), (family, "feminine")} <= titled:
            sex = "masculine"  # where there is a Mr. and a Miss Bingley, plain Bingley is the man
        stations = (_STATIONS.get(title) or (title if title in ("jr", "sr") else "") for title in titles)
        appellations[index] = Appellation(given, family, sex, next(filter(None, stations), ""))
    return appellations

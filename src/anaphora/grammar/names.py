"""What a name says of its bearer, and when two are one: *Colin Powell* and *Mr. Powell*."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from anaphora.core.document import Mention
from anaphora.grammar.address import is_address
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.gender import NOUNS, TITLES, first_names, is_title, title_gender
from anaphora.grammar.markable import Markable
from anaphora.grammar.mentions import is_coordination, without_possessive
from anaphora.grammar.nicknames import full_forms

_PARTICLES = {"de", "du", "da", "di", "la", "van", "von", "der", "bin", "al", "-"}
CORPORATE_SUFFIXES = {
    "inc",
    "corp",
    "corporation",
    "co",
    "company",
    "ltd",
    "limited",
    "llc",
    "plc",
    "gmbh",
    "ag",
}
_GENERATIONS = {"jr", "sr", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "xiv", "xv", "xvi"}
_ENDEARMENTS = {"dear", "dearest", "poor", "little", "old", "darling"}
_MINOR = {"the", "of", "and", "for", "&", "'s", "’s"}
OUTWEIGHING = 5  # a word that is so many times more often one part of a full name is never the other

Key = tuple[str, str]


class Name(NamedTuple):
    """A proper name in lower case, without full stops or a corporate suffix. Missing parts are empty."""

    given: str = ""
    family: str = ""
    sex: str = ""
    station: str = ""  # Mrs. or Miss; Jr., Sr. or III
    thing: str = ""  # the whole name, if it is no person's

    @property
    def is_wife(self) -> bool:
        return self.station == "mrs"

    @property
    def parts(self) -> set[str]:
        return {self.given, self.family, self.thing} - {""}

    @property
    def forms(self) -> set[str]:
        """Its parts, and the names that its given name is short for."""
        return self.parts | full_forms(self.given) if self.given else self.parts

    @property
    def keys(self) -> tuple[Key, Key]:
        """What this name goes by. It is an alias of any name that `seeks` one of these."""
        if self.thing:
            return ("whole", self.thing), ("initials", self._initials or "?")
        return ("whole", f"{self.given} {self.family}".strip()), ("last", self.family or self.given)

    @property
    def seeks(self) -> tuple[Key, Key]:
        if not self.thing:
            return self.keys
        acronym = ("whole", self._initials) if self._initials else ("initials", self.thing)
        return ("whole", self.thing), acronym

    @property
    def _initials(self) -> str:
        words = self.thing.split()
        return "".join(word[0] for word in words) if len(words) > 1 else ""


@lru_cache(maxsize=1 << 14)
def are_incompatible(one: Name, other: Name) -> bool:
    """Whether two names cannot be one person's. A wife may have changed her family name."""
    if _differ(one.sex, other.sex) or _differ(one.station, other.station):
        return True
    if one.given and other.given and not _is_same_given_name(one.given, other.given):
        return True
    return _differ(one.family, other.family) and not (one.is_wife or other.is_wife)


@lru_cache(maxsize=1 << 14)
def is_variant(one: Name, other: Name) -> bool:
    """Whether two names share a part. *Bessie* and *Eliza* do only through an *Elizabeth*."""
    return not are_incompatible(one, other) and bool(one.parts & other.forms or other.parts & one.forms)


def name_of(tree: Dependencies, mention: Mention) -> Name | None:
    """A mention's name, read by itself."""
    wording = _wording(tree, mention, mention.type == "person")
    return _Usage([wording]).read(wording) if wording else None


def names_of(tree: Dependencies, markables: Sequence[Markable]) -> dict[int, Name]:
    """The names of a text by their mentions' indices, each read in the light of the others.

    A name is a person's if most of its mentions are, since the network types each one by itself.
    """
    proper = [markable for markable in markables if markable.mention.form == "proper"]
    proper = [markable for markable in proper if not only_addresses(tree, markable.mention)]
    votes: Counter[str] = Counter()
    for markable in proper:
        votes[tree.lower(markable.head)] += 1 if _seems_a_person(tree, markable) else -1
    wordings = {}
    for markable in proper:
        is_personal = votes[tree.lower(markable.head)] > 0 and markable.profile.number != "plural"
        if wording := _wording(tree, markable.mention, is_personal):
            wordings[markable.index] = wording
    usage = _Usage(wordings.values())
    names = {wording: usage.read(wording) for wording in set(wordings.values())}
    return {index: names[wording] for index, wording in wordings.items()}


def only_addresses(tree: Dependencies, mention: Mention) -> bool:
    """Whether what looks like a person's name is only *Sir* or *dear Mamma*."""
    words = without_possessive(tree, tree.words_of(mention))
    return mention.type == "person" and is_address([tree.tokens[word].text for word in words])


def personal_name(tree: Dependencies, words: range, head: int) -> range:
    """The run of names and titles around a mention's head: *Miss de Bourgh*, without *poor* or *herself*."""

    def belongs(word: int) -> bool:
        token = tree.tokens[word]
        is_flat = tree.heads[word] == head and tree.deprels[word] == "flat" and not token.text.islower()
        is_capital = token.text[0].isupper() and (token.upos == "PROPN" or is_title(token.text))
        return is_flat or is_capital or (token.text.islower() and token.upos == "PROPN")

    def joins(word: int) -> bool:
        """*Catherine **the** Great*, *Duke **of** York*."""
        is_joint = tree.lower(word) in (*_PARTICLES, "the") or (
            tree.lower(word) == "of" and is_title(tree.lower(word - 1))
        )
        return is_joint and word + 1 in words and tree.tokens[word + 1].text.istitle()

    start, stop = head, head + 1
    while start - 1 in words and (belongs(start - 1) or tree.lower(start - 1) in _PARTICLES):
        start -= 1
    while stop in words:
        if belongs(stop):
            stop += 1
        elif joins(stop):
            stop += 2
        else:
            break
    return range(start, stop)


class _Wording(NamedTuple):
    """A name's words, before it is known which part each is."""

    words: tuple[str, ...]
    titles: tuple[str, ...]
    is_personal: bool


class _Usage:
    """Which words a text uses as given and as family names, and under which titles."""

    def __init__(self, wordings: Iterable[_Wording]) -> None:
        firsts: Counter[str] = Counter()
        lasts: Counter[str] = Counter()
        self.bare: set[str] = set()  # the words that stand alone as a name
        self.titled: set[tuple[str, str | None]] = set()  # a last word, and the gender of its title
        after_mr = set()
        for words, titles, is_personal in wordings:
            if is_personal and len(words) > 1:
                firsts[words[0]] += 1
                lasts[words[-1]] += 1
            elif "mr" in titles or "mrs" in titles:
                after_mr.add(words[0])
            elif not titles:
                self.bare.add(words[0])
            self.titled.update((words[-1], title_gender(title)) for title in titles)
        self.givens = {word for word, count in firsts.items() if count * OUTWEIGHING > lasts[word]}
        self.families = {word for word, count in lasts.items() if count * OUTWEIGHING > firsts[word]}
        self.families |= after_mr - self.givens

    def read(self, wording: _Wording) -> Name:
        words, titles, is_personal = wording
        if not is_personal:
            return Name(thing=" ".join(words))
        if len(words) > 1:
            given, family = words[0], words[-1]
        elif self._is_given_name(words[0], titles):
            given, family = words[0], ""
        else:
            given, family = "", words[0]
        return Name(given, family, self._sex(given, family, titles), _station(titles))

    def _is_given_name(self, word: str, titles: Sequence[str]) -> bool:
        is_known = word in self.givens or word.capitalize() in first_names()
        if _station(titles) == "miss":
            return word in self.givens or (is_known and word in self.bare and word not in self.families)
        if not titles:
            return word in self.givens or (is_known and word not in self.families)
        if titles[0] in ("mr", "mrs"):  # *Mrs. Rachel* for Rachel Lynde, *Mr. Charles* for the son
            return word in self.givens and word in self.bare and word not in self.families
        takes_given_name = titles[0] in TITLES and TITLES[titles[0]].takes_given_name
        return (takes_given_name or (is_known and titles[0] == "lady")) and word not in self.families

    def _sex(self, given: str, family: str, titles: Sequence[str]) -> str:
        for title in titles:
            if sex := title_gender(title) or NOUNS.get(title):
                return sex
        if given and family:
            usual = first_names().get(given.capitalize(), "either")
            return "" if usual == "either" else usual
        if not (given or titles) and {(family, "masculine"), (family, "feminine")} <= self.titled:
            return "masculine"  # where there is a Mr. and a Miss Bingley, plain Bingley is the man
        return ""


def _station(titles: Sequence[str]) -> str:
    for title in titles:
        if title in _GENERATIONS:
            return title
        if title in TITLES and TITLES[title].station:
            return TITLES[title].station
    return ""


def _wording(tree: Dependencies, mention: Mention, is_personal: bool) -> _Wording | None:
    if mention.form != "proper":
        return None
    span, head = tree.words_of(mention), tree.head_of(mention)
    if mention.type != "organization" and is_coordination(tree, span, head):
        return None
    places = personal_name(tree, span, head) if is_personal else _name_of_a_thing(tree, span, head)
    words = [tree.lower(place).replace(".", "") for place in places if tree.deprels[place] != "punct"]
    if len(words) > 1:
        words = [word for word in words if word not in _PARTICLES]
    words = [word for word in words if word and word not in _MINOR]
    titles = []
    while is_personal and len(words) > 1 and words[0] in _ENDEARMENTS:
        del words[0]
    while is_personal and len(words) > 1 and is_title(words[0]):
        titles.append(words.pop(0))
    while len(words) > 1 and words[-1] in ((*_GENERATIONS, "esq") if is_personal else CORPORATE_SUFFIXES):
        titles.append(words.pop())
    return _Wording(tuple(words), tuple(titles), is_personal) if words else None


def _name_of_a_thing(tree: Dependencies, words: range, head: int) -> list[int]:
    """The head, and the words with capitals up to the first plain word after it."""
    places = []
    for word in words:
        text = tree.tokens[word].text
        continues = text in _MINOR or text == "-" or (text[0].isalnum() and not text.islower())
        if word > head and not continues:
            break
        if word == head or not text.islower():
            places.append(word)
    return places


def _seems_a_person(tree: Dependencies, markable: Markable) -> bool:
    acts = markable.role == "subject" and tree.tokens[markable.head].text in first_names()
    return markable.mention.type == "person" or (acts and markable.mention.type != "organization")


def _differ(one: str, other: str) -> bool:
    return bool(one and other) and one != other


def _is_same_given_name(one: str, other: str) -> bool:
    is_initial = min(len(one), len(other)) == 1 and one[0] == other[0]
    return is_initial or not full_forms(one).isdisjoint(full_forms(other))

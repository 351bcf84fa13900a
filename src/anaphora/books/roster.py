"""Look up who goes by a name, however a text spells it."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from anaphora.books.known import Identity, is_placed, placed_alias
from anaphora.core.document import Mention
from anaphora.core.pronouns import PRONOUNS
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.gender import TITLES
from anaphora.grammar.markable import Markable
from anaphora.grammar.names import CORPORATE_SUFFIXES
from anaphora.grammar.naming import short_name, spelt
from anaphora.text.patterns import Pattern

LONGEST_NAME = 20  # words

Key = tuple[str, ...]

_WORD = Pattern(r"[\p{L}\p{N}][\p{L}\p{N}\p{M}+#]*")
_IGNORED = Pattern(r"['’]s\W*$|(?<=\b\p{L})\.(?=\p{L}\b)")  # a possessive ending, the stops of U.S.
_NO_NAME = {"a", "an", "another", "some", "any", "each", "every", "no", "that", "these", "those", *PRONOUNS}


@lru_cache(maxsize=1 << 12)
def key_of(name: str) -> Key:
    """A name's words, without case, punctuation or article. *A van* and *her father* are no names."""
    words = _WORD.findall(_IGNORED.sub("", unicodedata.normalize("NFKC", name)))
    key = tuple(word.casefold() for word in words)
    if key and key[0] in _NO_NAME:
        has_capitals = words[-1][0].isupper() and (len(words) > 1 or words[0][1:].isupper())
        return key if has_capitals else ()  # *US* and *A Tale of Two Cities* are names
    return key[1:] if len(key) > 1 and key[0] in ("the", "this") else key


def bare(key: Key) -> Key:
    """Without a title or a corporate suffix. *Mrs. John Smith* is not John, so a wife keeps hers."""
    if len(key) > 1 and key[0] in TITLES and TITLES[key[0]].station != "mrs":
        key = key[1:]
    while len(key) > 1 and key[-1] in CORPORATE_SUFFIXES:
        key = key[:-1]
    return key


class Roster:
    """Identities by their names."""

    def __init__(self, identities: Iterable[Identity] = ()) -> None:
        self.by_id: dict[str, Identity] = {}
        self._whole: dict[Key, dict[Identity, bool]] = {}  # with whether the name is written with a capital
        self._bare: dict[Key, dict[Identity, bool]] = {}
        self._phrases: dict[str, list[Identity]] = {}  # aliases that are no names
        for identity in identities:
            if identity.id is not None:
                self.by_id[identity.id] = identity
            if has_capital(identity.name) or not any(map(is_placed, identity.aliases)):
                self.add(identity.name, identity)  # or else it only describes someone: *the man*
            for alias in identity.aliases:
                if is_placed(alias) or not key_of(alias):
                    self._phrases.setdefault(" ".join(alias.casefold().split()), []).append(identity)
                else:
                    self.add(alias, identity)

    def __bool__(self) -> bool:
        return bool(self._whole or self._phrases)

    @property
    def narrators(self) -> list[Identity]:
        """Who has the alias *I*."""
        return self._phrases.get("i", [])

    def described(self, mention: Mention) -> list[Identity]:
        """Who has an alias that is this very mention, or else is a phrase like *my convict*."""
        if not self._phrases:
            return []
        placed = placed_alias(mention).casefold()
        phrase = placed.rpartition(" @")[0]
        is_owned = mention.form != "pronoun" and phrase.partition(" ")[0] in PRONOUNS
        return self._phrases.get(placed) or (self._phrases.get(phrase, []) if is_owned else [])

    def add(self, name: str, identity: Identity) -> None:
        if key := key_of(name):
            self._whole.setdefault(key, {})[identity] = has_capital(name)
            self._bare.setdefault(bare(key), {})[identity] = has_capital(name)

    def bearers(self, name: str, *, is_proper: bool = True) -> list[Identity]:
        """Who has this very name, or else has it with or without a title or suffix.

        A common noun in small letters is not the name that has a capital: *an apple* and *Apple*.
        """
        key = key_of(name)
        found = self._whole.get(key)
        if not found and is_proper:
            found = self._bare.get(key) or self._whole.get(bare(key))
        fits_any = is_proper or has_capital(name)
        return [identity for identity, is_capital in (found or {}).items() if fits_any or not is_capital]


def named_in(
    tree: Dependencies, markables: Sequence[Markable], roster: Roster
) -> Iterator[tuple[Markable, list[Identity]]]:
    """The mentions that are names on a roster, with their bearers. Of two that overlap, only the first."""
    latest: dict[Identity, Markable] = {}
    for markable in markables:
        mention = markable.mention
        if described := roster.described(mention):
            yield markable, described
            continue
        if mention.form in ("pronoun", "clause"):
            continue
        is_proper = mention.form == "proper"
        whole = spelt(tree, markable.words) if len(markable.words) <= LONGEST_NAME else ""
        bearers = roster.bearers(whole, is_proper=is_proper)
        if not bearers and len(markable.words) > 1:
            bearers = roster.bearers(short_name(tree, mention), is_proper=is_proper)
        if not bearers:
            continue
        earlier = latest.get(bearers[0])
        if earlier is None or earlier.words.stop <= markable.words.start:
            latest[bearers[0]] = markable
            yield markable, bearers


def has_capital(name: str) -> bool:
    """Other than that of its article."""
    rest = name.removeprefix("The ").removeprefix("This ")
    return rest != rest.lower()

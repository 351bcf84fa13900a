"""When two names are one: *Colin Powell* and *Mr. Powell*; *International Business Machines* and *IBM*."""

from typing import NamedTuple

from anaphora.core.document import Mention
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.gender import is_title
from anaphora.grammar.mentions import PARTICLES, is_coordination, personal_name

_SUFFIXES = {"inc", "corp", "corporation", "co", "company", "ltd", "limited", "llc", "plc", "gmbh", "ag"}
_GENERATIONS = {"jr", "sr", "esq"}
_ENDEARMENTS = {"dear", "dearest", "poor", "little", "old", "darling"}
_MINOR = {"the", "of", "and", "for", "&", "'s", "’s"}


class Name(NamedTuple):
    """A proper name in lower case, without full stops, titles or a corporate suffix."""

    words: tuple[str, ...]
    is_personal: bool
    titles: tuple[str, ...] = ()

    @property
    def keys(self) -> tuple[tuple[str, str], ...]:
        """What this name goes by. It is an alias of any name that `seeks` one of these."""
        if self.is_personal:
            return ("whole", " ".join(self.words)), ("last", self.words[-1])
        return ("whole", " ".join(self.words)), ("initials", self._initials or "?")

    @property
    def seeks(self) -> tuple[tuple[str, str], ...]:
        whole = " ".join(self.words)
        if self.is_personal:
            return ("whole", whole), ("last", self.words[-1])
        return ("whole", whole), ("whole", self._initials) if self._initials else ("initials", whole)

    @property
    def _initials(self) -> str:
        return "".join(word[0] for word in self.words) if len(self.words) > 1 else ""


def name_of(tree: Dependencies, mention: Mention, is_personal: bool | None = None) -> Name | None:
    if mention.form != "proper":
        return None
    span, head = tree.words_of(mention), tree.head_of(mention)
    is_personal = mention.type == "person" if is_personal is None else is_personal
    if mention.type != "organization" and is_coordination(tree, span, head):
        return None
    if is_personal:
        parts = list(personal_name(tree, span, head))
    else:
        stop = next((i for i in span if i > head and not _continues(tree, i)), span.stop)
        parts = [i for i in range(span.start, stop) if i == head or not tree.tokens[i].text.islower()]
    words = [tree.lower(i).replace(".", "") for i in parts if tree.deprels[i] != "punct"]
    words = [
        word for word in words if word and word not in _MINOR and (len(words) == 1 or word not in PARTICLES)
    ]
    while is_personal and len(words) > 1 and words[0] in _ENDEARMENTS:
        del words[0]
    titles = []
    while is_personal and len(words) > 1 and is_title(words[0]):
        titles.append(words.pop(0))
    while len(words) > 1 and words[-1] in (_GENERATIONS if is_personal else _SUFFIXES):
        titles.append(words.pop())
    return Name(tuple(words), is_personal, tuple(titles)) if words else None


def _continues(tree: Dependencies, word: int) -> bool:
    text = tree.tokens[word].text
    return text in _MINOR or text == "-" or (text[0].isalnum() and not text.islower())

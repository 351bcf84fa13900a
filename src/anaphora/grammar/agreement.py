"""Agreement in person, number and gender. What is unknown matches anything."""

from typing import NamedTuple

from anaphora.document import Mention
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.gender import NOUNS, first_names, title_gender
from anaphora.grammar.mentions import is_coordination, pronoun_of
from anaphora.grammar.pronouns import Gender, Number

_ANY: frozenset[Gender] = frozenset({"masculine", "feminine", "neuter"})
_PERSONAL: frozenset[Gender] = frozenset({"masculine", "feminine"})
_NEUTER: frozenset[Gender] = frozenset({"neuter"})
_INANIMATE = {"abstract", "event", "object", "organization", "place", "substance", "time"}


class Profile(NamedTuple):
    """How a mention agrees. `guessed` marks a gender that rests on a first name or an entity type."""

    person: int
    number: Number | None
    genders: frozenset[Gender]
    guessed: bool = False

    @property
    def sex(self) -> Gender | None:
        """Masculine or feminine, where it is known to be one of them."""
        return next(iter(self.genders)) if self.genders < _PERSONAL else None


def profile_of(tree: Dependencies, mention: Mention) -> Profile:
    if pronoun := pronoun_of(mention):
        genders = frozenset({pronoun.gender}) if pronoun.gender else _ANY
        return Profile(pronoun.person, pronoun.number, genders)
    words, head = tree.document.covering(mention.span), tree.head_of(mention)
    if mention.form == "clause":
        return Profile(3, "singular", _NEUTER)
    if is_coordination(tree, words, head) and (mention.form != "proper" or mention.type == "person"):
        return Profile(3, "plural", _ANY)
    number = _number(tree, mention, head)
    if number == "plural":
        return Profile(3, number, _ANY)
    gender, guessed = _gender(tree, words, head, mention)
    if gender:
        return Profile(3, number, frozenset({gender}), guessed)
    if mention.type == "person":
        return Profile(3, number, _PERSONAL, guessed=True)
    return Profile(3, number, _NEUTER if mention.type in _INANIMATE else _ANY, guessed=True)


def clash(one: Profile, other: Profile) -> str | None:
    """The first of person, number and gender in which two mentions cannot agree."""
    if one.person != other.person:
        return "person"
    if one.number and other.number and one.number != other.number:
        return "number"
    return None if one.genders & other.genders else "gender"


def _number(tree: Dependencies, mention: Mention, head: int) -> Number | None:
    """Organisations are both *it* and *they*, and so are names like *the United States*."""
    number = tree.tokens[head].feature("Number")
    if mention.type == "organization" and (number == "Sing" or mention.form == "proper"):
        return None
    if number in ("Plur", "Ptan"):
        return None if mention.form == "proper" and mention.type != "person" else "plural"
    return "singular" if number == "Sing" else None


def _gender(tree: Dependencies, words: range, head: int, mention: Mention) -> tuple[Gender | None, bool]:
    """From a title, a gendered noun or a first name, in that order; and whether it is only a guess."""
    if mention.type not in ("person", "animal", None):
        return None, True
    parts = [i for i in tree.dependents(head, "nmod:desc", "compound", "flat") if i in words]
    name = sorted([head, *parts]) if mention.form == "proper" else [head]
    for word in name[: max(1, len(name) - 1)]:  # the King of Stephen King is no title
        if gender := title_gender(tree.lower(word)) or NOUNS.get(tree.lower(word)):
            return gender, mention.form == "proper" and len(name) == 1
    if mention.form == "proper":
        given = first_names().get(tree.tokens[head].text.capitalize())
        is_surname = name[-1] == head != name[0]  # Dr. Kelly
        if given and given != "either" and not is_surname:
            return given, True
    return None, True

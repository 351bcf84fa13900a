"""Agreement in person, number and gender. What is unknown matches anything."""

from functools import cache

from msgspec import Struct

from anaphora.core.document import Mention
from anaphora.core.pronouns import NEOPRONOUNS, Gender, Number, Pronoun, pronoun_of
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.gender import NOUNS, first_names, title_gender
from anaphora.grammar.mentions import DEMONSTRATIVES, is_coordination
from anaphora.grammar.nouns import noun_class

_ANY: frozenset[Gender] = frozenset({"masculine", "feminine", "neuter"})
_PERSONAL: frozenset[Gender] = frozenset({"masculine", "feminine"})
_NEUTER: frozenset[Gender] = frozenset({"neuter"})
_SEXES = {frozenset({sex}): sex for sex in _PERSONAL}
_INANIMATE = {"abstract", "event", "object", "organization", "place", "substance", "time"}
_SEVERAL = {"many", "several", "few", "both", "two", "three", "four", "five", "six", "seven", "eight", "nine"}
_NUMBERS = {"NN": "Sing", "NNP": "Sing", "NNS": "Plur", "NNPS": "Plur"}


class Profile(Struct, frozen=True, gc=False):
    """How a mention agrees. `guessed` marks a gender that rests on a first name or an entity type."""

    person: int | None
    number: Number | None
    genders: frozenset[Gender]
    guessed: bool = False

    @property
    def sex(self) -> Gender | None:
        """Masculine or feminine, where it is known to be one of them."""
        return _SEXES.get(self.genders)


@cache
def pronoun_profile(pronoun: Pronoun) -> Profile:
    """A neopronoun stands for a person of any gender."""
    if pronoun.gender:
        return Profile(pronoun.person, pronoun.number, frozenset({pronoun.gender}))
    return Profile(pronoun.person, pronoun.number, _PERSONAL if pronoun.family in NEOPRONOUNS else _ANY)


def profile_of(tree: Dependencies, mention: Mention) -> Profile:
    if pronoun := pronoun_of(mention):
        return pronoun_profile(pronoun)
    words, head = tree.words_of(mention), tree.head_of(mention)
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
    return Profile(3, number, _by_kind(tree, head, mention), guessed=True)


def clash(one: Profile, other: Profile, *, person: bool = True) -> str | None:
    """The first of person, number and gender in which two mentions cannot agree."""
    if person and one.person and other.person and one.person != other.person:
        return "person"
    if one.number and other.number and one.number != other.number:
        return "number"
    return None if one.genders & other.genders else "gender"


def _number(tree: Dependencies, mention: Mention, head: int) -> Number | None:
    """Organisations are both *it* and *they*, and so are *the crowd* and names like *the United States*."""
    token = tree.tokens[head]
    number = token.feature("Number") or _NUMBERS.get(token.xpos or "")
    if mention.type == "organization" and (number == "Sing" or mention.form == "proper"):
        return None
    if number in ("Plur", "Ptan"):
        return None if mention.form == "proper" and mention.type != "person" else "plural"
    if number is None and tree.lower(head) in _SEVERAL:
        return "plural"
    if number != "Sing":
        return "singular" if mention.type == "time" else None
    is_group = (
        mention.type in ("person", None) and token.upos == "NOUN" and noun_class(token) == "organization"
    )
    return None if is_group else "singular"


def _by_kind(tree: Dependencies, head: int, mention: Mention) -> frozenset[Gender]:
    """From the entity type, which knows the context, and where that leaves it open from WordNet."""
    if mention.type in _INANIMATE:
        return _NEUTER
    kind = noun_class(tree.tokens[head])
    if kind in ("male", "female") and mention.form != "proper":
        return frozenset({"masculine" if kind == "male" else "feminine"})
    if mention.type == "person":
        return _NEUTER if kind == "organization" and mention.form != "proper" else _PERSONAL
    if mention.type or kind in ("animal", "plant"):
        return _ANY
    if kind in ("person", "male", "female"):
        return _PERSONAL
    is_unknown = kind is None and not (mention.form == "proper" and tree.dependents(head, "det"))
    return _ANY if is_unknown and tree.lower(head) not in DEMONSTRATIVES else _NEUTER


def _gender(tree: Dependencies, words: range, head: int, mention: Mention) -> tuple[Gender | None, bool]:
    """From a title, a gendered noun or a first name, in that order; and whether it is only a guess."""
    if mention.type not in ("person", "animal", None):
        return None, True
    parts = [i for i in tree.dependents(head, "nmod:desc", "compound", "flat") if i in words]
    name = sorted([head, *parts]) if mention.form == "proper" else [head]
    if len(name) > 1 and tree.lower(name[0]).removesuffix(".") == "mx":
        return None, True
    for word in name[: max(1, len(name) - 1)]:  # the King of Stephen King is no title
        if gender := title_gender(tree.lower(word)) or NOUNS.get(tree.lower(word)):
            return gender, mention.form == "proper" and len(name) == 1
    if mention.form == "proper":
        given = first_names().get(tree.tokens[head].text.capitalize())
        is_surname = name[-1] == head != name[0]  # Dr. Kelly
        if given and given != "either" and not is_surname:
            return given, True
    return None, True

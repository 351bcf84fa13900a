"""The personal pronouns of English."""

from typing import Literal, NamedTuple

Gender = Literal["masculine", "feminine", "neuter"]
Number = Literal["singular", "plural"]


class Pronoun(NamedTuple):
    """`family` is the subject form that a pronoun shares its referent with: *he* for *his*."""

    family: str
    person: int | None
    number: Number | None
    gender: Gender | None
    reflexive: bool


_FAMILIES: list[tuple[str, int, Number | None, Gender | None]] = [
    ("i me my mine myself", 1, "singular", None),
    ("we us our ours ourselves", 1, "plural", None),
    ("you your yours yourself yourselves thou thee thy thine thyself ye", 2, None, None),
    ("he him his himself", 3, "singular", "masculine"),
    ("she her hers herself", 3, "singular", "feminine"),
    ("it its itself", 3, "singular", "neuter"),
    ("they them their theirs themselves themself 'em", 3, "plural", None),
]

PRONOUNS = {
    form: Pronoun(forms.split()[0], person, number, gender, form.endswith(("self", "selves")))
    for forms, person, number, gender in _FAMILIES
    for form in forms.split()
}
RECIPROCALS = dict.fromkeys(("each other", "one another"), Pronoun("they", None, "plural", None, True))

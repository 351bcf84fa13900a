"""The personal pronouns of English."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from anaphora.core.document import Mention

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
    ("xe xem xyr xyrs xir xirs xemself xyrself", 3, "singular", None),
    ("ze zie zir zirs zirself hir hirs hirself", 3, "singular", None),
    ("ey em eir eirs emself eirself", 3, "singular", None),
]
NEOPRONOUNS = ("xe", "ze", "ey")  # families

PRONOUNS = {
    form: Pronoun(forms.split()[0], person, number, gender, form.endswith(("self", "selves")))
    for forms, person, number, gender in _FAMILIES
    for form in forms.split()
}
RECIPROCALS = dict.fromkeys(("each other", "one another"), Pronoun("they", None, "plural", None, True))

_COMMON = PRONOUNS | {form.capitalize(): pronoun for form, pronoun in PRONOUNS.items()}  # spellings
_UD_GENDERS = {"masculine": "Gender=Masc", "feminine": "Gender=Fem", "neuter": "Gender=Neut"}


def with_own_gender(word: str, features: str) -> str:
    """A pronoun's UD features, with the gender that its form has in place of a tagger's guess."""
    pronoun = PRONOUNS.get(word.lower())
    if pronoun is None:
        return features
    kept = [feature for feature in features.split("|") if feature and not feature.startswith("Gender=")]
    if pronoun.gender:
        kept.append(_UD_GENDERS[pronoun.gender])
    return "|".join(sorted(kept, key=str.lower))


def pronoun_of(mention: Mention) -> Pronoun | None:
    """The personal or reciprocal pronoun that a mention is. *US*, *IT* and *EY* are names."""
    if mention.form not in ("pronoun", None):
        return None
    return _COMMON.get(mention.text) or _written_as(mention.text)


def _written_as(written: str) -> Pronoun | None:
    text = " ".join(written.lower().replace("’", "'").split())
    pronoun = PRONOUNS.get(text) or RECIPROCALS.get(text.removesuffix("'s").rstrip())
    if pronoun and pronoun.family in NEOPRONOUNS and written.isupper():
        return None
    return pronoun


def pronouns_of(mentions: Iterable[Mention]) -> list[Pronoun | None]:
    """`pronoun_of` for each mention. *Em* is *them*, unless another of these is a form of *ey*."""
    found = [(pronoun_of(mention), mention.text.lower() == "em") for mention in mentions]
    if any(pronoun and pronoun.family == "ey" and not is_em for pronoun, is_em in found):
        return [pronoun for pronoun, _ in found]
    return [PRONOUNS["them"] if pronoun and is_em else pronoun for pronoun, is_em in found]

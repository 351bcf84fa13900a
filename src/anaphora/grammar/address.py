"""Words for people that name nobody, even with a capital: *Sir*, *Mamma*, *the gentleman*."""

from collections.abc import Sequence
from typing import NamedTuple

from anaphora.core.pronouns import Gender


class Role(NamedTuple):
    """`kinship` is the plain word for a relative: *mother* for *mamma*."""

    sex: Gender | None = None
    kinship: str = ""


_ADDRESSES = [
    ("sir mister monsieur signor sahib massa lordship", Role("masculine")),
    (
        "madam madame ma'am ma'm maam marm mum'm miss missy missus missis mademoiselle ladyship",
        Role("feminine"),
    ),
    ("dear dearest deary dearie darling honey sweetheart", Role()),
    ("sonny sire", Role("masculine")),
    ("cousin", Role(None, "cousin")),
    *((word, Role("masculine", word)) for word in ("husband", "brother", "son", "uncle", "nephew")),
    *((word, Role("feminine", word)) for word in ("wife", "sister", "daughter", "niece")),
    ("aunt auntie aunty", Role("feminine", "aunt")),
    ("grandfather grandpa grandpapa granddad", Role("masculine", "grandfather")),
    ("grandmother grandma grandmamma granny", Role("feminine", "grandmother")),
    ("father papa pa dad daddy", Role("masculine", "father")),
    ("mother mamma mama ma mam mom mommy mum mummy mammy", Role("feminine", "mother")),
]
_STRANGERS = [
    ("man gentleman boy lad fellow chap guy", Role("masculine")),
    ("woman lady girl lass", Role("feminine")),
    ("person child friend companion creature thing soul other one visitor guest speaker voice", Role()),
]
ADDRESSES = {word: role for words, role in _ADDRESSES for word in words.split()}
ROLES = ADDRESSES | {word: role for words, role in _STRANGERS for word in words.split()}

SOLE = ("father", "mother", "husband", "wife")  # the relatives of whom a person has one

_FOND = {"my", "dear", "dearest", "poor", "good", "old", "little", "young", "oh", "o"}


def is_address(words: Sequence[str]) -> bool:
    """Whether some words only address someone, as *sir*, *dear Mamma* and *old chap* do."""
    if not words:
        return False
    last = words[-1].lower().replace("’", "'")
    if last not in ADDRESSES and not (last in ROLES and words[-1].islower()):
        return False
    return all(word.lower() in _FOND for word in words[:-1])


def is_pet_name_of_kin(word: str) -> bool:
    """*Mamma* or *Grandpa*, with a capital."""
    return word[:1].isupper() and bool(ADDRESSES.get(word.lower(), Role()).kinship)

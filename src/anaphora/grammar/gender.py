"""The gender that a word alone suggests: titles, gendered nouns and first names."""

from functools import cache
from typing import Literal, NamedTuple

from anaphora.core.pronouns import PRONOUNS, Gender
from anaphora.grammar.tables import read_classes

NameGender = Literal["masculine", "feminine", "either"]


def _table(masculine: str, feminine: str) -> dict[str, Gender]:
    table: dict[str, Gender] = dict.fromkeys(masculine.split(), "masculine")
    table.update(dict.fromkeys(feminine.split(), "feminine"))
    return table


NOUNS = _table(
    """man boy gentleman guy lad fellow male father dad daddy papa son brother husband uncle nephew
    grandfather grandpa granddad grandson stepfather stepson stepbrother godfather boyfriend fiancé groom
    bridegroom widower bachelor king prince emperor duke earl baron marquis viscount tsar sultan squire pope
    monk friar abbot chairman spokesman businessman congressman policeman fireman fisherman postman salesman
    nobleman clergyman englishman frenchman schoolboy schoolmaster headmaster footman coachman butler""",
    """woman girl gal lass female mother mom mum mommy mummy mama mamma daughter sister wife aunt auntie
    niece grandmother grandma granny granddaughter stepmother stepdaughter stepsister godmother girlfriend
    fiancée bride widow spinster queen princess empress duchess countess baroness marchioness nun abbess
    chairwoman spokeswoman businesswoman congresswoman policewoman saleswoman noblewoman englishwoman
    schoolgirl headmistress mistress governess actress waitress hostess heroine heiress goddess landlady
    maid maiden housewife""",
)


class Title(NamedTuple):
    """A word before a name. `gender` is an honorific's: that of *Aunt* or *King* is the noun's."""

    gender: Gender | None = None
    station: str = ""  # mrs or miss
    takes_given_name: bool = False


_OFFICES = """dr doctor prof professor rev reverend president senator sen governor gov mayor minister
    secretary judge justice general gen colonel col major maj captain capt lieutenant lt sergeant sgt
    admiral inspector detective officer chancellor bishop saint st mx hon count parson deacon cap'n"""
_TITLES = [
    (" ".join([_OFFICES, *NOUNS]), Title()),
    ("aunt auntie uncle cousin king queen prince princess", Title(takes_given_name=True)),
    ("mr mister lord monsieur signor señor herr master", Title("masculine")),
    ("sir", Title("masculine", takes_given_name=True)),
    ("ms madam signora señora frau", Title("feminine")),
    ("dame", Title("feminine", takes_given_name=True)),
    ("mrs missus madame mme lady", Title("feminine", "mrs")),
    ("miss mlle mademoiselle", Title("feminine", "miss")),
]
TITLES = {word: title for words, title in _TITLES for word in words.split()}
_CODES: dict[str, NameGender] = {"m": "masculine", "f": "feminine", "e": "either"}


@cache
def first_names() -> dict[str, NameGender]:
    """First names, capitalised. `anaphora.training.names` makes the table."""
    return {name: _CODES[code] for code, names in read_classes("first-names.txt.gz") for name in names}


def title_gender(word: str) -> Gender | None:
    title = TITLES.get(word.lower().removesuffix("."))
    return title.gender if title else None


def is_title(word: str) -> bool:
    """Whether a word before a name is no part of it: *Mrs.*, *Dr.*, *Aunt*."""
    return word.lower().removesuffix(".") in TITLES


def word_gender(word: str) -> Gender | NameGender | None:
    """The first hit among pronouns, titles, gendered nouns and, for a capitalised word, first names."""
    lower = word.lower()
    if pronoun := PRONOUNS.get(lower):
        return pronoun.gender
    known = title_gender(word) or NOUNS.get(lower)
    if known or not word[:1].isupper():
        return known
    return first_names().get(word.capitalize())

"""The gender that a word alone suggests: titles, gendered nouns and first names."""

import gzip
from functools import cache
from importlib.resources import files
from typing import Literal

from anaphora.grammar.pronouns import PRONOUNS, Gender

NameGender = Literal["masculine", "feminine", "either"]


def _table(masculine: str, feminine: str) -> dict[str, Gender]:
    table: dict[str, Gender] = dict.fromkeys(masculine.split(), "masculine")
    table.update(dict.fromkeys(feminine.split(), "feminine"))
    return table


TITLES = _table(
    "mr mister sir lord monsieur signor señor herr master",
    "mrs ms miss missus lady dame madam madame mme mlle mademoiselle signora señora frau",
)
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
_CODES: dict[str, NameGender] = {"m": "masculine", "f": "feminine", "e": "either"}


@cache
def first_names() -> dict[str, NameGender]:
    """First names, capitalised. `anaphora.training.names` makes the table."""
    table = gzip.decompress(files(__package__).joinpath("first-names.txt.gz").read_bytes()).decode()
    names: dict[str, NameGender] = {}
    for line in table.splitlines():
        code, *members = line.split()
        names.update(dict.fromkeys(members, _CODES[code]))
    return names


def title_gender(word: str) -> Gender | None:
    return TITLES.get(word.lower().removesuffix("."))


def word_gender(word: str) -> Gender | NameGender | None:
    """The first hit among pronouns, titles, gendered nouns and, for a capitalised word, first names."""
    lower = word.lower()
    if pronoun := PRONOUNS.get(lower):
        return pronoun.gender
    known = title_gender(word) or NOUNS.get(lower)
    if known or not word[:1].isupper():
        return known
    return first_names().get(word.capitalize())

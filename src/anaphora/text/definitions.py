"""Where a document defines its terms: *(the "Company")*, or *"we" and "us" refer to*."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from anaphora.core.document import Document, Prose, Span
from anaphora.core.pronouns import PRONOUNS

_TERM = r"""(?:["“‘]|(?<!\w)')\w(?:[^"“”‘’'()]|['’](?=\w)){0,60}+["”’']"""
_QUOTED = re.compile(_TERM)
_PARENTHESIS = re.compile(r"\([^()]{3,300}+\)")
_VERB = re.compile(
    r"""["”’'](?:,?\s{1,9}(?:and|or)\s{1,9}(?:similar|other|like)\s[\w\s]{1,30}?)?,?\s{1,9}"""
    r"(?:(?:shall|will|each|all)\s{1,9})?(?:means?|refers?(?:\s{1,9}collectively)?\s{1,9}to|are\s{1,9}to)\b"
)
_REACH = 200  # characters before a defining verb in which its terms are sought

# What may stand before the first term of a parenthesis, if the term is being defined and not just quoted
_LEAD = re.compile(
    r"\W*(?:(?:the|this|a|an|each|hereinafter|hereafter|herein|referred|to|as|called|known|also|or|and|in|case"
    r"|collectively|individually|jointly|sometimes)\b\W*)*|.*\b(?:together|collectively|referred)\b.*",
    re.IGNORECASE | re.DOTALL,
)
_SAME = re.compile(r"(?:\W|\b(?:or|and|the|this)\b)*", re.IGNORECASE)  # between two terms for one thing
_ANY_ONE = re.compile(r"\b(?:an?|each)\W*$", re.IGNORECASE)


class Definition(NamedTuple):
    """`terms` are groups of names for one thing. The first group stands for what is beside the `span`.

    That comes before a parenthesis, and after a verb.
    """

    span: Span
    terms: list[list[str]]
    is_parenthesis: bool


def definitions_of(document: Document) -> list[Definition]:
    """In the order of the text."""
    prose = document.prose or Prose.verbatim(document.text)
    text, found = prose.text, []
    for parenthesis in _PARENTHESIS.finditer(text):
        start, end = parenthesis.span()
        quoted = list(_QUOTED.finditer(text, start, end))
        if quoted and _LEAD.fullmatch(text, start, quoted[0].start()) and (terms := _groups(text, quoted)):
            found.append(Definition(prose.to_source((start, end)), terms, True))
    for verb in _VERB.finditer(text):
        quoted = list(_QUOTED.finditer(text, max(0, verb.start() - _REACH), verb.start() + 1))
        if not quoted or quoted[-1].end() != verb.start() + 1:
            continue
        quoted = list(_runs(text, quoted))[-1]
        if terms := _groups(text, quoted):
            found.append(Definition(prose.to_source((quoted[0].start(), verb.end())), terms, False))
    return sorted(found)


def person_of(term: str) -> str | None:
    """*We* or *you*, if a term is a form of either."""
    pronoun = None if term == "US" else PRONOUNS.get(term.lower())
    return pronoun.family if pronoun and pronoun.family in ("we", "you") else None


def _runs(text: str, quoted: list[re.Match[str]]) -> Iterator[list[re.Match[str]]]:
    """Lists of terms with nothing but commas, articles and conjunctions between them."""
    run = quoted[:1]
    for earlier, later in pairwise(quoted):
        ends_sentence = "." in text[earlier.end() - 2 : later.start()]
        if ends_sentence or not _SAME.fullmatch(text, earlier.end(), later.start()):
            yield run
            run = []
        run.append(later)
    yield run


def _groups(text: str, quoted: list[re.Match[str]]) -> list[list[str]]:
    """*"Buyer" or "Client"* are one, and *"Buyer" and "Seller"* two. *A "Party"* is nobody in particular."""
    groups: list[list[str]] = []
    for run in _runs(text, quoted):
        terms = [" ".join(match[0][1:-1].split()).rstrip(",;") for match in run]
        terms = [term for term in terms if term != term.lower() or person_of(term)]
        is_anyone = _ANY_ONE.search(text, max(0, run[0].start() - 12), run[0].start())
        has_and = "and" in text[run[0].end() : run[-1].start()].split()
        if is_anyone:
            groups.append([])
        elif has_and and not any(map(person_of, terms)):
            groups += [[], *([term] for term in terms)]
        else:
            groups.append(terms)
    return groups if any(groups) else []

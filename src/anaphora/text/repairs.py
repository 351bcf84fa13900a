"""Undo what printing does to prose: broken words, footnote marks, page breaks and a terminal's colours."""

import unicodedata
from collections import Counter
from collections.abc import Container, Iterator

import regex

from anaphora.core.document import Prose, Span
from anaphora.text.extract import with_changes
from anaphora.text.patterns import Pattern
from anaphora.text.spans import overlaps

Change = tuple[Span, str]

_NEW_LINE = r"[ \t]{0,4}(?:\r\n?|\n)\f?[ \t]{0,40}"
_BROKEN = Pattern(
    rf"""[-\u2010](?<=(?P<first>\b[\p{{L}}-]{{0,40}}\p{{L}}).)(?P<gap>{_NEW_LINE})
    (?=(?P<second>\p{{L}}++)(?P<more>-\p{{L}})?)""",
    regex.VERBOSE,
)
# pre- and post-war; or a speaker who was cut short, before the next one's label
_NO_SECOND_PART = Pattern(r"(?:and|or|to)\s|\p{Lu}[^\n:.]{0,40}:\s")
_SOFT_HYPHEN = rf"[\u00ad\ufffe\x02](?:{_NEW_LINE})?(?=\p{{L}})"  # the last two are from PDFium
_TYPESET = Pattern(rf"{_SOFT_HYPHEN}|[\ufb00-\ufb06]")  # or a ligature
_PAGE_BREAK = Pattern(
    r"""\f(?<=[\p{Ll},](?P<before>\s{0,8}(?:\n[ ]{0,80}\d{1,4}\s{0,8})?)\f)
    (?:[ ]{0,80}\d{1,4}[ \r]*\n)?\s{0,8}(?=\p{Ll})""",
    regex.VERBOSE,
)
_COLOUR = Pattern(r"\x1b\[[0-9;]{0,30}m")  # a terminal's
_RAISED_MARK = Pattern(r"""[⁰¹²³⁴-⁹†‡](?<=(?:\p{L}{3}|[.,;:!?"”’]).)[⁰¹²³⁴-⁹†‡]*+(?:[,˒][⁰¹²³⁴-⁹]++)*+""")
_NUMBER = Pattern(r"[0-9](?<=[\p{Ll}.,;\"”’)].)[0-9]{0,2}+(?:[,–-][0-9]{1,3}+){0,8}+(?=[.,;:)]?(?!\S))")
_AFTER_PUNCTUATION = Pattern(r"""(?<=\p{Ll}{4}\)?(?:[.,;]["”’]?|["”’][.,]?))""")
_AFTER_WORD = Pattern(r"(?<=(?:\b(?P<before>\p{Lu}\p{Ll}*+\.?)\s)?\b(?P<word>\p{L}\p{Ll}{2,30}))")
_FOOTNOTE = Pattern(r"(?m)^[ \t]*+([0-9]{1,3})[ .]?[ ]?\p{Lu}[^\n]{0,300}\.")
_WORD = Pattern(r"[\p{L}\d]++(?:-[\p{L}\d]++)*+")
_TITLES = frozenset(
    ("Mr", "Mrs", "Ms", "Dr", "Prof", "Professor", "Judge", "Justice", "Senator", "President")
)

# Where the text itself does not tell, a hyphen stays after or before these.
_FIRST_PARTS = """
    cross half high long low non quasi self short so third well
    twenty thirty forty fifty sixty seventy eighty ninety two three four five six seven eight nine
"""
_SECOND_PARTS = "based driven free known level like looking old owned related scale specific term year"
_HYPHENATED = frozenset(_FIRST_PARTS.split()), frozenset(_SECOND_PARTS.split())


def repaired(prose: Prose, given_names: Container[str]) -> Prose:
    text = prose.text
    changes = [*_broken_words(text), *_footnote_marks(text, given_names)]
    if not text.isascii() or "\x02" in text:
        for match in _TYPESET.finditer(text):
            changes.append(
                (match.span(), unicodedata.normalize("NFKC", match[0]) if match[0].isalpha() else "")
            )
        changes += [(match.span(), "") for match in _RAISED_MARK.finditer(text)]
    if "\x1b" in text:
        changes += [(match.span(), "") for match in _COLOUR.finditer(text)]
    if "\f" in text:  # in the middle of a sentence, with any page number
        changes += [((match.start("before"), match.end()), " ") for match in _PAGE_BREAK.finditer(text)]
    return with_changes(
        prose, [change for change in changes if not overlaps(prose.code, prose.to_source(change[0]))]
    )


def _broken_words(text: str) -> Iterator[Change]:
    """Join a word that a line break parts. Its spelling elsewhere tells whether the hyphen stays."""
    if "\n" not in text and "\r" not in text:
        return
    breaks = [match for match in _BROKEN.finditer(text) if not _NO_SECOND_PART.match(text, match.end())]
    if not breaks:
        return
    words = Counter(_WORD.findall(text.lower()))
    words.subtract(match[part].lower() for match in breaks for part in ("first", "second"))
    joined = [words[(match["first"] + match["second"]).lower()] for match in breaks]
    parted = [words[f"{match['first']}-{match['second']}".lower()] for match in breaks]
    is_hyphenating = sum(map(bool, joined)) >= sum(map(bool, parted))  # a typist breaks only at a hyphen
    for match, as_one, as_two in zip(breaks, joined, parted, strict=True):
        first, second = match["first"], match["second"]
        if as_one != as_two:
            keeps_hyphen = as_two > as_one
        else:
            are_words = (
                min(len(first), len(second)) > 3 and words[first.lower()] > 0 and words[second.lower()] > 0
            )
            keeps_hyphen = (
                not is_hyphenating or are_words or bool(match["more"]) or _is_compound(first, second)
            )
        yield (match.span("gap") if keeps_hyphen else match.span()), ""


def _is_compound(first: str, second: str) -> bool:
    if second[0].isupper() != first[-1].isupper():  # Anglo-Saxon, EU-wide
        return True
    return "-" in first or len(first) == 1 or first.lower() in _HYPHENATED[0] or second in _HYPHENATED[1]


def _footnote_marks(text: str, given_names: Container[str]) -> Iterator[Change]:
    """A number that is glued to punctuation, to a person's surname, or to a word if its footnote is there.

    Names such as *Notch1* and *Python3* keep theirs.
    """
    words: Counter[str] | None = None
    footnotes: set[str] = set()
    for number in _NUMBER.finditer(text):
        if _AFTER_PUNCTUATION.match(text, number.start()):
            yield number.span(), ""
        elif glued := _AFTER_WORD.match(text, number.start()):
            if words is None:
                words, footnotes = Counter(_WORD.findall(text)), set(_FOOTNOTE.findall(text))
            word, before = glued["word"], (glued["before"] or "").rstrip(".")
            is_surname = word[0].isupper() and (before in given_names or before in _TITLES)
            has_footnote = number[0] in footnotes and (word.islower() or words[word] > 0) and len(word) > 3
            if words[word + number[0]] <= 1 and (is_surname or has_footnote):
                yield number.span(), ""

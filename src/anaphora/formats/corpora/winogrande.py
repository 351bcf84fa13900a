"""WinoGrande: sentences with a blank that only common sense can fill. We put a pronoun in the blank."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from anaphora.core.document import Document, Mention
from anaphora.formats.builder import group
from anaphora.formats.corpora.splits import Split
from anaphora.grammar.gender import first_names
from anaphora.result import Resolution
from anaphora.text.files import read_text, split_lines

_CLAUSE_START = (
    r"(?:[.,;!?]|\b(?:because|since|as|so|but|and|that|when|while|though|although|until|if|after))"
)
_PERSON = re.compile(rf"(?<= )_ ?['’]s\b|{_CLAUSE_START} +(?P<subject>_)(?= [a-z])")
_THING = re.compile(
    rf"{_CLAUSE_START} +(?P<subject>[Tt]he _)"
    r"(?= (?P<verb>is|was|has|does|are|were|have|do|had|did|could|would|will|can|[a-z]{3,}ed)(?:n't)?\b)"
)
_PERSONAL = {"masculine": ("he", "his"), "feminine": ("she", "her")}
_BY_VERB = dict.fromkeys(["is", "was", "has", "does"], "it") | dict.fromkeys(
    ["are", "were", "have", "do"], "they"
)


def winogrande(folder: Path, split: Split) -> Iterator[Resolution]:
    """The sentences whose blank is a subject or a possessor, with the pronoun and both options marked."""
    file = folder / "data" / ("train_l.jsonl" if split == "train" else f"{split}.jsonl")
    for record in map(json.loads, split_lines(read_text(file))):
        options = record["option1"], record["option2"]
        if key := with_pronoun(record["sentence"], options, options[int(record["answer"]) - 1]):
            yield key


def with_pronoun(sentence: str, options: tuple[str, str], answer: str) -> Resolution | None:
    """None where no pronoun would read naturally, or an option does not come before the blank."""
    blank = _thing(sentence, answer) or _person(sentence, options)
    if blank is None:
        return None
    start, end, pronoun = blank
    if sentence[:start].rstrip().endswith((".", "!", "?")):
        pronoun = pronoun.capitalize()
    text = sentence[:start] + pronoun + sentence[end:]
    labelled = [(answer, Mention(start, start + len(pronoun), pronoun))]
    for option in options:
        found = list(re.finditer(rf"\b{re.escape(option)}\b", text, re.IGNORECASE))
        if not found or found[0].end() > start:
            return None
        labelled += [(option, Mention(match.start(), match.end(), match[0])) for match in found]
    return Resolution(Document(text), group(labelled))


def _thing(sentence: str, answer: str) -> tuple[int, int, str] | None:
    match = _THING.search(sentence)
    if match is None:
        return None
    pronoun = "they" if answer.endswith("s") and not answer.endswith("ss") else "it"
    return (*match.span("subject"), pronoun) if _BY_VERB.get(match["verb"], pronoun) == pronoun else None


def _person(sentence: str, names: tuple[str, str]) -> tuple[int, int, str] | None:
    genders = {first_names().get(name) for name in names} - {"either"}
    match = _PERSON.search(sentence)
    if match is None or len(genders) != 1 or None in genders:
        return None
    subject, possessive = _PERSONAL[str(genders.pop())]
    return (*match.span("subject"), subject) if match["subject"] else (*match.span(), possessive)

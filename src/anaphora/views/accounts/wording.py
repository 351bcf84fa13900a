"""Plain words for the codes that the algorithms record, and for figures."""

from collections.abc import Sequence
from textwrap import shorten

from anaphora.core.document import Mention
from anaphora.core.pronouns import PRONOUNS, pronoun_of

LONGEST = 40  # characters of a mention or a name

PATTERNS = {
    "modal adjective": "it only holds the place of a later clause, as in “it is easy to see”",
    "cognitive verb": "it only holds the place of a later clause, as in “it is known that”",
    "verb of seeming": "it is the empty subject of a verb like “seem”",
    "time or thanks": "it is the empty subject of a phrase like “it is time to”",
    "weather or time": "it is the empty subject of a statement about the weather or the time",
    "aside": "it is part of an aside like “it seems” or “as she put it”",
    "answer to who": "it only opens the answer to a question, as in “it was Sue”",
    "object of make or find": "it only holds the place of a later clause, as in “make it easy to see”",
    "cleft": "it only opens a sentence that stresses one phrase, as in “it was Sue who won”",
    "expletive": "it only fills a place that the grammar needs, as in “it helps to ask”",
}

# Each follows a candidate's name. A reflexive fills the braces.
_OBSTACLES = {
    "person": "differs in person",
    "number": "differs in number",
    "gender": "differs in gender",
    "pleonastic": "refers to nothing",
    "has no referent yet": "is a pronoun not yet resolved",
    "below the threshold": "is not salient enough",
    "binding: argument domain": "has the same verb, so it would be {}",
    "binding: adjunct domain": "is in the same clause, so it would be {}",
    "binding: NP domain": "owns the same noun, so it would be {}",
    "binding: inside its clause": "is named later in the pronoun’s own clause",
    "binding: inside its phrase": "is part of the phrase that the pronoun opens",
    "binding": "has the same verb or noun, so it would be {}",
    "Rule 1": "breaks Rule 1",
    "the name's usual gender": "has a name that is usually of another gender",
    "another pronoun": "has so far gone by another pronoun",
    "another name": "has another name",
    "an incompatible name": "has a name that does not fit",
    "a contrasting modifier": "is described in a way that does not fit",
    "other people": "is another group of people",
    "not the narrator's name": "does not have the narrator’s name",
    "known to be another": "does not fit what is known of it",
    "crosses it": "overlaps it in the text",
}
_REFLEXIVES = {pronoun.family: form for form, pronoun in reversed(PRONOUNS.items()) if pronoun.reflexive}


def obstacle(code: str, anaphor: Mention | None) -> str:
    """What became of a candidate, as words to follow its name."""
    if code.startswith("selection: "):
        return f"is of a class that the verb does not take ({code.removeprefix('selection: ')})"
    words = _OBSTACLES.get(code, code)
    if "{}" not in words:
        return words
    pronoun = pronoun_of(anaphor) if anaphor else None
    if pronoun and pronoun.reflexive:
        return "is outside the reflexive’s own clause"
    return words.format(quoted(_REFLEXIVES[pronoun.family]) if pronoun else "a reflexive")


def short(text: str) -> str:
    if len(text) <= LONGEST:
        return " ".join(text.split())
    cut = shorten(text[: 4 * LONGEST], LONGEST, placeholder=" …")
    return cut if len(cut) > 1 else f"{text[: LONGEST - 1]}…"  # one endless word


def quoted(text: str) -> str:
    return f"“{short(text)}”"


def figure(value: float) -> str:
    return f"{round(value, 2):.10g}".replace("-", "−")


def percent(probability: float) -> str:
    """Never 0% or 100%, since no guess is certain."""
    if probability < 0.001:
        return "under 0.1%"
    if probability > 0.999:
        return "over 99.9%"
    return f"{probability:.0%}" if 0.01 <= probability <= 0.99 else f"{probability:.1%}"


def series(items: Sequence[str]) -> str:
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else "".join(items)


def sentences(*parts: str) -> str:
    return " ".join(part for part in parts if part)

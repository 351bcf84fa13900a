"""Give one of a passage's named people other pronouns, since the corpora have few who use them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from random import Random

from anaphora.core.pronouns import PRONOUNS
from anaphora.grammar.gender import NOUNS, title_gender
from anaphora.training.data.examples import Example, Syntax

# Subject, object, possessive determiner, possessive and reflexive
PARADIGMS = {
    "they": "they them their theirs themselves",
    "themself": "they them their theirs themself",
    "xe": "xe xem xyr xyrs xemself",
    "ze": "ze zir zir zirs zirself",
    "hir": "ze hir hir hirs hirself",
    "ey": "ey em eir eirs emself",
    "he": "he him his his himself",
    "she": "she her her hers herself",
}
SHARES = {
    "they": 0.35,
    "themself": 0.2,
    "xe": 0.1,
    "ze": 0.05,
    "hir": 0.05,
    "ey": 0.1,
    "he": 0.075,
    "she": 0.075,
}

_PLURALS = {"is": "are", "was": "were", "has": "have", "does": "do", "goes": "go"}
_NO_TAG = "", "", ""  # which teaches nothing


def with_other_pronouns(passage: Example, random: Random, paradigm: str | None = None) -> Example:
    """The name stays, whatever gender it suggests. Verbs agree, so a passage without trees is left alone."""
    syntax, texts = passage.syntax, list(passage.words.texts)
    if syntax is None or passage.marks == "some" or not (people := list(_named_people(passage))):
        return passage
    paradigm = paradigm or random.choices(list(SHARES), list(SHARES.values()))[0]
    if paradigm in ("he", "she") and any(_family(text) == paradigm for text in texts):
        return passage  # nothing would tell this person from the other
    forms, tags = PARADIGMS[paradigm].split(), list(syntax.tags)
    [pronouns] = random.choices(people, [len(pronouns) for pronouns in people])
    for word in pronouns:
        form = forms[_case(texts[word].lower(), syntax.tags[word][1])]
        texts[word] = form if texts[word].islower() else form.capitalize()
        tags[word] = _NO_TAG if forms[0] in ("they", "he", "she") else _as_she(tags[word])
        for verb in _finite_verbs(syntax, word) if form == "they" else ():
            if syntax.tags[verb][1] == "VBZ" or texts[verb] == "was":
                texts[verb], tags[verb] = _plural(texts[verb], syntax.deprels[verb]), _NO_TAG
    return replace(passage, words=replace(passage.words, texts=texts), syntax=syntax._replace(tags=tags))


def _named_people(passage: Example) -> Iterator[list[int]]:
    """The places of *he* or *she* for each entity that has a name, and no word like *Mr.* or *queen*."""
    texts = passage.words.texts
    entities = defaultdict(list)
    for gold in next(iter(passage.mentions.values()), []):
        entities[gold.entity].append(gold.words)
    for mentions in entities.values():
        pronouns = [
            words.start
            for words in mentions
            if len(words) == 1 and _family(texts[words.start]) in ("he", "she")
        ]
        others = [texts[word] for words in mentions for word in words[:4] if not _family(texts[word])]
        has_name = any(text.istitle() and text not in ("The", "A", "An") for text in others)
        is_gendered = any(title_gender(text) or text.lower() in NOUNS for text in others)
        if pronouns and has_name and not is_gendered:
            yield pronouns


def _family(word: str) -> str | None:
    pronoun = PRONOUNS.get(word.lower())
    return pronoun.family if pronoun else None


def _case(pronoun: str, xpos: str) -> int:
    """A form's place in its paradigm."""
    if pronoun in ("her", "his") and xpos == "PRP$":
        return 2
    return {"he": 0, "she": 0, "him": 1, "her": 1, "his": 3, "hers": 3}.get(pronoun, 4)


def _as_she(tag: tuple[str, str, str]) -> tuple[str, str, str]:
    """The encoder reads a neopronoun as a form of *she*, so it is tagged as one."""
    upos, xpos, features = tag
    return upos, xpos, features.replace("Gender=Masc", "Gender=Fem")


def _finite_verbs(syntax: Syntax, subject: int) -> Iterator[int]:
    """The words that may agree with a subject: its predicates, and their auxiliaries."""

    def dependents(head: int, *relations: str) -> list[int]:
        words = (syntax.heads == head).nonzero()[0].tolist()
        return [word for word in words if syntax.deprels[word].partition(":")[0] in relations]

    if syntax.deprels[subject].startswith("nsubj"):
        head = int(syntax.heads[subject])
        conjoined = [word for word in dependents(head, "conj") if not dependents(word, "nsubj", "expl")]
        for predicate in (head, *conjoined):
            yield from (predicate, *dependents(predicate, "aux", "cop"))


def _plural(verb: str, deprel: str) -> str:
    if verb in ("'s", "’s"):
        return verb[0] + ("ve" if deprel == "aux" else "re")
    if verb in _PLURALS:
        return _PLURALS[verb]
    if verb.endswith("ies") and len(verb) > 4:
        return verb[:-3] + "y"
    return verb[:-2] if verb.endswith(("sses", "xes", "ches", "shes")) else verb.removesuffix("s")

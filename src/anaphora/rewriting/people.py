"""A person's name within a longer phrase, and the part of it that a writer repeats."""

import re
from collections.abc import Sequence

from anaphora.core.document import Mention, Token
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.gender import TITLES, Title, first_names
from anaphora.grammar.mentions import is_coordination, without_possessive
from anaphora.grammar.naming import short_words
from anaphora.grammar.nouns import NounClass, noun_class
from anaphora.rewriting.quantities import is_plural

_HONOUR = re.compile(r"(?![IVX]+$)[A-Z]{2,5}")
_ROLES = ("person", "male", "female")


def person_name(tree: Dependencies, mention: Mention) -> range | None:
    """The words of a person's name, if a mention is one.

    *Secretary of State Colin Powell* loses its office. *The British Minister* has no name, and stays whole.
    """
    words, head = without_possessive(tree, tree.words_of(mention)), tree.head_of(mention)
    if mention.form != "proper" or mention.type != "person" or is_coordination(tree, words, head):
        return None
    name = short_words(tree, mention)
    stop = name.stop
    while stop in words and (tree.tokens[stop].text.istitle() or tree.lower(stop) in ("of", "for", "the")):
        stop += 1
    joints = [i for i in range(words.start + 1, stop - 1) if tree.tokens[i].text in ("of", "for")]
    if joints and _class_of(tree.tokens[joints[0] - 1]) in _ROLES:
        if bearer := _after_office(tree, range(joints[0] + 1, stop)):
            return bearer
        if name.start > joints[0]:
            return None
    is_term = all(tree.tokens[i].text.istitle() for i in range(words.start + 1, name.stop))
    is_abbreviation = len(name) == 1 and tree.tokens[head].text.isupper()  # this 71-year-old RHF
    is_description = is_term or is_abbreviation or is_plural(tree, head) or _is_common(tree.tokens[head])
    if is_description and head == name[-1] and tree.lower(words.start) in ("the", "this", "a", "an"):
        return range(words.start, name.stop)
    return _without_honours(tree, name)


def has_partner(tree: Dependencies, mention: Mention, name: range) -> bool:
    """Whether a mention joins someone else to a name, as *Mr and Mrs Berg* does to *Mrs Berg*."""
    words = tree.words_of(mention)
    for word in words:
        conjunct = tree.heads[word]
        is_joint = tree.deprels[word] == "cc" and word not in name and conjunct in words
        is_a_name = is_joint and tree.tokens[conjunct].upos == "PROPN"
        if is_a_name and (conjunct in name or tree.heads[conjunct] in name):
            return True
    return False


def _without_honours(tree: Dependencies, name: range) -> range:
    """*Ada Okafor* from *Ada Okafor MBE*"""
    stop = name.stop
    while stop - name.start > 2 and _HONOUR.fullmatch(tree.tokens[stop - 1].text):
        stop -= 1
    return range(name.start, stop) if tree.tokens[stop - 1].text[1:].islower() else name


def _after_office(tree: Dependencies, words: range) -> range:
    """*Colin Powell* from *State Colin Powell*. *York* and *New York* leave nothing."""
    start = words.start
    while start in words and _is_common(tree.tokens[start]):
        start += 1
    is_led_by_a_noun = start > words.start and _class_of(tree.tokens[start - 1]) is not None
    rest = range(start, words.stop)
    return rest if is_led_by_a_noun and all(tree.tokens[i].text.istitle() for i in rest) else range(0)


def _is_common(token: Token) -> bool:
    if token.text.islower() or token.upos == "ADJ":
        return True
    return _class_of(token) is not None and token.text not in first_names()


def _class_of(token: Token) -> NounClass | None:
    """The class that a word would have without its capital."""
    return noun_class(Token(token.start, token.end, token.text.lower()))


def familiar(tree: Dependencies, words: range, aliases: Sequence[str]) -> Sequence[int]:
    """*Okafor* from *Councillor James Okafor*, or *James* if the text says that. *Mrs.* stays."""
    places = {tree.tokens[word].text: word for word in words}
    for alias in aliases:
        if alias in places and alias.istitle() and _title(alias) is None:
            return [places[alias]]
    given = next((word for word in words[:-1] if tree.tokens[word].text in first_names()), None)
    if given is None or (is_plural(tree, words[-1]) and tree.lower(words.start) == "the"):
        return words
    before = [tree.tokens[word] for word in range(words.start, given)]
    if before and not (_title(before[-1].text) or _is_common(before[-1]) or not before[-1].text.isalpha()):
        return words  # in Pak Kyo Sam, the surname comes first
    surname = _surname(tree, range(given + 1, words.stop))
    titles = [_title(tree.tokens[word].text) for word in range(words.start, given + 1)]
    if not surname or any(title and title.takes_given_name for title in titles):
        return words
    first_title, is_abbreviated = titles[0], tree.tokens[words.start].text.endswith(".")
    is_honorific = first_title is not None and (first_title.gender is not None or is_abbreviated)
    return [words.start, *surname] if is_honorific and given > words.start else surname


def _title(text: str) -> Title | None:
    return TITLES.get(text.lower().rstrip("."))


def _surname(tree: Dependencies, words: range) -> range:
    """The end of what follows a given name, with any *van* or hyphen. *The Great* and *Rabbit* are none."""
    start = words[-1]
    while start > words.start:
        before = tree.tokens[start - 1].text
        if not (before.islower() or before == "-" or tree.lower(start) == "-"):
            break
        start -= 1
    last = tree.tokens[words[-1]]
    is_word = last.text.istitle() and last.text.isalpha() and len(last.text) > 2
    is_epithet = tree.lower(start) in ("of", "the", "and", "-") or _class_of(last) == "animal"
    return range(start, words.stop) if is_word and not is_epithet else range(0)

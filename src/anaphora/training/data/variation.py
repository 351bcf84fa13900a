"""A passage as it might also have come, so that the network leans on nothing accidental."""

from collections import defaultdict
from dataclasses import replace
from functools import cache
from random import Random

import numpy as np

from anaphora.core.pronouns import PRONOUNS
from anaphora.grammar.gender import NOUNS, first_names, is_title, title_gender, word_gender
from anaphora.training.data.examples import Example
from anaphora.training.data.pronouns import with_other_pronouns

SWAPPED = 0.35  # the share of passages whose men and women change places, where they can
OTHER_PRONOUNS = 0.2  # the share in which a named person, if there is one, gets other pronouns

_PAIRS = """he:she himself:herself mr:mrs mr:ms mr:miss mr.:mrs. mr.:ms. sir:madam lord:lady man:woman
    men:women boy:girl boys:girls gentleman:lady gentlemen:ladies guy:girl lad:lass fellow:girl male:female
    father:mother dad:mom dad:mum daddy:mommy papa:mamma papa:mama son:daughter sons:daughters brother:sister
    brothers:sisters husband:wife uncle:aunt nephew:niece grandfather:grandmother grandpa:grandma
    grandpa:granny grandson:granddaughter stepfather:stepmother boyfriend:girlfriend fiancé:fiancée
    groom:bride widower:widow king:queen prince:princess emperor:empress duke:duchess earl:countess
    baron:baroness monk:nun chairman:chairwoman spokesman:spokeswoman businessman:businesswoman
    policeman:policewoman master:mistress actor:actress waiter:waitress landlord:landlady servant:maid
    englishman:englishwoman hero:heroine"""
_OPPOSITES = {"him": "her", "his": "her", "hers": "his"}
for _pair in _PAIRS.split():
    _masculine, _feminine = _pair.split(":")
    _OPPOSITES.setdefault(_masculine, _feminine)
    _OPPOSITES.setdefault(_feminine, _masculine)
_OTHER_GENDER = {"masculine": "feminine", "feminine": "masculine", "either": "either"}
_AFTER_OBJECT = """a an the this that these those some any no to of in on at by for with from as into about
    up down out off over away and or but if when because so how what why where again very not he she it they
    i you we his her their my your after before while until since through"""


def vary(passage: Example, random: Random) -> Example:
    """Perhaps without speakers, paragraphs or capitals, or with other names, genders or pronouns."""
    words = passage.words
    if random.random() < 0.6:
        words = replace(words, speakers=np.zeros_like(words.speakers))
    if random.random() < 0.2:
        words = replace(words, opens_paragraph=np.zeros_like(words.opens_paragraph))
    if random.random() < SWAPPED and (texts := swapped(passage, random)):
        words = replace(words, texts=texts)
    elif random.random() < 0.4:
        names = {name: random.choice(_names_like(first_names()[name])) for name in _given_names(passage)}
        words = replace(words, texts=[names.get(text, text) for text in words.texts])
    if random.random() < 0.03:
        words = replace(words, texts=[text.lower() for text in words.texts])
    varied = replace(passage, words=words)
    return with_other_pronouns(varied, random) if random.random() < OTHER_PRONOUNS else varied


def twinned(passage: Example, random: Random) -> Example:
    """With its twin, if pronouns are its only sign of gender."""
    texts = swapped(passage, random) if passage.marks == "chains" else None
    changed = [old for old, new in zip(passage.words.texts, texts or (), strict=False) if old != new]
    if not (texts and changed and all(text.lower() in PRONOUNS for text in changed)):
        return passage
    return replace(passage, twin=replace(passage, words=replace(passage.words, texts=texts)))


def swapped(passage: Example, random: Random) -> list[str] | None:
    """The words with every gender turned round, or None if someone's name or noun would not turn."""
    names = {
        name: random.choice(_names_like(_OTHER_GENDER[first_names()[name]])) for name in _given_names(passage)
    }
    texts = passage.words.texts
    for entity in _entities(passage):
        wording = [texts[i] for words in entity for i in words[:4]]
        if not any(text.lower() in PRONOUNS and word_gender(text) in _OTHER_GENDER for text in wording):
            continue
        others = [text for text in wording if text.lower() not in PRONOUNS]
        turning = [text for text in others if text in names or text.lower() in _OPPOSITES]
        if any(text.lower() in NOUNS and text not in turning for text in others):
            return None
        if not names.keys() & turning and any(
            word_gender(text) in ("masculine", "feminine") and text not in turning for text in others
        ):
            return None
        if not turning and any(text.istitle() and text not in ("The", "A", "An") for text in others):
            return None
    return [names.get(text) or _opposite(passage, i) for i, text in enumerate(texts)]


def _opposite(passage: Example, index: int) -> str:
    text = passage.words.texts[index]
    if text.lower() in ("her", "his"):
        following = "".join(passage.words.texts[index + 1 : index + 2]).lower()
        possesses = following[:1].isalnum() and (
            text.lower() == "his" or following not in _AFTER_OBJECT.split()
        )
        if passage.syntax:
            possesses = passage.syntax.tags[index][1] == "PRP$"
        other = {"her": ("him", "his"), "his": ("hers", "her")}[text.lower()][possesses]
    elif text == "miss" or not (other := _OPPOSITES.get(text.lower(), "")):
        return text
    return other if text.islower() else other.capitalize()


def _entities(passage: Example) -> list[list[range]]:
    entities = defaultdict(list)
    for scheme, golds in passage.mentions.items():
        for gold in golds:
            entities[scheme, gold.entity].append(gold.words)
    asked = [[passage.choice.pronoun, name] for name in passage.choice.names] if passage.choice else []
    return [*entities.values(), *asked]


def _given_names(passage: Example) -> list[str]:
    people = [
        gold.words
        for golds in passage.mentions.values()
        for gold in golds
        if gold.type == "person" or passage.marks != "everything"
    ]
    people += passage.choice.names if passage.choice else ()
    texts = passage.words.texts
    titled = [words for words in people if all(texts[i].istitle() for i in words)]
    names = {texts[words.start] for words in titled}
    names |= {texts[words[1]] for words in titled if len(words) > 1 and texts[words.start].lower() in NOUNS}
    common = {text for text in texts if text.islower()} | {"my", "me", "he", "an", "god"}
    return sorted(
        name for name in names if name in first_names() and name.lower() not in common and not is_title(name)
    )


@cache
def _names_like(gender: str) -> list[str]:
    return [
        name
        for name, usual in first_names().items()
        if usual == gender and len(name) > 3 and not title_gender(name)
    ]

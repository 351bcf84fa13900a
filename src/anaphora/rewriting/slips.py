"""Slips of speech in a transcript: fillers, asides, repeats and false starts."""

import re
from collections.abc import Sequence
from itertools import pairwise

from anaphora.core.pronouns import PRONOUNS
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.nouns import noun_class
from anaphora.grammar.pleonastic import OF_THE_MIND
from anaphora.grammar.roles import SUBJECTS
from anaphora.rewriting.inflection import BEFORE_A_NOUN, clitic

_FILLERS = ("uh", "um", "uhm", "er", "erm", "eh", "ah", "mm", "hmm")
_DETERMINERS = ("the", "a", "an", "this", "these", "those", *BEFORE_A_NOUN)
_ARTICLES = ("the", "a", "an")
_NO_NOUNS = (",", "and", "or", "of", "on", "in", "at", "to")
_ONLY_SUBJECTS = ("i", "we", "he", "she", "they")
_BREAK = re.compile(r"\{(?:disfmarker|gap)\}|[<\[(](?:inaudible|unintelligible|crosstalk)", re.IGNORECASE)


def slips_in(tree: Dependencies, words: range) -> set[int]:
    """The words that a speaker would take back. *The, uh, the new screen* leaves *the new screen*."""
    slips = {word for word in words if _is_filler(tree, word)}
    for first, second in pairwise(words):
        if _is_aside(tree, first, second):
            slips.update((first, second))
    commas = [word for word in words if tree.lower(word) == ","]
    slips.update([comma for comma in commas if slips & {comma - 1, comma + 1}])

    following = None  # the next word that is kept
    for word in reversed([word for word in words if word not in slips]):
        if tree.lower(word) == "," or _is_broken_off(tree, word):
            continue
        if following is not None and _is_taken_back(tree, word, following):
            slips.update(range(word, following))
        else:
            following = word
    return slips if len(slips) < len(words) else set()


def is_fluent(tree: Dependencies, words: Sequence[int]) -> bool:
    """Whether the words that `slips_in` leaves make one phrase."""
    for word, following in pairwise(words):
        is_determiner = tree.lower(word) in _DETERMINERS and tree.tokens[word].text[1:].islower()
        if is_determiner:
            lacks_a_noun = tree.lower(following) in _NO_NOUNS and not _is_hyphenated(tree, following)
            if lacks_a_noun or _is_broken_off(tree, following):
                return False
        elif _is_interrupted(tree, word):
            return False
        elif _is_broken_off(tree, following) and tree.tokens[word].text.islower():
            is_suspended = tree.lower(following + 1) in ("and", "or", "to")  # second- and third-place teams
            if not is_suspended:
                return False
    return True


def is_abandoned(tree: Dependencies, pronoun: int) -> bool:
    """Whether the speaker starts anew right after a pronoun: ***it's**- it's old*, ***I**, uh, I know*."""
    if tree.deprels[pronoun] in ("obj", "iobj", "obl", "nmod") or tree.preposition(pronoun):
        return False
    sentence = tree.sentence_of(pronoun)
    last = clitic(tree, pronoun) or pronoun
    if _is_interrupted(tree, last):
        return True
    if last + 1 in sentence and _is_broken_off(tree, last + 1):
        return True
    rest = range(last + 1, sentence.stop)
    following = next((word for word in rest if tree.lower(word) != "," and not _is_filler(tree, word)), None)
    if following is None or tree.lower(following) not in PRONOUNS:
        return False
    if tree.lower(following) == tree.lower(pronoun):
        return True
    is_subject = tree.lower(pronoun) in _ONLY_SUBJECTS and tree.deprels[following] in SUBJECTS
    return is_subject and last == pronoun and tree.heads[pronoun] in (following, tree.heads[following])


def _is_filler(tree: Dependencies, word: int) -> bool:
    token = tree.tokens[word]
    if not token.text.islower() or _is_hyphenated(tree, word):
        return False
    return token.text in _FILLERS or (token.upos == "INTJ" and token.text.isalpha())


def _is_hyphenated(tree: Dependencies, word: int) -> bool:
    """Whether a hyphen joins a word to another, as in *yes-man*."""
    for hyphen in (word - 1, word + 1):
        is_inside = 0 < hyphen < len(tree.tokens) - 1 and tree.lower(hyphen) == "-"
        if is_inside and tree.document.touches_next(hyphen - 1) and tree.document.touches_next(hyphen):
            return True
    return False


def _is_aside(tree: Dependencies, first: int, second: int) -> bool:
    """*I guess*, *you know*, and a *sort of* that has no noun after it."""
    if tree.tokens[first].text in ("I", "you"):
        return tree.tokens[second].text in OF_THE_MIND
    is_hedge = tree.lower(first) in ("sort", "kind") and tree.lower(second) == "of"
    is_set_off = second + 1 < len(tree.tokens) and tree.lower(second + 1) == ","
    return is_hedge and (is_set_off or tree.deprels[second] == "fixed")


def _is_broken_off(tree: Dependencies, word: int) -> bool:
    """Whether a token is the hyphen of *no- novel*."""
    if tree.lower(word) != "-" or not 0 < word < len(tree.tokens) - 1:
        return False
    return tree.document.touches_next(word - 1) and not tree.document.touches_next(word)


def _is_taken_back(tree: Dependencies, word: int, following: int) -> bool:
    """***The** the screen*, ***the** our screen*, *the **scr** screen*, *the **Pr-** Primemill*"""
    token, text, then = tree.tokens[word], tree.lower(word), tree.lower(following)
    if not text.isalpha():
        return False
    if _is_broken_off(tree, word + 1):
        return then.startswith(text) or text in _DETERMINERS
    if not token.text.islower():  # Walla Walla
        return text == then and text in _DETERMINERS
    if text == then or (text in _ARTICLES and tree.tokens[following].text in _DETERMINERS):
        return True
    is_word = token.upos in ("DET", "ADP", "ADJ", "CCONJ", "PRON") or (
        len(text) > 1 and noun_class(token) is not None
    )
    return then.startswith(text) and not is_word and not _is_hyphenated(tree, word)


def _is_interrupted(tree: Dependencies, word: int) -> bool:
    """Whether a transcriber marked a break, or something unheard, right after a word."""
    start = tree.tokens[word].end
    stop = tree.tokens[word + 1].start if word + 1 < len(tree.tokens) else len(tree.document.text)
    return stop - start > 2 and bool(_BREAK.search(tree.document.text, start, stop))

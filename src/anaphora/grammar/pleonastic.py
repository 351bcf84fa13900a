"""The *it* that refers to nothing: the patterns of Lappin & Leass (1994), clefts, weather and asides."""

import re

from anaphora.core.document import ROOT
from anaphora.core.pronouns import PRONOUNS
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.nouns import noun_class
from anaphora.grammar.roles import SUBJECTS
from anaphora.grammar.stems import stems

_MODAL = re.compile(
    "(?:un|im|in|il)?(?:necessary|possible|certain|likely|important|good|useful|advisable|convenient"
    "|sufficient|economical|easy|desirable|difficult|legal)"
)
_COGNITIVE = {"recommend", "think", "believe", "know", "anticipate", "assume", "expect"}
_SEEMING = {"seem", "appear", "mean", "follow"}
# Verbs that can comment on a whole statement: *the plan failed, it seems*, and *..., I think*
_OF_APPEARANCE = {"seem", "appear", "sound", "look", "feel", "depend"}
OF_THE_MIND = {
    *_COGNITIVE,
    *("mean", "see", "say", "put", "understand", "guess", "suppose", "reckon", "imagine", "hope", "recall"),
}
_WEATHER = {
    *("rain", "snow", "hail", "drizzle", "sleet", "thunder"),
    *("sunny", "windy", "cloudy", "foggy", "rainy", "snowy", "stormy"),
}
_CLOCK = re.compile(r"noon|midday|midnight|o['’]clock|[ap]\.?m\.?|\d\d?:\d\d")
_BE = {"is", "was", "'s", "’s", "be", "been"}
_CIRCUMSTANCES = {"then", "here", "there", "now", "later", "thus", "yesterday", "today", "recently"}
_OF_TIME_OR_CAUSE = {"because", "when", "after", "before", "until", "till", "while"}
LONGEST_FOCUS = 14  # words that a cleft stresses
_AS_IF = (["as", "if"], ["as", "though"])
_AGENTS = ("person", "male", "female", "organization", "animal")
_CLAUSES = ("ccomp", "csubj", "csubj:pass", "csubj:outer", "xcomp", "advcl", "acl")


def pleonastic(tree: Dependencies, word: int) -> str | None:
    """The pattern that makes a word pleonastic, if it is."""
    head, deprel = tree.heads[word], tree.deprels[word]
    if tree.lower(word) != "it" or head == ROOT:
        return None
    if _opens_cleft(tree, word):
        return "cleft"
    forms = set(stems(tree.lower(head)))
    clauses = _clauses(tree, head)
    if deprel in (*SUBJECTS, "expl"):
        is_copular = bool(tree.dependents(head, "cop"))
        if is_copular and _is_modal(tree, head) and clauses:
            return "modal adjective"
        if forms & _COGNITIVE and tree.dependents(head, "aux:pass") and "that" in clauses:
            return "cognitive verb"
        if forms & _SEEMING and "that" in clauses:
            return "verb of seeming"
        is_time_to = "time" in forms and "to" in clauses
        is_thanks_to = "thanks" in forms and "that" in clauses
        if is_copular and (is_time_to or is_thanks_to):
            return "time or thanks"
        if is_weather(tree, head):
            return "weather or time"
        if forms & _OF_APPEARANCE and _is_comment(tree, head):
            return "aside"
        if is_copular and tree.tokens[head].upos in ("NOUN", "PROPN", "PRON") and _follows_who(tree, word):
            return "answer to who"
    if deprel == "obj" and forms & OF_THE_MIND and _is_manner(tree, head):
        return "aside"
    if forms & {"make", "find"} and deprel in ("obj", "expl"):
        for adjective in tree.dependents(head, "xcomp"):
            if _is_modal(tree, adjective) and "to" in clauses | _clauses(tree, adjective):
                return "object of make or find"
    return "expletive" if deprel == "expl" else None


def _opens_cleft(tree: Dependencies, it: int) -> bool:
    """*It was in 1848 that ...*, *it is Sue who ...* Parsers fail on these, so this goes by the words."""
    tokens, stop = tree.tokens, tree.sentence_of(it).stop
    start, has_be = it + 1, False
    while start < stop and tokens[start].upos in ("AUX", "ADV", "PART") and tree.lower(start) != "to":
        if has_be and tree.lower(start) in _CIRCUMSTANCES:
            break
        has_be |= tree.lower(start) in _BE
        start += 1
    if not has_be:
        return False
    words = range(start + 1, min(stop - 2, start + LONGEST_FOCUS + 1))
    link = next((word for word in words if tree.lower(word) in ("that", "who")), None)
    return link is not None and _is_focus(tree, range(start, link))


def _is_focus(tree: Dependencies, words: range) -> bool:
    """Whether the words between *it was* and *that* or *who* are a name, a time, a place or a cause."""
    tags = [tree.tokens[word].upos for word in words]
    link = tree.tokens[words.stop]
    if all(tag == "PROPN" for tag in tags) or (len(words) == 1 and tree.lower(words.start) in PRONOUNS):
        return link.upos != "DET"
    if link.text.lower() == "who" or link.upos == "DET" or "CCONJ" in tags:
        return False
    is_conjunction = link.upos in ("SCONJ", "ADP")
    if tree.lower(words.start) in _OF_TIME_OR_CAUSE:
        return is_conjunction or tags[-1] in ("NUM", "PROPN")
    if "VERB" in tags or "AUX" in tags or tree.lower(words.start) in ("like", "as", "about"):
        return False
    if tree.lower(words.start) in _CIRCUMSTANCES:
        return True
    takes_no_relative = tags[-1] in ("NUM", "PROPN")  # unlike *it was in the box that she sent*
    return tags[0] == "ADP" and len(words) > 1 and (is_conjunction or takes_no_relative)


def is_weather(tree: Dependencies, head: int) -> bool:
    """Whether a predicate tells the weather or the time of day, also after a verb like *start*."""
    for word in (head, *tree.dependents(head, "xcomp")):
        if _WEATHER.intersection(stems(tree.lower(word))) and not tree.dependents(word, "obj"):
            return True
    parts = head, *tree.dependents(head, "advmod", "nmod:unmarked", "flat")
    is_bare = bool(tree.dependents(head, "cop")) and not tree.dependents(head, "case")
    return is_bare and any(_CLOCK.fullmatch(tree.lower(word)) for word in parts)


def has_complement(tree: Dependencies, verb: int) -> bool:
    return bool(tree.dependents(verb, "obj", "iobj", "obl", "xcomp", "ccomp"))


def _is_comment(tree: Dependencies, verb: int) -> bool:
    """Whether a verb of appearance says nothing of its subject: *it seems*, *it sounds like*."""
    sentence = tree.sentence_of(verb)
    following = verb + 1
    if following in sentence and tree.lower(following) == "like":
        is_conjunction = tree.deprels[following] == "mark"
        following += 1
    else:
        is_conjunction = [tree.lower(i) for i in sentence[following - sentence.start :][:2]] in _AS_IF
    is_last = following not in sentence or tree.tokens[following].text in (",", ".", ";", ")", "!", "—")
    is_asked_about = any(tree.lower(i) in ("how", "what", "where") for i in tree.dependents(verb))
    is_relative = tree.deprels[verb] == "acl:relcl"
    may_be_seen = "appear" in stems(tree.lower(verb)) and tree.deprels[verb] != "parataxis"
    return is_conjunction or (is_last and not (is_asked_about or is_relative or may_be_seen))


def _is_manner(tree: Dependencies, verb: int) -> bool:
    """*As we see it*, *as she put it*"""
    is_after_as = any(tree.lower(mark) == "as" for mark in tree.dependents(verb, "mark"))
    is_compared = any(tree.lower(i) in ("soon", "long") for i in range(max(0, verb - 4), verb))
    return is_after_as and not is_compared and not tree.dependents(verb, "obl", "xcomp", "compound:prt")


def _follows_who(tree: Dependencies, word: int) -> bool:
    """Whether the sentence before a word's asks *who*, and the word's clause gives someone."""
    number = tree.sentence_numbers[word]
    if number == 0:
        return False
    question = tree.document.sentences[number - 1].tokens
    opening = [tree.lower(i) for i in question[:4]]
    if "who" not in opening or not any(tree.lower(i) == "?" for i in question[-2:]):
        return False
    predicate = tree.tokens[tree.heads[word]]
    is_someone = predicate.upos != "NOUN" or noun_class(predicate) in _AGENTS
    return is_someone and not tree.preposition(tree.heads[word])


def _is_modal(tree: Dependencies, word: int) -> bool:
    return any(_MODAL.fullmatch(form) for form in stems(tree.lower(word)))


def _clauses(tree: Dependencies, head: int) -> set[str]:
    """Which of *that*-clause and *to*-clause a word takes. A finite clause may leave its *that* out."""
    kinds = set()
    for clause in tree.dependents(head, *_CLAUSES):
        marks = {tree.lower(i) for i in tree.dependents(clause, "mark")}
        kinds |= marks & {"that", "to"}
        if not marks and tree.deprels[clause] != "advcl" and tree.dependents(clause, *SUBJECTS, "expl"):
            kinds.add("that")
    return kinds

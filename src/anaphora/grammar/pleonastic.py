"""The *it* that refers to nothing: the patterns of Lappin & Leass (1994), weather and clock times."""

import re

from anaphora.core.document import ROOT
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.roles import SUBJECTS
from anaphora.grammar.stems import stems

_MODAL = re.compile(
    "(?:un|im|in|il)?(?:necessary|possible|certain|likely|important|good|useful|advisable|convenient"
    "|sufficient|economical|easy|desirable|difficult|legal)"
)
_COGNITIVE = {"recommend", "think", "believe", "know", "anticipate", "assume", "expect"}
_SEEMING = {"seem", "appear", "mean", "follow"}
_WEATHER = {
    *("rain", "snow", "hail", "drizzle", "sleet", "thunder"),
    *("sunny", "windy", "cloudy", "foggy", "rainy", "snowy", "stormy"),
}
_CLOCK = re.compile(r"noon|midday|midnight|o['’]clock|[ap]\.?m\.?|\d\d?:\d\d")
_CLAUSES = ("ccomp", "csubj", "csubj:pass", "csubj:outer", "xcomp", "advcl", "acl")


def pleonastic(tree: Dependencies, word: int) -> str | None:
    """The pattern that makes a word pleonastic, if it is."""
    head, deprel = tree.heads[word], tree.deprels[word]
    if tree.lower(word) != "it" or head == ROOT:
        return None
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
    if forms & {"make", "find"} and deprel in ("obj", "expl"):
        for adjective in tree.dependents(head, "xcomp"):
            if _is_modal(tree, adjective) and "to" in clauses | _clauses(tree, adjective):
                return "object of make or find"
    return "expletive" if deprel == "expl" else None


def is_weather(tree: Dependencies, head: int) -> bool:
    """Whether a predicate tells the weather or the time of day, also after a verb like *start*."""
    for word in (head, *tree.dependents(head, "xcomp")):
        if _WEATHER.intersection(stems(tree.lower(word))) and not tree.dependents(word, "obj"):
            return True
    parts = head, *tree.dependents(head, "advmod", "nmod:unmarked", "flat")
    is_bare = bool(tree.dependents(head, "cop")) and not tree.dependents(head, "case")
    return is_bare and any(_CLOCK.fullmatch(tree.lower(word)) for word in parts)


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

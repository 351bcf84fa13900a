"""Grammatical roles, as Lappin & Leass (1994) and centering rank them."""

from collections.abc import Collection
from typing import Literal, get_args

from anaphora.core.document import ROOT
from anaphora.grammar.dependencies import Dependencies

Role = Literal["subject", "existential", "object", "oblique", "other", "adverbial"]
RANKS = {role: rank for rank, role in enumerate(get_args(Role))}

SUBJECTS = ("nsubj", "nsubj:pass", "nsubj:outer")
COMPLEMENTS = ("to",)  # the prepositions that make an `obl` a complement


def is_complement(tree: Dependencies, word: int, prepositions: Collection[str] = COMPLEMENTS) -> bool:
    return tree.deprels[word] == "obl" and tree.preposition(word) in prepositions


def role_of(tree: Dependencies, head: int, prepositions: Collection[str] = COMPLEMENTS) -> Role:
    """A conjunct has the role of its coordination."""
    word = first_conjunct(tree, head)
    deprel = tree.deprels[word]
    if deprel in SUBJECTS:
        there = any(tree.lower(i) == "there" for i in tree.dependents(tree.heads[word], "expl"))
        return "existential" if there else "subject"
    if deprel == "obj":
        return "object"
    if deprel == "iobj" or is_complement(tree, word, prepositions):
        return "oblique"
    return "adverbial" if in_adverbial(tree, head, prepositions) else "other"


def first_conjunct(tree: Dependencies, head: int) -> int:
    """The word that heads a conjunct's coordination, or any other word itself."""
    is_later = tree.deprels[head] == "conj" and tree.heads[head] != ROOT and not tree.dependents(head, "cop")
    return tree.heads[head] if is_later else head


def in_adverbial(tree: Dependencies, head: int, prepositions: Collection[str] = COMPLEMENTS) -> bool:
    """Whether a word lies in an adverbial `obl` that commas, or a comma and the sentence's edge, set off."""
    for word in tree.climb(head):
        if tree.deprels[word].startswith("obl") and not is_complement(tree, word, prepositions):
            words, sentence = tree.trimmed(tree.extent(word)), tree.sentence_of(word)
            before = tree.tokens[words.start - 1].text if words.start - 1 in sentence else "."
            after = tree.tokens[words.stop].text if words.stop in sentence else "."
            if "," in (before, after) and not (before[0].isalnum() or after[0].isalnum()):
                return True
    return False


def is_preposed(tree: Dependencies, head: int) -> bool:
    """Whether a word lies in a phrase that comes before the subject of its main clause."""
    path = list(tree.climb(head))
    if len(path) > 2 and tree.deprels[path[-2]] in ("conj", "parataxis"):
        path.pop()
    subjects = tree.dependents(path[-1], *SUBJECTS, "expl")
    return len(path) > 1 and bool(subjects) and path[-2] < subjects[0]

"""The noun phrases of a UD tree, which are the classical algorithms' mentions."""

from collections.abc import Iterable, Iterator

from anaphora.core.pronouns import NEOPRONOUNS, PRONOUNS, RECIPROCALS
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.mentions import is_coordination, is_relative

# What a copular predicate takes as the head of its clause, and so is no part of its noun phrase
CLAUSAL = {"nsubj", "csubj", "cop", "aux", "mark", "advcl", "obl", "ccomp", "xcomp", "expl", "vocative"}

_NOMINAL_SLOTS = {"nsubj", "obj", "iobj", "obl", "nmod", "appos"}
_PARTS_OF_A_NOUN = {"compound", "flat", "fixed", "goeswith", "nummod", "amod", "det", "case", "mark"}
_OUTSIDE = CLAUSAL | {"cc", "appos", "parataxis", "discourse", "reparandum", "list", "orphan", "dislocated"}
_OPENED_BY = {")": "(", "]": "[", "”": "“", "’": "‘"}


def noun_phrases(tree: Dependencies) -> Iterator[tuple[range, int]]:
    """Each phrase's words and head. A coordination comes with its conjuncts, and shares the first's head."""
    end_of_reciprocal = None
    for word in range(len(tree.tokens)):
        if is_reciprocal(tree, word):
            end_of_reciprocal = word + 1
            head = end_of_reciprocal if tree.heads[word] == end_of_reciprocal else word
            yield range(word, word + 2), head
        elif word != end_of_reciprocal and is_nominal(tree, word):
            alone = range(word, word + 1) if _stands_alone(tree, word) else _extent(tree, word, ())
            if conjuncts := [i for i in tree.dependents(word, "conj") if _is_conjunct(tree, i)]:
                whole = _extent(tree, word, conjuncts)
                if whole != alone and is_coordination(tree, whole, word):
                    yield whole, word
            yield alone, word


def is_reciprocal(tree: Dependencies, first: int) -> bool:
    """*each other*, but not in *each other day*."""
    return (
        tree.lower(first) in ("each", "one")
        and (tree.heads[first] == first + 1 or tree.heads[first + 1 : first + 2] == [first])
        and f"{tree.lower(first)} {tree.lower(first + 1)}" in RECIPROCALS
    )


def is_nominal(tree: Dependencies, word: int) -> bool:
    """Whether a word heads a noun phrase."""
    upos, deprel = tree.tokens[word].upos, tree.deprels[word]
    if upos == "PRON":
        is_dummy = deprel == "expl" or is_relative(tree, word)
        return tree.lower(word) in PRONOUNS or not (is_dummy or deprel in _PARTS_OF_A_NOUN)
    relation = deprel.partition(":")[0]
    if upos in ("NOUN", "PROPN"):
        return relation not in _PARTS_OF_A_NOUN and deprel != "nmod:desc"
    return upos in ("NUM", "DET", "ADJ", "SYM", "X") and relation in _NOMINAL_SLOTS


def _stands_alone(tree: Dependencies, word: int) -> bool:
    """A pronoun is a whole phrase. A noun that is spelt like a neopronoun, as in *pure Xe*, is none."""
    pronoun = PRONOUNS.get(tree.lower(word))
    if pronoun and pronoun.family in NEOPRONOUNS:
        return tree.tokens[word].upos == "PRON"
    return pronoun is not None


def _is_conjunct(tree: Dependencies, word: int) -> bool:
    heads_clause = tree.dependents(word, "cop", "nsubj")
    return is_nominal(tree, word) and not heads_clause and tree.preposition(word) is None


def _extent(tree: Dependencies, head: int, conjuncts: Iterable[int]) -> range:
    """Grow outwards from the head, up to the first dependent that is no part of the phrase."""
    copula = max((i for i in tree.dependents(head, "cop") if i < head), default=-1)
    start, stop = head, head + 1
    dependents = [i for i in tree.dependents(head) if tree.deprels[i] != "punct"]
    for word in reversed([i for i in dependents if copula < i < head]):
        words = tree.extent(word)
        relation = tree.deprels[word].partition(":")[0]
        if relation in _OUTSIDE or relation == "case" or not _adjoin(tree, words.stop, start):
            break
        start = words.start
    for word in (i for i in dependents if i > head):
        words = tree.extent(word)
        relation = tree.deprels[word].partition(":")[0]
        if (relation == "conj" and word not in conjuncts) or not _adjoin(tree, stop, words.start):
            break
        if relation in _OUTSIDE and not (conjuncts and relation == "appos"):
            break
        stop = words.stop
    return _balanced(tree, tree.trimmed(range(start, stop)))


def _adjoin(tree: Dependencies, stop: int, start: int) -> bool:
    """Whether at most punctuation lies between the end of one run of words and the start of the next."""
    return stop == start or (stop < start and all(deprel == "punct" for deprel in tree.deprels[stop:start]))


def _balanced(tree: Dependencies, words: range) -> range:
    """Take in the mark that closes a bracket or quotation opened within the phrase."""
    if len(words) > 2 and words.stop < len(tree.tokens):
        texts = [tree.tokens[i].text for i in words]
        following = tree.tokens[words.stop].text
        if following in _OPENED_BY and texts.count(_OPENED_BY[following]) > texts.count(following):
            return range(words.start, words.stop + 1)
    return words

"""What a character does, undergoes, has and is called, read off the trees as BookNLP does."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, get_args

from anaphora.core.document import ROOT
from anaphora.core.entities import Entity
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.roles import SUBJECTS, first_conjunct
from anaphora.grammar.stems import stems

Relation = Literal["agent", "patient", "possession", "modifier"]
RELATIONS: tuple[Relation, ...] = get_args(Relation)

_LINKING = frozenset(("seem", "look", "feel", "become", "appear", "grow", "grew", "remain"))
_NEGATIONS = frozenset(("not", "n't", "n’t", "never", "no"))

_Deeds = Iterator[tuple[Relation, str]]


def deeds_of(tree: Dependencies, entity: Entity) -> dict[Relation, dict[str, int]]:
    """For each relation, its words in small letters with their counts, the commonest first."""
    counts: dict[Relation, Counter[str]] = {relation: Counter() for relation in RELATIONS}
    heads = (mention.head or mention.span for mention in entity.mentions if not mention.empty_head)
    for words in dict.fromkeys(map(tree.document.covering, heads)):
        for relation, word in _of_mention(tree, words.start) if words else ():
            if any(map(str.isalpha, word)):
                counts[relation][word] += 1
    return {relation: dict(words.most_common()) for relation, words in counts.items()}


def _of_mention(tree: Dependencies, head: int) -> _Deeds:
    for word in tree.dependents(head, "amod", "appos"):
        if tree.tokens[word].upos in ("ADJ", "NOUN"):
            yield "modifier", tree.lower(word)
    phrase = first_conjunct(tree, head)
    governor, deprel = tree.heads[phrase], tree.deprels[phrase]
    if governor == ROOT:
        return
    if deprel == "nmod:poss":
        yield "possession", tree.lower(governor)
    elif deprel in ("obj", "iobj"):
        yield "patient", tree.lower(governor)
    elif deprel == "obl:agent":
        yield "agent", tree.lower(governor)
    elif deprel in ("nsubj", "nsubj:pass"):
        yield from _of_subject(tree, governor, is_passive=deprel == "nsubj:pass")


def _of_subject(tree: Dependencies, first: int, *, is_passive: bool) -> _Deeds:
    """Predicates that are joined to the first share its subject, and may share its auxiliary or copula."""
    joined = [word for word in tree.dependents(first, "conj") if not tree.dependents(word, *SUBJECTS, "expl")]
    for word in (first, *joined):
        token = tree.tokens[word]
        if token.upos == "VERB":
            shares_auxiliary = word == first or (token.xpos == "VBN" and not tree.dependents(word, "aux"))
            undergoes = (is_passive and shares_auxiliary) or tree.dependents(word, "aux:pass")
            yield "patient" if undergoes else "agent", tree.lower(word)
            if not _LINKING.isdisjoint(stems(tree.lower(word))):
                for complement in tree.dependents(word, "xcomp"):
                    yield from _described(tree, complement, word)
        elif tree.dependents(word, "cop") or tree.dependents(first, "cop"):
            yield from _described(tree, word, word)


def _described(tree: Dependencies, predicate: int, clause: int) -> _Deeds:
    """*She was not happy* gives *not happy*, and *she was in town* gives nothing."""
    if tree.tokens[predicate].upos in ("ADJ", "NOUN") and not tree.preposition(predicate):
        is_denied = any(tree.lower(word) in _NEGATIONS for word in tree.dependents(clause, "advmod", "det"))
        yield "modifier", f"not {tree.lower(predicate)}" if is_denied else tree.lower(predicate)

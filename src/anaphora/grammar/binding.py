"""Binding: which mentions of its own sentence a pronoun cannot refer to, and which can bind a reflexive.

These are the conditions of Lappin & Leass (1994), rendered in UD. Mentions are given by their head words.
"""

from typing import Literal

from anaphora.core.document import ROOT
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.mentions import is_relative
from anaphora.grammar.noun_phrases import CLAUSAL
from anaphora.grammar.roles import SUBJECTS, is_complement

Ban = Literal["argument domain", "adjunct domain", "NP domain", "inside its clause", "inside its phrase"]

_RANKS = {"nsubj": 0, "nsubj:pass": 0, "obl:agent": 1, "obj": 2, "iobj": 3}
_OBLIQUE_COMPLEMENT = 3
_EMPHATIC = ("nmod:unmarked", "nmod:npmod", "appos")  # the king himself


class Binding:
    """Answers for one text, and remembers each predicate's arguments."""

    def __init__(self, tree: Dependencies) -> None:
        self.tree = tree
        self._arguments: dict[int, dict[int, int]] = {}
        self._predicates_of: dict[int, list[int]] = {}

    def ban(self, pronoun: int, other: int, other_is_pronoun: bool) -> Ban | None:
        """Why a pronoun that is not reflexive cannot corefer with another mention, if it cannot."""
        if pronoun == other:
            return None
        predicates = self._predicates(pronoun)
        if any(other in self.arguments(predicate) for predicate in predicates):
            return "argument domain"
        if self._in_adjunct_domain(pronoun, other):
            return "adjunct domain"
        if self._in_np_domain(pronoun, other):
            return "NP domain"
        is_later_noun = not other_is_pronoun and other > pronoun
        if is_later_noun and any(self._inside(other, predicate) for predicate in predicates):
            return "inside its clause"
        if self.tree.deprels[pronoun] == "nmod:poss":
            possessed = self.tree.heads[pronoun]
            if other == possessed or self._inside(other, possessed, phrase_only=True):
                return "inside its phrase"
        return None

    def binds(self, binder: int, reflexive: int) -> bool:
        """Whether a mention is placed to bind a reflexive or reciprocal."""
        if self._outranks(binder, reflexive) or self._in_adjunct_domain(reflexive, binder):
            return True
        if self._in_np_domain(reflexive, binder):
            return True
        noun, deprel = self.tree.heads[reflexive], self.tree.deprels[reflexive]
        if deprel in _EMPHATIC:
            return binder == noun
        if deprel == "nmod" and not self.tree.dependents(noun, "nmod:poss"):  # tales about themselves
            shared = any(binder in self.arguments(predicate) for predicate in self._predicates(noun))
            shared |= bool(self.tree.dependents(noun, "cop")) and binder in self.arguments(noun)
            return binder != noun and (shared or self._in_adjunct_domain(noun, binder))
        if deprel == "nmod:poss":  # each other's portraits
            return self._outranks(binder, noun) or self._in_adjunct_domain(noun, binder)
        return False

    def arguments(self, head: int) -> dict[int, int]:
        """A word's arguments with their ranks, 0 the highest. It may have its subject from another verb."""
        if head not in self._arguments:
            ranks = dict.fromkeys(self._subjects(head), 0)
            for word in self.tree.dependents(head):
                rank = self._rank(word)
                if rank is not None:
                    ranks[word] = rank
            self._arguments[head] = ranks | {self._filler(word): rank for word, rank in ranks.items()}
        return self._arguments[head]

    def _rank(self, word: int) -> int | None:
        return _OBLIQUE_COMPLEMENT if is_complement(self.tree, word) else _RANKS.get(self.tree.deprels[word])

    def _filler(self, word: int) -> int:
        """The noun that a relative pronoun stands for, or any other word itself."""
        clause = self.tree.heads[word]
        is_gap = self.tree.deprels[clause] == "acl:relcl" and is_relative(self.tree, word)
        return self.tree.heads[clause] if is_gap else word

    def _subjects(self, head: int) -> list[int]:
        """A verb's subjects, or those that it shares with the verb above.

        An object may control it, and a participle has the noun that it modifies: *men calling themselves*.
        """
        tree = self.tree
        for verb in tree.climb(head):
            if subjects := tree.dependents(verb, *SUBJECTS):
                return subjects
            if tree.deprels[verb] == "xcomp":
                if objects := tree.dependents(tree.heads[verb], "obj", "iobj"):
                    return objects[:1]
            elif self._is_participle(verb):
                return [tree.heads[verb]]
            elif tree.deprels[verb] != "conj":
                break
        return []

    def _is_participle(self, verb: int) -> bool:
        tree = self.tree
        is_bare = tree.deprels[verb] == "acl" and not tree.dependents(verb, "mark")
        return is_bare and tree.tokens[verb].xpos in ("VBG", "VBN")

    def _predicates(self, word: int) -> list[int]:
        """The words that have this one as an argument: its head, and the verbs that share it."""
        if word not in self._predicates_of:
            is_argument = self.tree.heads[word] != ROOT and self._rank(word) is not None
            reached = [self.tree.heads[word]] if is_argument else []
            for verb in reached:
                reached += self.tree.dependents(verb, "xcomp", "conj")
            self._predicates_of[word] = [verb for verb in reached if word in self.arguments(verb)]
        return self._predicates_of[word]

    def _outranks(self, higher: int, lower: int) -> bool:
        clauses = map(self.arguments, self._predicates(lower))
        return any(higher in ranks and ranks[higher] < ranks[lower] for ranks in clauses)

    def _in_adjunct_domain(self, word: int, other: int) -> bool:
        """Whether a word is an adjunct of the predicate that has `other` for an argument."""
        is_oblique = self.tree.deprels[word] in ("obl", "obl:unmarked", "obl:npmod")
        return is_oblique and word != other and other in self.arguments(self.tree.heads[word])

    def _in_np_domain(self, word: int, other: int) -> bool:
        """Whether a word modifies the noun that `other` possesses: *John's portrait of him*."""
        tree = self.tree
        share_a_noun = tree.heads[word] == tree.heads[other]
        return share_a_noun and tree.deprels[word] == "nmod" and tree.deprels[other] == "nmod:poss"

    def _inside(self, word: int, head: int, *, phrase_only: bool = False) -> bool:
        """Whether a word descends from `head`, other than through its conjuncts and parataxis."""
        tree = self.tree
        if word == head:
            return not phrase_only and bool(tree.dependents(head, "cop"))
        for ancestor in tree.climb(word):
            if tree.heads[ancestor] == head:
                deprel = tree.deprels[ancestor].partition(":")[0]
                return deprel not in ("conj", "parataxis") and not (phrase_only and deprel in CLAUSAL)
        return False

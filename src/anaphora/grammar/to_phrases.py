"""From a UD tree to a phrase tree in the style of the Penn Treebank."""

from anaphora.core.document import ROOT, Tree
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.mentions import is_relative
from anaphora.grammar.noun_phrases import CLAUSAL, is_nominal, is_reciprocal

_SUBJECTS = {"nsubj", "csubj", "expl"}
_AFTER_NOUN = {"nmod", "acl", "appos", "parataxis", "advcl", "obl", "list", "dislocated"}
_LABELS = {"ADJ": "ADJP", "ADV": "ADVP"}


def phrase_tree(tree: Dependencies, sentence: range) -> Tree:
    """The tree of one sentence, whose leaves are indices of the document's tokens."""
    roots = [word for word in sentence if tree.heads[word] == ROOT]
    builder = _PhraseBuilder(tree, sentence)
    for word in reversed(tree.top_down(*roots)):
        builder.build(word)
    return Tree("ROOT", tuple(builder.built[root] for root in roots))


class _PhraseBuilder:
    """Builds each word's largest phrase from those of its dependents."""

    def __init__(self, tree: Dependencies, sentence: range) -> None:
        self.tree = tree
        self.relations = {word: tree.deprels[word].partition(":")[0] for word in sentence}
        self.built: dict[int, Tree] = {}

    def build(self, head: int) -> None:
        tree, relations = self.tree, self.relations
        words = tree.dependents(head)
        if relations[head] == "conj":  # its conjunction and comma stand between the conjuncts
            words = [i for i in words if i not in self._joiners(head)]
        conjuncts = [i for i in words if relations[i] == "conj" and i > head]
        rest = [i for i in words if i not in conjuncts] if conjuncts else words
        upos = tree.tokens[head].upos
        is_predicate = upos in ("VERB", "AUX") or any(relations[i] in ("cop", "nsubj", "csubj") for i in rest)
        if not words and not is_nominal(tree, head) and upos != "VERB":
            self.built[head] = self._leaf(head)
        elif is_predicate:
            self.built[head] = self._clause(head, rest, conjuncts)
        else:
            self.built[head] = self._phrase(head, rest, conjuncts)

    def _clause(self, head: int, words: list[int], conjuncts: list[int]) -> Tree:
        """A VP, in an S with its subject and what precedes the verb, in an SBAR if a word opens it."""
        tree, relations = self.tree, self.relations
        openers = [i for i in words if i < head and self._opens_clause(head, i)]
        words = [i for i in words if i not in openers]
        subjects = [i for i in words if relations[i] in _SUBJECTS]
        if subjects and tree.deprels[subjects[0]] == "expl":
            subjects = subjects[:1]
        verb_start = min([head, *(i for i in words if relations[i] in ("aux", "cop", "mark"))])
        outside = [i for i in words if i < verb_start or i in subjects[:1] or relations[i] == "parataxis"]
        inside = [i for i in words if i not in outside]

        if tree.tokens[head].upos in ("VERB", "AUX"):
            predicate = self._joined("VP", head, self._leaf(head), inside)
        else:
            copula = max((i for i in inside if relations[i] == "cop" and i < head), default=-1)
            in_complement = [i for i in inside if relations[i] not in CLAUSAL and i > copula]
            nouns = [i for i in conjuncts if is_nominal(tree, i) and self.built[i].label in ("NP", "PP")]
            conjuncts = [i for i in conjuncts if i not in nouns]
            complement = self._phrase(head, in_complement, nouns)
            predicate = self._joined("VP", head, complement, [i for i in inside if i not in in_complement])
        clauses = [i for i in conjuncts if self.built[i].label in ("S", "SBAR")]
        predicate = self._coordinated(predicate, [i for i in conjuncts if i not in clauses])

        is_participle = tree.deprels[head] == "acl" and not tree.dependents(head, "mark")
        is_bare = is_participle or relations[head] in ("conj", "amod")
        if is_bare and not subjects and not openers:
            if outside:
                predicate = self._joined("VP", head, predicate, outside)
            return self._coordinated(predicate, clauses)
        clause = self._coordinated(self._joined("S", head, predicate, outside), clauses)
        if openers or tree.deprels[head].endswith("relcl"):
            return Tree("SBAR", (*(self._opener(i) for i in openers), clause))
        return clause

    def _phrase(self, head: int, words: list[int], conjuncts: list[int]) -> Tree:
        """An NP, or a modifier's phrase, in a PP if it has a preposition."""
        tree, relations = self.tree, self.relations
        markers = [i for i in words if relations[i] == "case" and i < head]
        words = [i for i in words if i not in markers]
        if is_nominal(tree, head) or is_reciprocal(tree, head):
            first = next((i for i in words if i > head and relations[i] in _AFTER_NOUN), len(tree.tokens))
            phrase = self._joined("NP", head, self._leaf(head), [i for i in words if i < first])
            if later := [i for i in words if i >= first]:
                phrase = self._joined("NP", head, phrase, later)
        else:
            label = _LABELS.get(tree.tokens[head].upos or "", "NML")
            phrase = self._joined(label, head, self._leaf(head), words)
        marked = [i for i in conjuncts if self.built[i].label == "PP"]
        phrase = self._coordinated(phrase, [i for i in conjuncts if i not in marked])
        if markers:
            phrase = self._joined("PP", head, phrase, markers)
        return self._coordinated(phrase, marked)

    def _opens_clause(self, head: int, word: int) -> bool:
        if self.relations[word] == "mark":
            return self.tree.lower(word) != "to"
        is_wh = is_relative(self.tree, word) or self.tree.tokens[word].xpos == "WRB"
        return is_wh and self.tree.heads[head] != ROOT

    def _opener(self, word: int) -> Tree:
        if self.relations[word] == "mark" and self.tree.tokens[word].xpos != "WRB":
            return self.built[word]
        return Tree("WHNP" if is_relative(self.tree, word) else "WHADVP", (self.built[word],))

    def _joiners(self, conjunct: int) -> list[int]:
        return [i for i in self.tree.dependents(conjunct, "cc", "punct") if i < conjunct]

    def _coordinated(self, first: Tree, conjuncts: list[int]) -> Tree:
        parts = [self.built[word] for i in conjuncts for word in (*self._joiners(i), i)]
        return Tree(first.label, (first, *parts)) if parts else first

    def _joined(self, label: str, head: int, core: Tree, words: list[int]) -> Tree:
        """A phrase of `core`, which holds the head, with the phrases of `words` on either side."""
        left = [self.built[i] for i in words if i < head]
        right = [self.built[i] for i in words if i > head]
        return Tree(label, (*left, core, *right))

    def _leaf(self, word: int) -> Tree:
        token = self.tree.tokens[word]
        return Tree("CC" if self.relations[word] == "cc" else token.xpos or token.upos or "X", (word,))

"""The phrase tree of each sentence, with the mention that each noun phrase is."""

from collections.abc import Sequence
from functools import cached_property

from anaphora.core.steps import Constituent
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.markable import Markable
from anaphora.grammar.mentions import is_coordination
from anaphora.grammar.phrases import Phrase, normalised
from anaphora.grammar.to_phrases import phrase_tree

KEPT = 64  # sentences


class Parse:
    """One sentence: the user's phrase tree, or else one made from its UD tree."""

    def __init__(self, tree: Dependencies, number: int, markables: Sequence[Markable]) -> None:
        sentence = tree.document.sentences[number]
        self._tokens = tree.tokens
        self.root = normalised(sentence.tree or phrase_tree(tree, sentence.tokens))
        phrases = self.root.breadth_first()
        leaves = {phrase.start: phrase for phrase in phrases if not phrase.children}
        for word, leaf in leaves.items():
            if tree.lower(word) == "of":  # Hobbs's step 6 must tell it from other prepositions
                leaf.label = "OF"
        self.mention_at: dict[Phrase, Markable] = {}
        self.phrase_of: dict[Markable, Phrase] = {}
        for markable in reversed(markables):  # inner ones first, so that a conjunct keeps its own phrase
            phrase = self._phrase(tree, markable, leaves[markable.head])
            self.phrase_of[markable] = phrase
            self.mention_at.setdefault(phrase, markable)
        self.breadth_first = [phrase for phrase in phrases if phrase in self.mention_at]

    @cached_property
    def places(self) -> dict[Phrase, int]:
        """The phrases numbered from left to right, each before those below it."""
        places: dict[Phrase, int] = {}
        waiting = [self.root]
        while waiting:
            phrase = waiting.pop()
            places[phrase] = len(places)
            waiting += reversed(phrase.children)
        return places

    @cached_property
    def constituents(self) -> tuple[Constituent, ...]:
        """The tree as an explanation keeps it."""
        return tuple(
            Constituent(
                "IN" if phrase.label == "OF" else phrase.label,
                self.places[phrase.parent] if phrase.parent else None,
                phrase.depth,
                None if phrase.children else self._tokens[phrase.start].text,
                self.mention_at[phrase].mention if phrase in self.mention_at else None,
            )
            for phrase in self.places
        )

    def _phrase(self, tree: Dependencies, markable: Markable, leaf: Phrase) -> Phrase:
        """The lowest NP that holds the mention's head and any conjuncts. Or else the head's own node."""
        last = markable.head
        if len(markable.words) > 2 and is_coordination(tree, markable.words, markable.head):
            last = max(i for i in tree.dependents(markable.head, "conj") if i in markable.words)
        for phrase in leaf.climb():
            if phrase.label == "NP" and phrase.stop > last:
                modifies_noun = tree.deprels[markable.head] in ("compound", "nmod:desc")
                is_shorter = len(markable.words) < phrase.stop - phrase.start - 1
                is_conjunct = phrase.is_coordinated and last == markable.head and is_shorter
                return leaf if modifies_noun or is_conjunct else phrase
            if phrase.label not in ("NP", "NML", "NX", "QP", "ADJP"):
                break
        return leaf


class Forest:
    """Builds a sentence's `Parse` when it is first needed, and keeps the latest."""

    def __init__(self, tree: Dependencies, sentences: Sequence[Sequence[Markable]]) -> None:
        self._tree, self._sentences = tree, sentences
        self._parses: dict[int, Parse] = {}

    def __getitem__(self, sentence: int) -> Parse:
        if sentence not in self._parses:
            if len(self._parses) > KEPT:
                del self._parses[min(self._parses)]
            self._parses[sentence] = Parse(self._tree, sentence, self._sentences[sentence])
        return self._parses[sentence]

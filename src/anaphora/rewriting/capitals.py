"""Whether the first word of a sentence keeps its capital in the middle of another."""

from collections import Counter
from functools import cached_property

from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.nouns import is_capitalised, noun_class
from anaphora.rewriting.quantities import is_plural
from anaphora.text.plain import CODE

COUNTED = ("person", "male", "female", "organization")  # nouns that take an article in the singular


def opens_sentence(tree: Dependencies, word: int) -> bool:
    """Also the sentence of a quotation, or one after a colon."""
    return word == tree.sentence_of(word).start or tree.tokens[word - 1].text[-1] in "\"“‘'`(:.!?"


class Capitals:
    def __init__(self, tree: Dependencies) -> None:
        self._tree = tree

    def is_owed_to_its_place(self, word: int) -> bool:
        """Whether a word has a capital only because of where it stands. A defined term keeps its own."""
        tree, token = self._tree, self._tree.tokens[word]
        if token.text == "I" or not token.text.istitle() or CODE.match(token.text):
            return False
        if token.upos in ("DET", "PRON", "NUM"):
            return opens_sentence(tree, word) or token.upos != "DET"
        if not opens_sentence(tree, word):
            return False
        if self._is_bare(word):
            with_capital, without = self._bare_nouns[token.text], self._bare_nouns[token.text.lower()]
            if with_capital or without:
                return token.upos != "PROPN" and not with_capital
            if noun_class(token) in COUNTED and not is_plural(tree, word):  # Tenant must pay.
                return False
        elif self._opens_term(word):
            return False
        return token.upos != "PROPN" and not is_capitalised(token.text)

    def _opens_term(self, word: int) -> bool:
        """*Confidential Information*, if the text also spells it so inside a sentence."""
        pair = tuple(token.text for token in self._tree.tokens[word : word + 2])
        return pair[-1].istitle() and pair in self._terms

    def _is_bare(self, word: int) -> bool:
        """Whether a noun is a phrase by itself."""
        tree = self._tree
        is_noun = tree.tokens[word].upos in ("NOUN", "PROPN") and tree.deprels[word] not in (
            "compound",
            "flat",
        )
        return is_noun and not any(tree.deprels[i] != "case" for i in tree.dependents(word) if i < word)

    @cached_property
    def _bare_nouns(self) -> Counter[str]:
        """How they are spelt inside sentences."""
        tree = self._tree
        inside = (word for word in range(len(tree.tokens)) if self._is_bare(word))
        return Counter(tree.tokens[word].text for word in inside if not opens_sentence(tree, word))

    @cached_property
    def _terms(self) -> set[tuple[str, ...]]:
        """The pairs of words that have capitals inside sentences."""
        tree = self._tree
        starts = (word for word, token in enumerate(tree.tokens[:-1]) if token.text.istitle())
        return {(tree.tokens[i].text, tree.tokens[i + 1].text) for i in starts if not opens_sentence(tree, i)}

"""A view of a parsed document's UD trees."""

from collections.abc import Iterator

from anaphora.document import ROOT, Document, Mention


class Dependencies:
    """Heads, relations and dependents, by token index."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.tokens = document.tokens
        self.heads = [ROOT if token.head is None else token.head for token in document.tokens]
        self.deprels = [token.deprel or "dep" for token in document.tokens]
        self._dependents: dict[int, list[int]] = {}
        for word, head in enumerate(self.heads):
            self._dependents.setdefault(head, []).append(word)

    def dependents(self, head: int, *deprels: str) -> list[int]:
        """A word's dependents from left to right, or only those with one of the given relations."""
        words = self._dependents.get(head, [])
        return [word for word in words if self.deprels[word] in deprels] if deprels else words

    def climb(self, word: int) -> Iterator[int]:
        """The word and then its ancestors, up to the root."""
        while word != ROOT:
            yield word
            word = self.heads[word]

    def head_of(self, mention: Mention) -> int:
        return self.document.covering(mention.head or mention.span).start

    def lower(self, word: int) -> str:
        return self.tokens[word].text.lower()

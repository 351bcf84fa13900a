"""A view of a parsed document's UD trees."""

from collections.abc import Iterator
from functools import cached_property

from anaphora.core.document import ROOT, Document, Mention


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
        self._starting = {token.start: i for i, token in enumerate(document.tokens)}
        self._ending = {token.end: i + 1 for i, token in enumerate(document.tokens)}

    def dependents(self, head: int, *deprels: str) -> list[int]:
        """A word's dependents from left to right, or only those with one of the given relations."""
        words = self._dependents.get(head, [])
        if not deprels:
            return words
        chosen = []
        for word in words:  # a hot path, and before Python 3.12 a comprehension costs a call
            if self.deprels[word] in deprels:
                chosen.append(word)
        return chosen

    def climb(self, word: int) -> Iterator[int]:
        """The word and then its ancestors, up to the root."""
        while word != ROOT:
            yield word
            word = self.heads[word]

    def top_down(self, *tops: int) -> list[int]:
        """Some words and their descendants, each after its head."""
        words = list(tops)
        for word in words:
            words += self._dependents.get(word, ())
        return words

    def extent(self, head: int) -> range:
        """From a word's first descendant to its last."""
        starts, stops = self._extents
        return range(starts[head], stops[head])

    def trimmed(self, words: range) -> range:
        """A run of words without the punctuation at its ends, unless that is all there is."""
        start, stop = words.start, words.stop
        while start + 1 < stop and self.deprels[start] == "punct":
            start += 1
        while start + 1 < stop and self.deprels[stop - 1] == "punct":
            stop -= 1
        return range(start, stop)

    def sentence_of(self, word: int) -> range:
        return self.document.sentences[self.sentence_numbers[word]].tokens

    def words_of(self, mention: Mention) -> range:
        start, stop = self._starting.get(mention.start), self._ending.get(mention.end)
        if start is None or stop is None:
            return self.document.covering(mention.span)
        return range(start, stop)

    def head_of(self, mention: Mention) -> int:
        span = mention.head or mention.span
        return self._starting[span[0]] if span[0] in self._starting else self.document.covering(span).start

    def lower(self, word: int) -> str:
        return self.tokens[word].text.lower()

    def preposition(self, head: int) -> str | None:
        return next((self.lower(i) for i in self.dependents(head, "case") if i < head), None)

    @cached_property
    def sentence_numbers(self) -> list[int]:
        """For each word, the index of its sentence."""
        return [i for i, sentence in enumerate(self.document.sentences) for _ in sentence.tokens]

    @cached_property
    def _extents(self) -> tuple[list[int], list[int]]:
        starts, stops = list(range(len(self.heads))), list(range(1, len(self.heads) + 1))
        for word in reversed(self.top_down(*self.dependents(ROOT))):
            head = self.heads[word]
            if head != ROOT:
                if starts[word] < starts[head]:
                    starts[head] = starts[word]
                if stops[word] > stops[head]:
                    stops[head] = stops[word]
        return starts, stops

"""What the readers of tokenised formats share: a text rebuilt from tokens, and entities from mentions."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any, TypeVar

from msgspec.structs import replace

from anaphora.core.document import Document, Mention, Sentence, Source, Token, Tree, in_order
from anaphora.core.entities import Entity, Link
from anaphora.core.errors import InputError
from anaphora.result import Resolution

Parsed = TypeVar("Parsed")


class Builder:
    """Joins tokens into a text, and notes where each lies in it and in the file."""

    def __init__(self) -> None:
        self.tokens: list[Token] = []
        self.token_lines: list[int] = []
        self.sentences: list[Sentence] = []
        self.first = 0  # the first token of the sentence under way
        self.gap = ""  # what goes before the next token
        self._parts: list[str] = []
        self._length = 0

    def add(self, text: str, line: int, **annotation: Any) -> None:
        gap = self.gap if self.tokens else ""
        start = self._length + len(gap)
        self._parts += gap, text
        self._length = start + len(text)
        self.gap = " "
        self.tokens.append(Token(start, self._length, text, **annotation))
        self.token_lines.append(line)

    def end_sentence(
        self, speaker: str | None = None, id: str | None = None, tree: Tree | None = None
    ) -> None:
        if self.first < len(self.tokens):
            self.sentences.append(Sentence(range(self.first, len(self.tokens)), speaker, id, tree))
        self.first = len(self.tokens)

    def document(
        self, id: str | None, name: str, format: str, line: int = 1, lines: Iterable[str] = ()
    ) -> Document:
        source = Source(name, format, line, tuple(lines), tuple(self.token_lines))
        return Document("".join(self._parts), id, tuple(self.tokens), tuple(self.sentences), source=source)


def group(mentions: Iterable[tuple[Hashable, Mention]]) -> tuple[Entity, ...]:
    """Entities from labelled mentions, numbered in the order of the text and named by their first mention."""
    chains: dict[Hashable, list[Mention]] = {}
    for label, mention in sorted(mentions, key=lambda pair: in_order(pair[1])):
        chains.setdefault(label, []).append(mention)
    return tuple(
        Entity(i, chain[0].text, chain[0].type, tuple(chain)) for i, chain in enumerate(chains.values())
    )


def attempt(read: Callable[..., Parsed], *arguments: Any) -> Parsed | InputError:
    """One document or its error, so that a bad one does not take the rest of its file with it."""
    try:
        return read(*arguments)
    except InputError as error:
        return error


def strictly(documents: Iterable[Parsed | InputError]) -> Iterator[Parsed]:
    """Stop at the first error."""
    for parsed in documents:
        if isinstance(parsed, InputError):
            raise parsed
        yield parsed


def as_read(document: Document, entities: tuple[Entity, ...], links: tuple[Link, ...] = ()) -> Resolution:
    """A file's own coreference, with its source noting that the lines hold it."""
    if document.source:
        chains = tuple(entity.mentions for entity in entities)
        document = replace(document, source=replace(document.source, chains=chains))
    return Resolution(document, entities, links)

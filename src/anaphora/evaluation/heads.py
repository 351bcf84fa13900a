"""Heads for mentions that come without one, from the trees of their document."""

from collections.abc import Iterator, Sequence
from dataclasses import replace as replace_fields

from msgspec.structs import replace

from anaphora.core.document import ROOT, Document, Mention
from anaphora.grammar.to_dependencies import heads_from_phrases
from anaphora.result import Resolution


def with_heads(result: Resolution) -> Resolution:
    """Fill in the heads that UD trees, or else Penn trees, can give. A single word is its own head."""
    document = result.document
    heads = [token.head for token in document.tokens] if document.parsed else heads_from_phrases(document)
    entities = []
    for entity in result.entities:
        mentions = tuple(_headed(mention, document, heads) for mention in entity.mentions)
        entities.append(replace(entity, mentions=mentions))
    return replace_fields(result, entities=tuple(entities))


def _headed(mention: Mention, document: Document, heads: list[int | None]) -> Mention:
    if mention.head or mention.empty_head:
        return mention
    words: Sequence[int] = document.covering(mention.span)
    if mention.nodes:
        words = [node.token for node in mention.nodes if not node.rank]
        if not words:
            return replace(mention, empty_head=mention.nodes[0])
    if not words or (len(words) > 1 and heads[words[0]] is None):
        return mention
    inside = set(words)
    tops = [word for word in words if heads[word] not in inside]
    head = document.tokens[_highest(tops, heads)]
    return replace(mention, head=(head.start, head.end))


def _highest(tops: list[int], heads: list[int | None]) -> int:
    """The word that governs all the others, or else the first, as in CorefUD."""
    if len(tops) == 1:
        return tops[0]
    governors = set(tops)
    for top in tops:
        governors.intersection_update(_climb(top, heads))
    return min(governors, default=tops[0])


def _climb(word: int | None, heads: list[int | None]) -> Iterator[int]:
    """The word and then its ancestors."""
    while word is not None and word != ROOT:
        yield word
        word = heads[word]

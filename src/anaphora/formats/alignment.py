"""Make sure that a key and a response are about the same text, and put both on the key's offsets."""

import unicodedata
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace as replace_fields
from itertools import zip_longest

from msgspec.structs import replace

from anaphora.core.document import Document, Mention, Span, Token
from anaphora.core.entities import Link, Quotation
from anaphora.formats.places import error_at, where
from anaphora.result import Resolution

# What stands for a word in a file without its text: CoNLL-U's blank, OntoNotes' skeletons, and the filler
# in the reference scorer's own test files
PLACEHOLDERS = {"_", "[WORD]", "jnk"}


def transfer(result: Resolution, target: Document) -> Resolution:
    """The same entities and links on another copy of the text.

    Two tokenised files must have the same tokens. Otherwise only white space may differ. An accent is the
    same whether it is composed with its letter or not.
    """
    origin = result.document
    by_token = result.algorithm is None and origin.tokens and target.tokens
    move = _by_token(origin, target) if by_token else _by_character(origin, target)
    if origin.text == target.text:
        return replace_fields(result, document=target)

    def moved(mention: Mention) -> Mention:
        start, end = move(mention.span)
        return replace(
            mention,
            start=start,
            end=end,
            text=target.text[start:end],
            head=mention.head and move(mention.head),
        )

    entities = tuple(
        replace(entity, mentions=tuple(map(moved, entity.mentions))) for entity in result.entities
    )
    links = tuple(
        Link(moved(link.anaphor), tuple(map(moved, link.antecedents)), link.probability)
        for link in result.links
    )
    quotations = tuple(
        Quotation(
            *move(quote.span),
            quote.speaker,
            quote.mention and move(quote.mention),
            quote.entity,
            quote.addressee,
        )
        for quote in result.quotations
    )
    return replace_fields(result, document=target, entities=entities, links=links, quotations=quotations)


def _by_token(origin: Document, target: Document) -> Callable[[Span], Span]:
    for token, counterpart in zip_longest(origin.tokens, target.tokens):
        if token is None or counterpart is None or not _are_alike(token.text, counterpart.text):
            offset = token.start if token else len(origin.text)
            there = where(target, counterpart.start if counterpart else len(target.text))
            raise error_at(origin, offset, f"has {_shown(token)} where {there} has {_shown(counterpart)}")

    def move(span: Span) -> Span:
        words = origin.covering(span)
        if not words:  # only empty nodes
            offset = target.tokens[words.start - 1].end if words.start else 0
            return offset, offset
        return target.tokens[words[0]].start, target.tokens[words[-1]].end

    return move


def _are_alike(word: str, other: str) -> bool:
    if word == other or word in PLACEHOLDERS or other in PLACEHOLDERS:
        return True
    return unicodedata.normalize("NFC", word) == unicodedata.normalize("NFC", other)


def _shown(token: Token | None) -> str:
    return f"the token {token.text!r}" if token else "no more tokens"


def _by_character(origin: Document, target: Document) -> Callable[[Span], Span]:
    if origin.text == target.text:
        return lambda span: span
    origin_letters, origin_offsets = _letters(origin.text)
    target_letters, target_offsets = _letters(target.text)
    if origin_letters != target_letters:
        pairs = zip_longest(origin_letters, target_letters)
        same = next(i for i, (letter, other) in enumerate(pairs) if letter != other)
        here, there = origin_offsets[same], target_offsets[same]
        found, expected = origin.text[here : here + 20], target.text[there : there + 20]
        raise error_at(
            origin, here, f"has {found!r} at offset {here}, where {where(target, there)} has {expected!r}"
        )

    def move(span: Span) -> Span:
        first, stop = bisect_left(origin_offsets, span[0]), bisect_left(origin_offsets, span[1])
        start = target_offsets[first]
        end = target_offsets[stop - 1] + 1 if stop > first else start
        return start, end

    return move


def _letters(text: str) -> tuple[list[str], list[int]]:
    """All but white space, with accents set apart, and the offset of each. A last offset marks the end."""
    letters, offsets = [], []
    for offset, character in enumerate(text):
        if not character.isspace():
            for letter in unicodedata.normalize("NFD", character):
                letters.append(letter)
                offsets.append(offset)
    return letters, [*offsets, len(text)]

"""Make sure that a key and a response are about the same text, and put both on the key's offsets."""

from collections.abc import Callable
from dataclasses import replace as replace_fields
from itertools import zip_longest

import numpy as np
from msgspec.structs import replace

from anaphora.core.document import Document, Mention, Span
from anaphora.core.entities import Link, Quotation
from anaphora.formats.places import error_at, where
from anaphora.result import Resolution

# What stands for a word in a file without its text: CoNLL-U's blank, OntoNotes' skeletons, and the filler
# in the reference scorer's own test files
PLACEHOLDERS = {"_", "[WORD]", "jnk"}


def transfer(result: Resolution, target: Document) -> Resolution:
    """The same entities and links on another copy of the text.

    Two tokenised files must have the same tokens. Otherwise only white space may differ.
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
        Quotation(*move(own.span), own.speaker, own.mention and move(own.mention), own.entity)
        for own in result.quotations
    )
    return replace_fields(result, document=target, entities=entities, links=links, quotations=quotations)


def _by_token(origin: Document, target: Document) -> Callable[[Span], Span]:
    for own, other in zip_longest(origin.tokens, target.tokens):
        if (
            own is None
            or other is None
            or (own.text != other.text and not {own.text, other.text} & PLACEHOLDERS)
        ):
            ours, theirs = (
                f"the token {token.text!r}" if token else "no more tokens" for token in (own, other)
            )
            at, their_at = own.start if own else len(origin.text), other.start if other else len(target.text)
            raise error_at(origin, at, f"has {ours} where {where(target, their_at)} has {theirs}")

    def move(span: Span) -> Span:
        words = origin.covering(span)
        if not words:  # only empty nodes
            return (target.tokens[words.start - 1].end if words.start else 0,) * 2
        return target.tokens[words[0]].start, target.tokens[words[-1]].end

    return move


def _by_character(origin: Document, target: Document) -> Callable[[Span], Span]:
    if origin.text == target.text:
        return lambda span: span
    own, other = (
        np.flatnonzero([not letter.isspace() for letter in side.text] + [True]) for side in (origin, target)
    )
    letters = ["".join(side.text.split()) for side in (origin, target)]
    if letters[0] != letters[1]:
        same = next(i for i, pair in enumerate(zip_longest(*letters)) if pair[0] != pair[1])
        at, their_at = int(own[same]), int(other[same])
        ours, theirs = origin.text[at : at + 20], target.text[their_at : their_at + 20]
        raise error_at(
            origin, at, f"has {ours!r} at offset {at}, where {where(target, their_at)} has {theirs!r}"
        )

    def move(span: Span) -> Span:
        first, stop = np.searchsorted(own, span).tolist()
        return int(other[first]), int(other[stop - 1]) + 1 if stop > first else int(other[first])

    return move

"""Make sure that a key and a response are about the same text, and put both on the key's offsets."""

from collections.abc import Callable, Sequence
from dataclasses import replace as replace_fields
from itertools import zip_longest
from pathlib import PurePath

import numpy as np
from msgspec.structs import replace

from anaphora.document import Document, Mention, Span
from anaphora.errors import InputError
from anaphora.resolution import Link, Quotation, Resolution

# What stands for a word in a file without its text: CoNLL-U's blank, OntoNotes' skeletons, and the filler
# in the reference scorer's own test files
PLACEHOLDERS = {"_", "[WORD]", "jnk"}


def place(document: Document, offset: int | None = None) -> tuple[str, int | None]:
    """The file and line of a document, or of the word at an offset of its text."""
    source = document.source
    if source is None:
        return f"document {document.id!r}" if document.id is not None else "the document", None
    if offset is None or not source.token_lines:
        return source.name, source.line
    token = min(document.covering((offset, offset + 1)).start, len(source.token_lines) - 1)
    return source.name, source.line + source.token_lines[token]


def error_at(document: Document, offset: int | None, cause: str) -> InputError:
    name, line = place(document, offset)
    return InputError(name, cause, line)


def where(document: Document, offset: int | None = None) -> str:
    return ":".join(str(part) for part in place(document, offset) if part)


def pair_documents(
    keys: Sequence[Resolution], responses: Sequence[Resolution]
) -> list[tuple[Resolution, Resolution]]:
    """Pair by id, or else by file name. Documents without ids, and a lone one on each side, pair by order."""
    sides = [[result.document for result in side] for side in (keys, responses)]
    for name_of in (_id, _stem):
        own, other = ([name_of(document) for document in side] for side in sides)
        if sorted(own) == sorted(other) and len(set(own)) == len(own):
            by_name = dict(zip(other, responses, strict=True))
            return [(key, by_name[name]) for key, name in zip(keys, own, strict=True)]
    unnamed = any(all(document.id is None for document in side) for side in sides)
    if len(keys) == len(responses) and (unnamed or len(keys) == 1 or _ids(sides[0]) == _ids(sides[1])):
        return list(zip(keys, responses, strict=True))
    for side, others, name in ((sides[0], sides[1], "response"), (sides[1], sides[0], "key")):
        known = {name_of(document) for document in others for name_of in (_id, _stem)}
        for position, document in enumerate(side):
            if not known & {_id(document), _stem(document)} or (unnamed and position >= len(others)):
                raise error_at(document, None, f"the document {_id(document)!r} is missing from the {name}")
    seen: set[tuple[int, str]] = set()
    for number, side in enumerate(sides):
        for document in side:
            if (number, _stem(document)) in seen:
                raise error_at(document, None, f"the document {_id(document)!r} occurs twice")
            seen.add((number, _stem(document)))
    raise error_at(
        sides[0][0], None, "the documents of key and response do not pair up by id or by file name"
    )


def _ids(documents: Sequence[Document]) -> list[str]:
    return [_id(document) for document in documents]


def _id(document: Document) -> str:
    return str(document.id) if document.id is not None else document.source.name if document.source else ""


def _stem(document: Document) -> str:
    return PurePath(_id(document)).stem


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

"""Which response answers which document of the key."""

from collections.abc import Sequence
from pathlib import PurePath

from anaphora.core.document import Document
from anaphora.formats.places import error_at
from anaphora.result import Resolution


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

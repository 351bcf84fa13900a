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
    key_documents = [key.document for key in keys]
    response_documents = [response.document for response in responses]
    for name_of in (_id, _stem):
        key_names = list(map(name_of, key_documents))
        response_names = list(map(name_of, response_documents))
        if sorted(key_names) == sorted(response_names) and len(set(key_names)) == len(key_names):
            by_name = dict(zip(response_names, responses, strict=True))
            return [(key, by_name[name]) for key, name in zip(keys, key_names, strict=True)]

    unnamed = _are_unnamed(key_documents) or _are_unnamed(response_documents)
    same_order = _ids(key_documents) == _ids(response_documents)
    if len(keys) == len(responses) and (unnamed or same_order or len(keys) == 1):
        return list(zip(keys, responses, strict=True))

    _check_present(key_documents, response_documents, "response", by_order=unnamed)
    _check_present(response_documents, key_documents, "key", by_order=unnamed)
    _check_distinct(key_documents)
    _check_distinct(response_documents)
    cause = "the documents of key and response do not pair up by id or by file name"
    raise error_at(key_documents[0], None, cause)


def _check_present(
    documents: Sequence[Document], others: Sequence[Document], other_side: str, *, by_order: bool
) -> None:
    known = {*map(_id, others), *map(_stem, others)}
    for position, document in enumerate(documents):
        is_known = _id(document) in known or _stem(document) in known
        if not is_known or (by_order and position >= len(others)):
            raise error_at(document, None, f"the document {_id(document)!r} is missing from the {other_side}")


def _check_distinct(documents: Sequence[Document]) -> None:
    seen = set()
    for document in documents:
        if _stem(document) in seen:
            raise error_at(document, None, f"the document {_id(document)!r} occurs twice")
        seen.add(_stem(document))


def _are_unnamed(documents: Sequence[Document]) -> bool:
    return all(document.id is None for document in documents)


def _ids(documents: Sequence[Document]) -> list[str]:
    return [_id(document) for document in documents]


def _id(document: Document) -> str:
    if document.id is not None:
        return str(document.id)
    return document.source.name if document.source else ""


def _stem(document: Document) -> str:
    return PurePath(_id(document)).stem

"""What a worker does with a request."""

import logging
from typing import NamedTuple

import msgspec

from anaphora.core.document import Document
from anaphora.core.errors import AnaphoraError
from anaphora.core.progress import Progress
from anaphora.formats.jsonl import rewritten_fields
from anaphora.integrations.server import playground
from anaphora.integrations.server.requests import Explaining, Play, Resolvers, Rewriting, Texts
from anaphora.result import Resolution

LONGEST_DETAIL = 1000  # characters


class Answer(NamedTuple):
    status: int
    body: bytes  # JSON


def answer_to(request: Texts | Play, resolvers: Resolvers, progress: Progress | None = None) -> Answer:
    try:
        return Answer(200, _encoded(request, resolvers, progress))
    except AnaphoraError as error:
        return refusal(422, str(error))
    except UnicodeEncodeError:
        return refusal(422, "the request holds half of a surrogate pair")
    except MemoryError:
        return refusal(413, "the request needs more memory than the server has: split its text")
    except Exception as error:
        return failure(error)


def refusal(status: int, cause: str) -> Answer:
    detail = cause[:LONGEST_DETAIL].encode(errors="backslashreplace").decode()
    return Answer(status, msgspec.json.encode({"detail": detail}))


def failure(error: Exception) -> Answer:
    """Only the kind of error is logged, since its message could quote the text."""
    logging.getLogger(__name__).error("a request failed with %s", type(error).__name__)
    return refusal(500, "the request failed inside the server")


def _encoded(request: Texts | Play, resolvers: Resolvers, progress: Progress | None) -> bytes:
    if isinstance(request, Play):
        return msgspec.json.encode(playground.answer(resolvers, request, progress))
    resolver = resolvers.asked(request)
    records = []
    for text in request.all_texts():
        document = Document(text, title=request.title, author=request.author)
        records.append(msgspec.json.encode(_record(request, resolver(document, progress=progress))))
    if request.texts is None:
        return records[0]
    return msgspec.json.encode({"results": [msgspec.Raw(record) for record in records]})


def _record(request: Texts, result: Resolution) -> object:
    if isinstance(request, Explaining):
        return result.explain().to_dict()
    if isinstance(request, Rewriting):
        options = request.model_dump(exclude={*Texts.model_fields, "chunk_size"}, exclude_none=True)
        record = result.to_dict() | rewritten_fields(result, **options)
        if request.chunk_size:
            record["chunks"] = [chunk.to_dict() for chunk in result.chunks(request.chunk_size, **options)]
        return record
    return result.to_dict()

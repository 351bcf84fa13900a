"""The endpoints. Inference runs on a few threads, behind a short queue."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from typing import Any

import msgspec
from fastapi import FastAPI, HTTPException, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse, Response
from starlette.middleware.trustedhost import TrustedHostMiddleware

from anaphora.core.errors import AnaphoraError
from anaphora.formats.jsonl import rewritten_fields
from anaphora.integrations.server import playground
from anaphora.integrations.server.guard import Guard
from anaphora.integrations.server.requests import Play, Resolvers, Rewriting, Texts
from anaphora.parallel import worker_count
from anaphora.result import Resolution
from anaphora.views.templates import rendered

LARGEST_BODY = 2_000_000  # bytes: two long novels
QUEUE = 32  # requests that may wait for a thread

_REFUSALS: dict[int | str, dict[str, Any]] = {
    413: {"description": "The body is too large."},
    422: {"description": "The request is malformed. `detail` names the cause."},
    503: {"description": "The queue is full. Try again."},
}


class Pool:
    def __init__(self, workers: int) -> None:
        self._threads, self._free = ThreadPoolExecutor(workers), workers + QUEUE

    async def answer(self, work: Callable[[], object]) -> Response:
        if not self._free:
            raise HTTPException(503, "the server is busy: try again", {"Retry-After": "1"})
        self._free -= 1
        try:
            body = await asyncio.wrap_future(self._threads.submit(lambda: msgspec.json.encode(work())))
        except AnaphoraError as error:
            raise HTTPException(422, _printable(error)) from None
        except UnicodeEncodeError:
            raise HTTPException(422, "the request holds half of a surrogate pair") from None
        finally:
            self._free += 1
        return Response(body, media_type="application/json")


def create_app(
    *,
    model: str | None = None,
    workers: int | None = None,
    device: str = "cpu",
    largest_body: int = LARGEST_BODY,
    hosts: Sequence[str] = ("*",),
) -> FastAPI:
    """`hosts` are the names that requests may use for the server."""
    resolvers, pool = Resolvers(model, device), Pool(worker_count(workers))
    resolvers.get("neural")
    app = FastAPI(title="anaphora", version=version("anaphora"), docs_url=None, redoc_url=None)
    app.add_middleware(Guard, largest=largest_body)
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=list(hosts))
    app.exception_handler(RequestValidationError)(_malformed)

    async def each(request: Texts, record: Callable[[Resolution], object]) -> Response:
        def work() -> object:
            resolver = resolvers.asked(request)
            if request.text is not None:
                return record(resolver(request.text))
            return {"results": [record(resolver(text)) for text in request.texts or ()]}

        return await pool.answer(work)

    @app.post("/resolve", responses=_REFUSALS)
    async def resolve(request: Texts) -> Response:
        """Entities and links, as `anaphora resolve` gives them."""
        return await each(request, Resolution.to_dict)

    @app.post("/rewrite", responses=_REFUSALS)
    async def rewrite(request: Rewriting) -> Response:
        """The same record, with `rewritten` and `edits`."""
        options = request.model_dump(exclude=set(Texts.model_fields), exclude_none=True)
        return await each(request, lambda result: result.to_dict() | rewritten_fields(result, **options))

    @app.post("/explain", responses=_REFUSALS)
    async def explain(request: Texts) -> Response:
        """The algorithm's steps for each pronoun."""
        return await each(request, lambda result: result.explain().to_dict())

    @app.get("/health")
    async def health() -> dict[str, str]:
        """Answers at once, also while every thread is busy."""
        return {"status": "ok", "version": app.version}

    @app.post("/playground", include_in_schema=False)
    async def play(request: Play) -> Response:
        return await pool.answer(lambda: playground.answer(resolvers, request))

    @app.get("/", include_in_schema=False)
    async def home() -> HTMLResponse:
        return HTMLResponse(playground.page())

    @app.get("/docs", include_in_schema=False)
    async def docs() -> HTMLResponse:
        """FastAPI's own page would load its scripts from another host."""
        return HTMLResponse(rendered("reference.html", openapi=app.openapi()))

    return app


async def _malformed(request: Request, error: RequestValidationError) -> Response:
    """The causes on one line, without the input that FastAPI would echo."""
    if isinstance(error.body, bytes):
        return JSONResponse({"detail": "send JSON, with Content-Type: application/json"}, 415)
    causes = (
        f"{'.'.join(map(str, own['loc']))}: {own['msg']}"
        + (f": {own['ctx']['error']}" if own["type"] == "json_invalid" else "")
        for own in error.errors()[:5]
    )
    return JSONResponse({"detail": _printable("; ".join(causes))}, 422)


def _printable(message: object) -> str:
    return str(message)[:1000].encode(errors="backslashreplace").decode()

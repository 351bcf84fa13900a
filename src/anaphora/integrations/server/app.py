"""The endpoints."""

from collections.abc import Sequence
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, Response
from starlette.middleware.trustedhost import TrustedHostMiddleware

from anaphora.integrations.server import playground, reference, schemas
from anaphora.integrations.server.answers import answer_to, refusal
from anaphora.integrations.server.guard import Guard, response_of
from anaphora.integrations.server.limits import LARGEST_BODY, Limits
from anaphora.integrations.server.pool import Pool
from anaphora.integrations.server.requests import EXAMPLE, Explaining, Play, Resolvers, Rewriting, Texts
from anaphora.integrations.server.workers import ProcessWorker, ThreadWorker, Worker
from anaphora.parallel import worker_count
from anaphora.resolvers.base import Device, Model

MOST_CAUSES = 5  # named for a malformed request

_CAUSES = {
    408: "The body arrived too slowly.",
    413: "The body is too large, or needs too much memory.",
    415: "The body was not sent as `application/json`.",
    422: "The request is malformed. `detail` names the cause.",
    503: "The queue is full. Try again.",
    504: "The work took too long.",
}
_REFUSALS: dict[int | str, dict[str, Any]] = {
    status: {"description": cause, "model": schemas.Refusal} for status, cause in _CAUSES.items()
}


def create_app(
    *,
    model: Model = None,
    workers: int | None = None,
    device: Device = "cpu",
    largest_body: int = LARGEST_BODY,
    time_limit: int | None = None,
    memory_limit: int | None = None,
    hosts: Sequence[str] = ("*",),
    may_fork: bool = False,
) -> FastAPI:
    """The limits are a request's seconds and megabytes. `hosts` are the names that it may use for the server.

    `may_fork` makes the workers processes, whose memory can be limited. It needs Linux, the CPU as the
    device, and a program that runs no other thread.
    """
    resolvers = Resolvers(model, device)
    new_worker = ProcessWorker if may_fork else ThreadWorker
    crew: list[Worker] = [new_worker(resolvers) for _ in range(worker_count(workers))]
    pool = Pool(crew, Limits(time_limit, memory_limit))

    app = FastAPI(title="anaphora", version=version("anaphora"), docs_url=None, redoc_url=None)
    app.add_middleware(Guard, largest=largest_body)
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=list(hosts))
    app.exception_handler(RequestValidationError)(_malformed)
    alive = schemas.Health(status="ok", version=app.version)
    kinds: dict[str, type[Texts]] = {"/resolve": Texts, "/rewrite": Rewriting, "/explain": Explaining}
    shown_answers = {  # made now, so that the page needs no worker
        path: answer_to(kind.model_validate({"text": EXAMPLE}), resolvers).body
        for path, kind in kinds.items()
    }
    shown_answers["/health"] = alive.model_dump_json().encode()

    @app.post("/resolve", response_model=schemas.Result | schemas.Results, responses=_REFUSALS)
    async def resolve(request: Texts, connection: Request) -> Response:
        """Finds the entities in a text, and links each pronoun to its antecedent."""
        return response_of(await pool.answer(request, connection.receive))

    @app.post("/rewrite", response_model=schemas.Rewritten | schemas.RewrittenResults, responses=_REFUSALS)
    async def rewrite(request: Rewriting, connection: Request) -> Response:
        """Replaces pronouns by names. The answer also holds all that `/resolve` gives."""
        return response_of(await pool.answer(request, connection.receive))

    @app.post("/explain", response_model=schemas.Explanation | schemas.Explanations, responses=_REFUSALS)
    async def explain(request: Explaining, connection: Request) -> Response:
        """Tells why each pronoun got its antecedent, or none."""
        return response_of(await pool.answer(request, connection.receive))

    @app.get("/health")
    async def health() -> schemas.Health:
        """Answers at once, also while every worker is busy."""
        return alive

    @app.post("/playground", include_in_schema=False)
    async def play(request: Play, connection: Request) -> Response:
        return response_of(await pool.answer(request, connection.receive))

    @app.get("/", include_in_schema=False)
    async def home() -> HTMLResponse:
        return HTMLResponse(playground.page())

    @app.get("/docs", include_in_schema=False)
    async def docs(connection: Request) -> HTMLResponse:
        """FastAPI's own page would load its scripts from another host."""
        return HTMLResponse(reference.page(app.openapi(), str(connection.base_url), shown_answers, resolvers))

    return app


async def _malformed(connection: Request, error: RequestValidationError) -> Response:
    """The causes on one line, without the input that FastAPI would echo."""
    if isinstance(error.body, bytes):
        return response_of(refusal(415, "send JSON, with Content-Type: application/json"))
    causes = []
    for fault in error.errors()[:MOST_CAUSES]:
        cause = f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}"
        if fault["type"] == "json_invalid":
            cause += f": {fault['ctx']['error']}"
        causes.append(cause)
    return response_of(refusal(422, "; ".join(causes)))

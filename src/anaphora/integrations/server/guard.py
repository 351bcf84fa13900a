"""Refuse a body that is too large or too slow before its end, and keep users' text out of the log."""

import asyncio

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from anaphora.integrations.server.answers import Answer, failure
from anaphora.integrations.server.limits import SLOWEST_UPLOAD, UPLOAD_SECONDS

_CLOSE = {"Connection": "close"}


class Guard:
    def __init__(self, app: ASGIApp, largest: int) -> None:
        self.app, self.largest = app, largest

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        try:
            await self.app(scope, _Upload(scope, receive, self.largest), send)
        except Exception as error:
            await response_of(failure(error))(scope, receive, send)


def response_of(answer: Answer) -> Response:
    headers = {"Retry-After": "1"} if answer.status == 503 else None
    return Response(answer.body, answer.status, headers, media_type="application/json")


class _Upload:
    """Stands in for a connection's `receive`."""

    def __init__(self, scope: Scope, receive: Receive, largest: int) -> None:
        self._receive, self._largest = receive, largest
        length = Headers(scope=scope).get("content-length", "")
        self._declared = int(length) if length.isdecimal() else 0
        self._received = 0
        self._is_complete = False
        self._began = asyncio.get_running_loop().time()

    async def __call__(self) -> Message:
        if self._is_complete:
            return await self._receive()
        self._check_size(self._declared)
        try:
            async with asyncio.timeout_at(self._began + UPLOAD_SECONDS + self._received / SLOWEST_UPLOAD):
                message = await self._receive()
        except TimeoutError:
            raise HTTPException(408, "the body is arriving too slowly", _CLOSE) from None
        self._received += len(message.get("body", b""))
        self._check_size(self._received)
        self._is_complete = not message.get("more_body", False)
        return message

    def _check_size(self, size: int) -> None:
        if size > self._largest:
            raise HTTPException(413, f"the body is over {self._largest:,} bytes", _CLOSE)

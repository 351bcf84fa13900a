"""Refuse an oversized body before it is read whole, and keep users' text out of the log."""

import logging

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send


class Guard:
    def __init__(self, app: ASGIApp, largest: int) -> None:
        self.app, self.largest = app, largest

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        declared, received = Headers(scope=scope).get("content-length", ""), 0

        async def counted() -> Message:
            nonlocal received
            if not (declared.isdecimal() and int(declared) > self.largest):
                message = await receive()
                received += len(message.get("body", b""))
                if received <= self.largest:
                    return message
            raise HTTPException(413, f"the body is over {self.largest:,} bytes", {"Connection": "close"})

        try:
            return await self.app(scope, counted, send)
        except Exception as error:  # its message could quote the text
            logging.getLogger(__name__).error("a request failed with %s", type(error).__name__)
            return await JSONResponse({"detail": "the request failed inside the server"}, 500)(
                scope, receive, send
            )

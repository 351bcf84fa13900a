"""`anaphora serve`"""

import socket
import sys
from contextlib import suppress
from typing import Annotated

from typer import Option

from anaphora.cli import options
from anaphora.core.errors import AnaphoraError, needing

EXAMPLES = """\b
Examples:
  anaphora serve
  curl localhost:8000/rewrite --json '{"text": "Sue bought a van. She loves it."}'"""

_LOOPBACK = ("127.0.0.1", "localhost")


def run(
    host: Annotated[
        str, Option(help="The address to listen on. Anyone who reaches it can use it.")
    ] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, help="0 takes a free one.")] = 8000,
    largest_body: Annotated[int | None, Option(min=1, metavar="BYTES", help="Default: 2,000,000.")] = None,
    time_limit: Annotated[
        int | None, Option(min=1, max=10**6, metavar="SECONDS", help="For a request. Default: by its length.")
    ] = None,
    memory_limit: Annotated[
        int | None, Option(min=1, metavar="MB", help="For a request, on Linux. Default: by its length.")
    ] = None,
    model: options.Model = None,
    workers: options.Workers = None,
    device: options.Device = "cpu",
) -> None:
    """Serve the HTTP API, and a playground at its root."""
    with needing("serve"):
        import uvicorn

        from anaphora.integrations.server.app import create_app
        from anaphora.integrations.server.limits import LARGEST_BODY

    may_fork = sys.platform == "linux" and device == "cpu"
    if memory_limit and not may_fork:
        raise AnaphoraError("--memory-limit needs Linux and --device cpu")
    # On loopback, refusing other names keeps web pages from reaching the server through their own domain.
    hosts = _LOOPBACK if host in _LOOPBACK else ("*",)
    app = create_app(
        model=model,
        workers=workers,
        device=device,
        largest_body=largest_body or LARGEST_BODY,
        time_limit=time_limit,
        memory_limit=memory_limit,
        hosts=hosts,
        may_fork=may_fork,
    )
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        raise AnaphoraError(f"cannot listen on {host}:{port}: {error.strerror}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    print(
        f"The playground is at http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}/",
        file=sys.stderr,
        flush=True,
    )
    with suppress(KeyboardInterrupt):
        uvicorn.Server(uvicorn.Config(app, log_level="warning", access_log=False)).run([listener])

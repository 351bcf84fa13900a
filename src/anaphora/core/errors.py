"""The errors that the library raises on purpose."""

from collections.abc import Iterator
from contextlib import contextmanager


class AnaphoraError(ValueError):
    """A bad option, model or input. The message names the value and the way out."""


class InputError(AnaphoraError):
    """Input that cannot be read, with the place where it goes wrong."""

    def __init__(self, source: str, cause: str, line: int | None = None) -> None:
        super().__init__(source, cause, line)
        self.source, self.cause, self.line = source, cause, line

    def __str__(self) -> str:
        place = self.source if self.line is None else f"{self.source}:{self.line}"
        return f"{place}: {self.cause}"


@contextmanager
def needing(extra: str) -> Iterator[None]:
    """Turn a failed import into the command that mends it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise AnaphoraError(f"this needs {error.name}: run pip install '.[{extra}]' in the source") from None

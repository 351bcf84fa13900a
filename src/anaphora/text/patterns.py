"""Regular expressions that cost nothing until a text needs them."""

from typing import Any

import regex


class Pattern:
    """Like `regex.compile`, but done on first use. Together ours take a tenth of a second to compile."""

    def __init__(self, pattern: str, flags: int = 0) -> None:
        self.pattern, self.flags = pattern, flags

    def __getattr__(self, name: str) -> Any:
        method = getattr(regex.compile(self.pattern, self.flags), name)
        setattr(self, name, method)
        return method

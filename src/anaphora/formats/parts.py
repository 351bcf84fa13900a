"""The pieces in which a file is read, each of which knows how to be written again."""

from dataclasses import dataclass
from typing import NamedTuple

from anaphora.core.errors import InputError
from anaphora.result import Resolution
from anaphora.text.encodings import Encoding

RESULT_COLUMN = "anaphora"  # what `resolve` adds to a table


@dataclass
class Original:
    """A stretch of a file as it was saved. This kind holds no document, and so never changes."""

    saved: bytes

    def with_text(self, text: str) -> bytes:
        """The same bytes, but for the document's text."""
        return self.saved

    def with_result(self, result: str) -> bytes:
        """The same bytes, and in a table one more cell."""
        return self.saved


@dataclass
class WholeText(Original):
    """A file that is one document. If that fails, nothing of the file is worth keeping."""

    encoding: Encoding

    def with_text(self, text: str) -> bytes:
        return self.encoding.encode(text)


class Part(NamedTuple):
    """A document, an error, or with no `content` something else, such as a table's header.

    `size` is its share of the file's bytes. The originals of a table's parts add up to the file.
    """

    content: Resolution | InputError | None
    size: float = 0
    format: str | None = None
    original: Original | None = None

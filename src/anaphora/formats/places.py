"""Where in its file a document, or one of its words, was read."""

from anaphora.core.document import Document
from anaphora.core.errors import InputError


def place(document: Document, offset: int | None = None) -> tuple[str, int | None]:
    """The file and line of a document, or of the word at an offset of its text."""
    source = document.source
    if source is None:
        return f"document {document.id!r}" if document.id is not None else "the document", None
    if offset is None or not source.token_lines:
        return source.name, source.line
    token = min(document.covering((offset, offset + 1)).start, len(source.token_lines) - 1)
    return source.name, source.line + source.token_lines[token]


def error_at(document: Document, offset: int | None, cause: str) -> InputError:
    name, line = place(document, offset)
    return InputError(name, cause, line)


def where(document: Document, offset: int | None = None) -> str:
    return ":".join(str(part) for part in place(document, offset) if part)

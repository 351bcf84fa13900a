"""Which words of a document are someone else's."""

import re

from anaphora.core.document import Document, Span
from anaphora.text.words import Words

_MARKED_LINE = re.compile(r"^[ \t]*>.*", re.MULTILINE)
_MARKED_PARAGRAPH = re.compile(r"^[ \t]*>.*(?:\n[ \t]*[^\s#*+-].*)*", re.MULTILINE)
_TAG = re.compile(r"<(/?)(?:blockquote|q)(?=[\s>])", re.IGNORECASE)


def quoted_words(document: Document, words: Words) -> list[bool]:
    """For each word, whether it stands between quotation marks or in a block quotation."""
    is_quoted = words.quotations > 0
    for span in _blocks(document):
        block = document.covering(span)
        is_quoted[block.start : block.stop] = True
    return list(is_quoted.tolist())


def _blocks(document: Document) -> list[Span]:
    """In Markdown, only the first line of a quoted paragraph needs its `>`. In an e-mail, each does."""
    notation = document.prose.notation if document.prose else "plain"
    if notation == "plain":
        return [line.span() for line in _MARKED_LINE.finditer(document.text)]
    blocks = _elements(document.text)
    if notation == "markdown":
        blocks += [paragraph.span() for paragraph in _MARKED_PARAGRAPH.finditer(document.text)]
    return blocks


def _elements(source: str) -> list[Span]:
    """The outermost elements that hold a quotation."""
    elements = []
    opened: list[int] = []
    for tag in _TAG.finditer(source):
        if not tag[1]:
            opened.append(tag.start())
        elif opened:
            start = opened.pop()
            if not opened:
                elements.append((start, tag.start()))
    return elements

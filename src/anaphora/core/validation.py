"""Check that a document is of a size that we take, and that its parts fit together."""

from collections.abc import Sequence
from typing import get_args

from anaphora.core.document import ROOT, Document, Notation
from anaphora.core.errors import AnaphoraError

LONGEST_TEXT = 10_000_000  # characters: three times War and Peace


def check_document(document: Document) -> None:
    text, tokens = document.text, document.tokens
    if len(text) > LONGEST_TEXT:
        raise AnaphoraError(
            f"the text has {len(text):,} characters, and the limit is {LONGEST_TEXT:,}: split it"
        )
    if document.notation not in (None, *get_args(Notation)):
        choices = ", ".join(get_args(Notation))
        raise AnaphoraError(f"there is no notation {document.notation!r}: choose from {choices}")
    for field, value in (("title", document.title), ("author", document.author)):
        if not isinstance(value, str | None):
            raise AnaphoraError(f"a document's {field} is a string or None, not {type(value).__name__}")
    end = 0
    for i, token in enumerate(tokens):
        if not end <= token.start < token.end <= len(text):
            raise AnaphoraError(
                f"token {i} at [{token.start}, {token.end}] is empty, out of order or outside the text"
            )
        end = token.end
    end = 0
    for i, sentence in enumerate(document.sentences):
        if not end == sentence.tokens.start < sentence.tokens.stop <= len(tokens):
            raise AnaphoraError(
                f"sentence {i} must be a run of the {len(tokens)} tokens that starts at {end}"
            )
        end = sentence.tokens.stop
        stray = misattached([tokens[word].head for word in sentence.tokens], sentence.tokens)
        if stray is not None:
            raise AnaphoraError(f"the heads above token {stray} leave its sentence or go round in a cycle")
    if document.sentences and end < len(tokens):
        raise AnaphoraError(f"tokens from {end} on are in no sentence")
    end = 0
    for i, turn in enumerate(document.turns or ()):
        if not end <= turn.start <= turn.end <= len(text):
            raise AnaphoraError(f"turn {i} at [{turn.start}, {turn.end}] is out of order or outside the text")
        end = turn.end
    for mention in document.mentions or ():
        if (
            not 0 <= mention.start <= mention.end <= len(text)
            or not text[mention.start : mention.end].strip()
        ):
            raise AnaphoraError(
                f"the mention at [{mention.start}, {mention.end}] is blank or outside the text"
            )


def misattached(heads: Sequence[int | None], words: range) -> int | None:
    """The first word of a sentence from which the heads lead to no root."""
    rooted: set[int | None] = {ROOT, None}
    for word in words:
        path: set[int | None] = set()
        at: int | None = word
        while at not in rooted:
            if at is None or at in path or at not in words:
                return word
            path.add(at)
            at = heads[at - words.start]
        rooted |= path
    return None

"""What the retrieval frameworks share: rewritten texts, and the way back to the original offsets."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from anaphora.options import configured
from anaphora.resolvers import Resolver
from anaphora.rewriting.edits import Options, applied

OFFSETS = "anaphora_offsets"  # the key in a document's metadata


def check_rewriting(options: Mapping[str, Any]) -> None:
    """A bad option should fail where a pipeline is put together, and not at its first document."""
    configured(Options, "rewrite", options)


def rewritten(
    texts: Iterable[str], resolver: Resolver, rewriting: Mapping[str, Any]
) -> Iterator[tuple[str, str]]:
    """Each text with its pronouns replaced, and its edits' offsets as a string, which any store can hold."""
    for result in resolver.pipe(texts):
        edits = result.edits(**rewriting)
        offsets = " ".join(f"{edit.start},{edit.end},{edit.new_start},{edit.new_end}" for edit in edits)
        yield applied(result.text, edits), offsets


def original_span(metadata: Mapping[str, Any], start: int, end: int) -> tuple[int, int]:
    """Where a span of a rewritten text lies in the original. Part of a name stands for the whole pronoun."""
    first, last = start, end
    for edit in metadata[OFFSETS].split():
        old_start, old_end, new_start, new_end = map(int, edit.split(","))
        if new_start >= end:
            break
        if new_start <= start:
            first = old_start if start < new_end else start - new_end + old_end
        last = old_end + max(0, end - new_end)
    return first, last

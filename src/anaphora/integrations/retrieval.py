"""What the retrieval frameworks share: rewritten texts and chunks, and the way back to the original."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from anaphora.core.entities import Edit
from anaphora.integrations.pieces import spans_of
from anaphora.options import configured
from anaphora.resolvers import Resolver
from anaphora.result import Resolution
from anaphora.rewriting.edits import Options, applied

# The keys in metadata. Each value is a string or a number, which any store can hold.
OFFSETS = "anaphora_offsets"
START = "anaphora_start"
END = "anaphora_end"
ENTITIES = "anaphora_entities"
KNOWN = "anaphora_known"


def check_rewriting(options: Mapping[str, Any]) -> None:
    """A bad option should fail where a pipeline is put together, and not at its first document."""
    configured(Options, "rewrite", options)


def rewritten(
    texts: Iterable[str], resolver: Resolver, rewriting: Mapping[str, Any]
) -> Iterator[tuple[str, str]]:
    """Each text with its pronouns replaced, and its edits' offsets as a string."""
    for result in resolver.pipe(texts):
        edits = result.edits(**rewriting)
        yield applied(result.text, edits), _offsets(edits)


def chunked(
    result: Resolution, pieces: Sequence[str], rewriting: Mapping[str, Any]
) -> Iterator[tuple[str, dict[str, Any]]]:
    """For each piece that a splitter cut from a result's text, a text that stands alone, and its metadata."""
    for chunk in result.chunks(spans=spans_of(pieces, result.text), **rewriting):
        shift = Edit(chunk.start, chunk.start, 0, 0, "", "")  # takes the chunk's offsets to the document's
        metadata = {
            START: chunk.start,
            END: chunk.end,
            ENTITIES: "; ".join(dict.fromkeys(entity.name for entity in chunk.entities)),
            OFFSETS: _offsets([shift, *chunk.edits]),
        }
        if known := [entity.known for entity in chunk.entities if entity.known is not None]:
            metadata[KNOWN] = "; ".join(known)
        yield chunk.text, metadata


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


def _offsets(edits: Iterable[Edit]) -> str:
    return " ".join(f"{edit.start},{edit.end},{edit.new_start},{edit.new_end}" for edit in edits)

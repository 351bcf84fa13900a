"""Cut a text into pieces that stand alone."""

import operator
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from anaphora.core.chunks import Chunk
from anaphora.core.document import Mention, Span
from anaphora.core.entities import Edit, Entity
from anaphora.core.errors import AnaphoraError
from anaphora.core.findings import Findings
from anaphora.grammar.dependencies import Dependencies
from anaphora.rewriting.boundaries import Boundaries
from anaphora.rewriting.clarity import Clarity, names
from anaphora.rewriting.confidence import Confidence
from anaphora.rewriting.edits import Options, edits_of
from anaphora.rewriting.phrasing import can_name
from anaphora.rewriting.trust import Trust

SIZE = 1000  # characters
LIKELY = 0.5  # the confidence that a mention needs for its chunk to list its entity


def chunks_of(
    result: Findings, size: int | None, spans: Iterable[Sequence[int]] | None, options: Options
) -> tuple[Chunk, ...]:
    """The findings must have trees."""
    if spans is not None and size is not None:
        raise AnaphoraError("chunks takes a size or spans, and not both")
    if spans is not None:
        checked = [_checked_span(span, len(result.text)) for span in spans]
        return tuple(map(_Chunker(result, edits_of(result, options, shortens=False)).at, checked))
    size = SIZE if size is None else _checked_size(size)
    edits = [edit for edit in edits_of(result, options, shortens=False) if _room_for(edit) <= size]
    return tuple(_Chunker(result, edits).of_size(size))


class _Chunker:
    def __init__(self, result: Findings, edits: Sequence[Edit]) -> None:
        self._result, self._edits = result, edits
        tree = Dependencies(result.document)
        self._clarity = Clarity(tree, result.entities, edits)
        self._likely = _likely_mentions(tree, result) | self._clarity.replaced.keys()

    def at(self, span: Span) -> Chunk:
        return self._chunk(span, self._clarity.needed_in(span))

    def of_size(self, size: int) -> Iterator[Chunk]:
        """Each starts where the last one ended."""
        length = len(self._result.text)
        boundaries = Boundaries(self._result.document, self._edits, size)
        start = 0
        while start < length:
            farthest = min(length, start + size)
            edits = self._clarity.needed_in((start, farthest))
            limit = min(farthest, _limit(start, edits, size))
            end = length if limit == length else boundaries.best(start, limit)
            yield self._chunk((start, end), [edit for edit in edits if edit.end <= end])
            start = end

    def _chunk(self, span: Span, edits: Sequence[Edit]) -> Chunk:
        source = self._result.text
        pieces: list[str] = []
        moved = []
        done, written = span[0], 0
        for edit in edits:
            pieces += source[done : edit.start], edit.replacement
            new_start = written + edit.start - done
            done, written = edit.end, new_start + len(edit.replacement)
            moved.append(replace(edit, new_start=new_start, new_end=written))
        text = "".join([*pieces, source[done : span[1]]])
        return Chunk(text, *span, self._entities_in(span), tuple(moved))

    def _entities_in(self, span: Span) -> tuple[Entity, ...]:
        found: dict[int, tuple[Entity, list[Mention]]] = {}
        for mention, entity in self._clarity.mentions_in(span):
            if mention.span in self._likely:
                found.setdefault(entity.id, (entity, []))[1].append(mention)
        return tuple(replace(entity, mentions=tuple(mentions)) for entity, mentions in found.values())


def _likely_mentions(tree: Dependencies, result: Findings) -> set[Span]:
    """Those that more likely than not refer to what their entity's name does.

    An entity that is only ever *it* or *someone* has none, since its name tells a reader nothing.
    """
    likely: set[Span] = set()
    sources = [link.anaphor for link in result.links if len(link.antecedents) > 1]
    for entity in result.entities:
        naming = [mention for mention in entity.mentions if names(mention, entity) and tree.words_of(mention)]
        if not entity.aliases:
            sources += [mention for mention in naming[:1] if can_name(tree, mention)]
        elif naming:
            sources += naming
        else:  # a speaker whom the caller named
            likely.update(mention.span for mention in entity.mentions)
    ties = Trust(result.links).ties(sources)
    confidence = Confidence(result.entities, result.links)
    for entity in result.entities:
        for mention in entity.mentions:
            if mention.span in ties and confidence.of(mention, ties[mention.span]) >= LIKELY:
                likely.add(mention.span)
    return likely


def _limit(start: int, edits: Sequence[Edit], size: int) -> int:
    """How far into the source a chunk can reach before its own text is longer than `size`."""
    limit = start + size
    for edit in edits:
        growth = max(0, len(edit.replacement) - len(edit.original))
        if edit.end + growth > limit:
            return min(limit, edit.start)
        limit -= growth
    return limit


def _room_for(edit: Edit) -> int:
    return max(len(edit.original), len(edit.replacement))


def _checked_size(size: int) -> int:
    if isinstance(size, bool) or not hasattr(size, "__index__") or size < 1:
        raise AnaphoraError(f"size cannot be {size!r}: it is a number of characters, 1 or more")
    return operator.index(size)


def _checked_span(span: Sequence[int], length: int) -> Span:
    try:
        start, end = map(operator.index, span)
    except (TypeError, ValueError):
        raise AnaphoraError(f"a span is a pair of offsets, such as (0, 20), and not {span!r:.60}") from None
    if not 0 <= start <= end <= length:
        raise AnaphoraError(f"({start}, {end}) is no span of the text, which has {length:,} characters")
    return start, end

"""Lists of spans that are in order and apart."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence

from anaphora.core.document import Span


def overlaps(spans: Sequence[Span], span: Span) -> bool:
    """Whether a span shares a character with any of the others."""
    following = bisect_left(spans, (span[1],))
    return following > 0 and spans[following - 1][1] > span[0]


def merged(spans: Iterable[Span]) -> tuple[Span, ...]:
    """Any spans in order, with those that overlap made one."""
    apart: list[Span] = []
    for start, end in sorted(spans):
        if apart and start < apart[-1][1]:
            apart[-1] = apart[-1][0], max(end, apart[-1][1])
        else:
            apart.append((start, end))
    return tuple(apart)


def blanked(text: str, spans: Sequence[Span]) -> str:
    """The text with spaces in place of some spans."""
    pieces: list[str] = []
    done = 0
    for start, end in spans:
        pieces += text[done:start], " " * (end - start)
        done = end
    return "".join([*pieces, text[done:]])

"""A text cut where its mentions open and close, and where its blocks end, for the viewer."""

import re
from collections.abc import Iterator, Mapping
from typing import Literal

from msgspec import Struct

from anaphora.core.document import Mention, Span, in_order
from anaphora.core.findings import Findings
from anaphora.core.steps import Step
from anaphora.views.explanations import REASONS, cell

BLOCK = 2000  # characters, after which a block of text ends at the next line or sentence
MOST_REASONS = 2  # given for one link

_BREAK = re.compile(r"(?P<paragraph>(?>\r\n?|\n)[ \t]*[\r\n]\s*)|\n|(?<=[.!?])[ ]")


class Mark(Struct, frozen=True, gc=False):
    """A mention, numbered in the order of the text. `antecedents` are such numbers, with spaces between."""

    number: int
    start: int
    end: int
    entity: int
    colour: int
    antecedents: str | None
    note: str


# Some text, what happens after it, and the mark that opens there
Piece = tuple[str, Literal["open", "close", "break", None], Mark | None]


def pieces_of(result: Findings, colours: Mapping[int, int]) -> Iterator[Piece]:
    cutter = _Cutter(result.text)
    for mark in _marks(result, colours):
        yield from cutter.advance(mark.start)
        yield cutter.open(mark)
    yield from cutter.advance(len(result.text))
    yield cutter.take(len(result.text)), None, None


class _Cutter:
    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0
        self.block_start = 0
        self.inside: list[Mark] = []  # the outermost first

    def take(self, end: int) -> str:
        taken = self.text[self.at : end]
        self.at = end
        return taken

    def open(self, mark: Mark) -> Piece:
        self.inside.append(mark)
        return self.take(mark.start), "open", mark

    def advance(self, to: int) -> Iterator[Piece]:
        """Close the marks and the blocks that end by this offset. No block ends inside a mark."""
        while self.inside:
            ends = [mark.end for mark in self.inside]
            end = min(ends)
            if end > to:
                return
            yield from self._close(ends.index(end), end)
        for gap in _BREAK.finditer(self.text, self.at, to):
            if gap["paragraph"] or gap.end() - self.block_start > BLOCK:
                yield self.take(gap.start()), "break", None
                self.at = self.block_start = gap.end()

    def _close(self, outermost: int, end: int) -> Iterator[Piece]:
        """Where two mentions cross, the later one is closed and opened again."""
        closed = self.inside[outermost:]
        del self.inside[outermost:]
        for _ in closed:
            yield self.take(end), "close", None
        for mark in closed:
            if mark.end > end:
                self.inside.append(mark)
                yield "", "open", mark


def _marks(result: Findings, colours: Mapping[int, int]) -> Iterator[Mark]:
    mentions = [(mention, entity.id) for entity in result.entities for mention in entity.mentions]
    mentions.sort(key=lambda pair: in_order(pair[0]))
    numbers = {mention.span: str(number) for number, (mention, _) in enumerate(mentions)}
    links = {link.anaphor.span: link for link in result.links}
    reasons = _reasons_by_anaphor(result)
    for number, (mention, entity) in enumerate(mentions):
        antecedents, note = None, ""
        link = links.get(mention.span)
        if link:
            antecedents = " ".join([numbers[antecedent.span] for antecedent in link.antecedents])
            note = reasons.get(mention.span, "")
            if link.probability is not None:
                note = f"Probability {link.probability:.2f}. {note}"
        yield Mark(number, mention.start, mention.end, entity, colours[entity], antecedents, note)


def _reasons_by_anaphor(result: Findings) -> dict[Span, str]:
    steps = result.replay() if result.replay else ()
    return {step.mention.span: _reasons(step) for step in steps if step.kind == "anaphor" and step.mention}


def _reasons(step: Step) -> str:
    """The rule that decided, and the first few candidates that lost."""
    reasons = []
    if step.reason and step.reason not in REASONS:
        reasons.append(f"By rule: {step.reason}.")
    chosen = {mention.span for mention in step.antecedents}
    for row in step.rows:
        candidate = row.get("candidate")
        if isinstance(candidate, Mention) and candidate.span not in chosen:
            objection = row.get("against it") or row.get("outcome") or "less likely"
            reasons.append(f"Not “{cell(candidate)}”: {objection}.")
            if len(reasons) == MOST_REASONS:
                break
    return " ".join(reasons)

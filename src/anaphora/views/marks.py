"""The viewer's text as HTML, with an element around each mention and quotation."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape
from typing import NamedTuple

from anaphora.core.document import Mention
from anaphora.core.entities import Quotation
from anaphora.views.passages import Passage


class Mark(NamedTuple):
    """A span of the text, and its tags. `label` is an attribute for only the first of its pieces."""

    start: int
    end: int
    tag: str
    attributes: str
    label: str = ""


def mention_mark(number: int, mention: Mention, entity: int | None, colours: Mapping[int, str]) -> Mark:
    """A pronoun that has no link is in no entity."""
    attributes = 'class="loose"' if entity is None else f'class="{colours[entity]}" data-e="{entity:d}"'
    return Mark(*mention.span, "span", f'{attributes} data-m="{number:d}"')


def quotation_mark(number: int, quotation: Quotation, colours: Mapping[int, str], label: str | None) -> Mark:
    attributes = f'data-q="{number:d}"'
    if quotation.entity is not None and quotation.entity in colours:
        attributes += f' class="{colours[quotation.entity]}"'
    return Mark(*quotation.span, "q", attributes, f' data-by="{escape(label)}"' if label else "")


def marked(text: str, passages: Sequence[Passage], marks: Iterable[Mark]) -> Iterator[str]:
    """Each passage's HTML. A mark that runs on into the next is closed, and opened again there."""
    waiting = deque(sorted(marks, key=lambda mark: (mark.start, -mark.end)))
    inside: list[Mark] = []
    for passage in passages:
        writer = _Writer(text, passage.start, inside)
        while waiting and (waiting[0].start < passage.end or passage is passages[-1]):
            writer.open(waiting.popleft())
        yield writer.finished(passage.end)
        inside = writer.inside


class _Writer:
    def __init__(self, text: str, start: int, continued: Iterable[Mark]) -> None:
        self._text, self._at = text, start
        self._parts: list[str] = []
        self.inside: list[Mark] = []  # the outermost first
        for mark in continued:
            self._enter(mark)

    def open(self, mark: Mark) -> None:
        self._advance(mark.start)
        self._enter(mark, mark.label)

    def finished(self, end: int) -> str:
        self._advance(end)
        return "".join([*self._parts, *(f"</{mark.tag}>" for mark in reversed(self.inside))])

    def _enter(self, mark: Mark, label: str = "") -> None:
        self.inside.append(mark)
        self._parts.append(f"<{mark.tag} {mark.attributes}{label}>")

    def _advance(self, to: int) -> None:
        """Close the marks that end by an offset. Where two cross, the later is closed and opened again."""
        while self.inside:
            ends = [mark.end for mark in self.inside]
            end = min(ends)
            if end > to:
                break
            self._write(end)
            outermost = ends.index(end)
            closed = self.inside[outermost:]
            del self.inside[outermost:]
            self._parts += [f"</{mark.tag}>" for mark in reversed(closed)]
            for mark in closed:
                if mark.end > end:
                    self._enter(mark)
        self._write(to)

    def _write(self, to: int) -> None:
        if to > self._at:
            self._parts.append(escape(self._text[self._at : to], quote=False))
            self._at = to

"""Mentions as labelled brackets on rows, as in CoNLL-2012 and CorefUD."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from anaphora.core.errors import AnaphoraError, InputError
from anaphora.result import Resolution


class Bracket(NamedTuple):
    """Rows `first` to `last`, inclusive. `details` follow the label in the opening bracket."""

    label: str
    first: int
    last: int
    details: str = ""
    line: int = 0


class Brackets:
    """Pairs each closing bracket with the latest open one of its label."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._brackets: list[Bracket] = []
        self._open: defaultdict[str, list[int]] = defaultdict(list)

    def open(self, label: str, row: int, line: int, details: str = "") -> None:
        self._open[label].append(len(self._brackets))
        self._brackets.append(Bracket(label, row, row, details, line))

    def close(self, label: str, row: int, line: int) -> None:
        if not self._open[label]:
            raise InputError(
                self._source, f"the bracket {label}) closes a mention that was never opened", line
            )
        index = self._open[label].pop()
        self._brackets[index] = self._brackets[index]._replace(last=row)

    def finish(self) -> list[Bracket]:
        """All brackets, in the order in which they opened."""
        if unclosed := [index for indices in self._open.values() for index in indices]:
            bracket = self._brackets[min(unclosed)]
            raise InputError(self._source, f"the bracket ({bracket.label} is never closed", bracket.line)
        return self._brackets


def lay_out(brackets: Iterable[Bracket]) -> dict[int, list[str]]:
    """The marks for each row that has any, in an order that reads back the same."""
    opening: defaultdict[int, list[str]] = defaultdict(list)
    closing: defaultdict[int, list[str]] = defaultdict(list)
    alone: defaultdict[int, list[str]] = defaultdict(list)
    around: defaultdict[str, list[int]] = defaultdict(list)  # for each label, where its open brackets end
    outer_first = sorted(brackets, key=lambda bracket: (bracket.first, -bracket.last))
    for label, first, last, details, _ in outer_first:
        ends = around[label]
        while ends and ends[-1] <= first:
            ends.pop()
        if ends and ends[-1] < last:
            raise AnaphoraError(
                f"two mentions of one entity cross at word {first + 1}, which brackets cannot show"
            )
        ends.append(last)
        if first == last:
            alone[first].append(f"({label}{details})")
        else:
            opening[first].append(f"({label}{details}")
            closing[last].insert(0, f"{label})")
    marks = {}
    for row in {*opening, *closing, *alone}:
        if opening[row]:
            marks[row] = closing[row] + opening[row] + alone[row]
        else:
            marks[row] = alone[row] + closing[row]
    return marks


def is_as_read(result: Resolution, format: str) -> bool:
    """Whether a result is still just what its file said, so that the file's own lines say it best."""
    source = result.document.source
    chains = tuple(entity.mentions for entity in result.entities)
    return (
        source is not None
        and source.format == format
        and result.algorithm is None
        and source.chains == chains
    )

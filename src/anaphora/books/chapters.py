"""A book's chapters, or a play's scenes or acts: the series of headings that runs through the text."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from operator import attrgetter
from statistics import median_low

from msgspec import Struct

from anaphora.core.document import Document, Span
from anaphora.text.gutenberg import boilerplate
from anaphora.text.headings import Heading, Kind, find_headings
from anaphora.text.notation import notation_of
from anaphora.text.spans import overlaps

LONGEST_ENTRY = 500  # characters under an entry in a table of contents
SHORTEST_PART = 2000  # characters, for a part that has no chapters to be one itself
LATEST_START = 1 / 3  # of the text, for a series of bare numbers. Later ones count stanzas or clauses.

_BARE: tuple[Kind, ...] = ("roman", "arabic", "spelt")
_SERIES: tuple[Kind, ...] = ("chapter", "scene", "act", "letter", "part", *_BARE)


class Chapter(Struct, frozen=True):
    """It runs from its heading to the next chapter's, and `title` is what that heading says.

    `number` is the book's own, unless that starts again in each part. A prologue has 0.
    """

    number: int
    title: str
    start: int
    end: int

    @property
    def span(self) -> Span:
        return self.start, self.end


def chapters_of(document: Document) -> tuple[Chapter, ...]:
    """None, if the text has no series of headings. What comes before the first is in no chapter."""
    text = document.text
    unread = boilerplate(text)
    end = unread[-1][0] if unread and unread[-1][1] == len(text) else len(text)
    found = find_headings(text, document.notation or notation_of(text, unread))
    headings = [heading for heading in found if not overlaps(unread, (heading.start, heading.end))]
    headings = _without_contents(headings, end)
    series = _series(headings, end)
    if not series:
        return ()
    titled = _with_outer_divisions(series, headings, end)
    ends = [*(heading.start for heading in titled[1:]), end]
    return tuple(
        Chapter(number, heading.text, heading.start, stop)
        for number, heading, stop in zip(_numbers(titled, series[0]), titled, ends, strict=True)
    )


def chapter_at(chapters: Sequence[Chapter], offset: int) -> int | None:
    """The number of the chapter that holds an offset of the text."""
    count = bisect_right(chapters, offset, key=attrgetter("start"))
    return chapters[count - 1].number if count else None


def _lengths(headings: Sequence[Heading], end: int) -> dict[Heading, int]:
    """How much text lies between each heading and the next."""
    stops = [*(heading.start for heading in headings[1:]), end]
    return {heading: stop - heading.end for heading, stop in zip(headings, stops, strict=False)}


def _without_contents(headings: Sequence[Heading], end: int) -> list[Heading]:
    """A table of contents or of errata counts the chapters a second time, with next to no text."""
    listed: set[Heading] = set()
    for kind in _SERIES:
        numbered = [heading for heading in headings if heading.kind == kind and heading.number is not None]
        lengths = _lengths(numbered, end)
        runs = _runs(numbered)
        usual = [median_low(lengths[heading] for heading in run) for run in runs]
        least = min(LONGEST_ENTRY, max(usual, default=0) / 5)
        for run, length in zip(runs, usual, strict=True):
            if length < least:
                listed.update(run)
    return [heading for heading in headings if heading not in listed]


def _runs(headings: Sequence[Heading]) -> list[list[Heading]]:
    runs: list[list[Heading]] = []
    for heading in headings:
        if not runs or (heading.number or 0) <= (runs[-1][-1].number or 0):
            runs.append([])
        runs[-1].append(heading)
    return runs


def _series(headings: Sequence[Heading], end: int) -> list[Heading]:
    """The headings of the first kind that divides the text, or else those of the markup's highest level."""
    of_kind = {kind: [heading for heading in headings if heading.kind == kind] for kind in _SERIES}
    counts = (_counting(of_kind[kind]) for kind in _BARE)
    bare = max((series for series in counts if _divides(series, end)), key=len, default=[])
    for series in (
        of_kind["chapter"],
        of_kind["scene"],
        of_kind["act"],
        bare,
        of_kind["letter"],
        of_kind["part"],
    ):
        if len(series) > 1 or (series and series[0].kind in ("chapter", "act")):
            return series
    levels = Counter(heading.level for heading in headings if heading.level)
    highest = min((level for level, count in levels.items() if count > 1), default=None)
    return [heading for heading in headings if heading.level == highest]


def _counting(headings: Sequence[Heading]) -> list[Heading]:
    """The numbers that count on, though one be missing, and each 1 that starts a count."""
    kept: list[Heading] = []
    for index, heading in enumerate(headings):
        number = heading.number or 0
        following = [later.number for later in headings[index + 1 : index + 2]]
        counts_on = bool(kept) and 0 < number - (kept[-1].number or 0) <= 2
        if counts_on or following == [number + 1]:
            kept.append(heading)
    return kept


def _divides(series: Sequence[Heading], end: int) -> bool:
    """Whether bare numbers head the text's divisions. Page numbers break sentences, and items are short."""
    if len(series) < 2 or series[0].start > max(LATEST_START * end, LONGEST_ENTRY):
        return False
    lengths = _lengths(series, end)
    has_text = median_low(lengths[heading] - len(heading.text) for heading in series) > 0
    is_spread = len(series) == 2 or lengths[series[-1]] < 0.8 * end
    return has_text and is_spread and sum(heading.follows_stop for heading in series) > 0.7 * len(series)


def _with_outer_divisions(series: Sequence[Heading], headings: Sequence[Heading], end: int) -> list[Heading]:
    """Add a prologue, an epilogue and each part without chapters. Where numbers recur, titles name parts."""
    members = set(series)
    first, last = series[0], series[-1]
    outer = [
        heading
        for heading in headings
        if heading.kind != first.kind
        and (
            heading.kind in ("volume", "part", "act")
            or (heading.kind in ("prologue", "letter") and heading < first)
            or (heading.kind == "epilogue" and heading > last)
        )
    ]
    ordered = sorted({*series, *outer})
    lengths = _lengths(ordered, end)
    numbers_recur = len(_runs([heading for heading in series if heading.number is not None])) > 1
    divisions: list[Heading] = []
    part = ""
    for heading in ordered:
        if heading in members:
            title = f"{part}: {heading.text}" if part and numbers_recur else heading.text
            divisions.append(heading._replace(text=title))
            continue
        if heading.kind in ("volume", "part", "act"):
            part = heading.text.rstrip(".:")
        is_long = lengths[heading] >= SHORTEST_PART
        has_text = heading.kind in ("prologue", "epilogue") and lengths[heading] > len(heading.text)
        has_room = not divisions if heading < first else heading > last or numbers_recur
        if has_room and (is_long or has_text):
            divisions.append(heading)
    return divisions


def _numbers(divisions: Sequence[Heading], first: Heading) -> list[int]:
    numbers: list[int] = []
    for heading in divisions:
        if heading.start < first.start:
            numbers.append(0)
        elif heading.kind == first.kind and heading.number is not None:
            numbers.append(heading.number)
        else:
            numbers.append(numbers[-1] + 1 if numbers else 1)
    if all(earlier < later for earlier, later in pairwise(numbers)):
        return numbers
    lowest = min(numbers[0], 1)
    return list(range(lowest, lowest + len(numbers)))

"""A result as a page that needs nothing from outside. It reads without its script, too."""

import ntpath
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from anaphora.books.chapters import chapters_of
from anaphora.core.document import Document
from anaphora.core.entities import Entity
from anaphora.core.findings import Findings
from anaphora.text.spans import merged, overlaps
from anaphora.views.captions import captions_of
from anaphora.views.marks import Mark, marked, mention_mark, quotation_mark
from anaphora.views.passages import passages_of
from anaphora.views.safety import shortened
from anaphora.views.sociogram import sociogram_of
from anaphora.views.templates import rendered

COLOURS = 8
COLOURED = 24  # entities. The less mentioned are grey, or a book would be all colour.
CAST = 100  # entities listed at once. A search finds the others.
BINS = 60  # of a plot
LONGEST_LABEL = 24  # characters of a speaker's name before a quotation

_FULL_PATH = re.compile(r"/|\.\.[/\\]|\\\\|[A-Za-z]:[/\\]")  # a saved result's id, from any system


class Member(NamedTuple):
    """An entity in the cast. `plot` is an SVG path."""

    id: int
    name: str
    details: str
    aliases: str
    colour: str
    plot: str


class HtmlWriter:
    """Turns results into one page, with a section for each. `names` says what to call some files there."""

    def __init__(self, names: Mapping[str, str] | None = None) -> None:
        self._names = names or {}
        self._is_open = False

    def __call__(self, result: Findings) -> str:
        name = _name(result.document, self._names)
        page = section(result, name)
        if not self._is_open:
            page = _head(name or "anaphora") + page
            self._is_open = True
        return page


@lru_cache(maxsize=1)
def _head(title: str) -> str:
    """Its styles and scripts are most of a short text's page."""
    return rendered("viewer.html", title=title)


def in_frame(result: Findings) -> str:
    """For a notebook, whose own styles and scripts must not mix with ours."""
    height = min(640, 260 + max(len(result.text) // 2, 44 * len(result.entities)))
    return rendered("notebook.html", height=height, page=HtmlWriter()(result))


def section(result: Findings, name: str | None = None) -> str:
    text = result.text
    cast = list(_cast(result))
    colours = {member.id: member.colour for member in cast}
    captions = captions_of(result)
    chapters = chapters_of(result.document)
    passages = passages_of(result.document, chapters)
    marks = [
        *_quotation_marks(result, colours, [passage.start for passage in passages]),
        *(mention_mark(number, told.mention, told.entity, colours) for number, told in enumerate(captions)),
    ]
    distinct = dict.fromkeys(sentence for told in captions for sentence in told.sentences)
    sentences = {sentence: number for number, sentence in enumerate(distinct)}  # a book repeats many
    return rendered(
        "result.html",
        name=name,
        passages=zip(passages, marked(text, passages, marks), strict=True),
        chapters=chapters,
        cast=cast,
        listed=CAST,
        bins=BINS,
        colours=colours,
        sociogram=sociogram_of(result),
        facts={  # for the script
            "length": len(text),
            "cast": cast,
            "sentences": list(sentences),
            "mentions": [
                (told.mention.start, told.antecedents, [sentences[sentence] for sentence in told.sentences])
                for told in captions
            ],
            "quotations": [(spoken.speaker, spoken.entity, spoken.addressee) for spoken in result.quotations],
        },
    )


def _name(document: Document, names: Mapping[str, str]) -> str | None:
    """A page is passed on, and should not tell where its author keeps things."""
    if document.id is None:
        return document.title
    id = str(document.id)
    file = document.source.name if document.source else None
    if file is not None and (id == file or id.startswith(f"{file}:")):
        return names.get(file, ntpath.basename(file)) + id.removeprefix(file)
    return (ntpath.basename(id) or id) if _FULL_PATH.match(id) else id


def _cast(result: Findings) -> Iterator[Member]:
    speeches = Counter(quotation.entity for quotation in result.quotations)
    for rank, entity in enumerate(sorted(result.entities, key=lambda entity: -entity.count)):
        details = [entity.type, _counted(entity.count, "mention"), _counted(speeches[entity.id], "quote")]
        yield Member(
            entity.id,
            " ".join(entity.name.split()) or "(no name)",
            " · ".join(filter(None, details)),
            ", ".join(alias for alias in entity.aliases if alias != entity.name),
            f"c{rank % COLOURS}" if rank < COLOURED else "c",
            _plot(entity, len(result.text)),
        )


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count > 1)}" if count else ""


def _plot(entity: Entity, length: int) -> str:
    """A bar for each stretch of the text that mentions an entity."""
    counts = Counter(min(BINS - 1, mention.start * BINS // max(1, length)) for mention in entity.mentions)
    tallest = max(counts.values(), default=1)
    return "".join(f"M{place}.5 10v-{2 + 8 * count // tallest}" for place, count in sorted(counts.items()))


def _quotation_marks(result: Findings, colours: Mapping[int, str], starts: list[int]) -> Iterator[Mark]:
    """The speaker is named once in a paragraph, and not where the text has a label of its own."""
    turns = result.document.turns or ()
    labelled = merged((turn.start, turn.end) for turn in turns if turn.label)
    last: tuple[int, str | None] | None = None
    for number, quotation in enumerate(result.quotations):
        place = bisect_right(starts, quotation.start), quotation.speaker
        is_named = place == last or overlaps(labelled, quotation.span)
        last = place
        label = None if is_named or not quotation.speaker else shortened(quotation.speaker, LONGEST_LABEL)
        yield quotation_mark(number, quotation, colours, label)

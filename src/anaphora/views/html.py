"""A result as a page that needs nothing from outside. It reads without its script, too."""

from collections import Counter

from anaphora.core.entities import Entity
from anaphora.core.findings import Findings
from anaphora.views.marks import pieces_of
from anaphora.views.templates import rendered

COLOURS = 8
CAST = 100  # entities listed; any other can be chosen in the text
BINS = 60  # of a plot


class HtmlWriter:
    """Turns results into one page, with a section for each."""

    def __init__(self) -> None:
        self._is_open = False

    def __call__(self, result: Findings) -> str:
        page = section(result)
        if not self._is_open:
            title = "anaphora" if result.id is None else result.id
            page = rendered("head.html", title=title, assets=["base", "viewer"]) + page
            self._is_open = True
        return page


def in_frame(result: Findings) -> str:
    """For a notebook, whose own styles and scripts must not mix with ours."""
    height = min(640, 220 + max(len(result.text) // 2, 44 * len(result.entities)))
    return rendered("notebook.html", height=height, page=HtmlWriter()(result))


def section(result: Findings) -> str:
    cast = sorted(result.entities, key=lambda entity: -entity.count)
    colours = {entity.id: rank % COLOURS for rank, entity in enumerate(cast)}
    return rendered(
        "result.html",
        id=result.id,
        cast=[(entity, colours[entity.id], _bars(entity, len(result.text))) for entity in cast[:CAST]],
        unlisted=len(cast) - CAST,
        bins=BINS,
        pieces=pieces_of(result, colours),
    )


def _bars(entity: Entity, length: int) -> list[tuple[int, int]]:
    """The place and height of each bar in the plot of where the text mentions an entity."""
    counts = Counter(min(BINS - 1, mention.start * BINS // max(1, length)) for mention in entity.mentions)
    tallest = max(counts.values(), default=1)
    return [(place, 2 + 8 * count // tallest) for place, count in sorted(counts.items())]

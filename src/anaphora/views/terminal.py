"""A result for people to read: the text with its mentions marked, and then its entities."""

from collections import Counter
from collections.abc import Iterator

from rich.style import Style

from anaphora.core.document import Mention, in_order
from anaphora.core.findings import Findings
from anaphora.views.safety import for_terminal, one_line

_COLOURS = [Style.parse(name) for name in ("cyan", "magenta", "green", "yellow", "blue", "red")]
_BOLD, _DIM = Style(bold=True), Style(dim=True)
LISTED = 6  # wordings shown for each entity


def show(result: Findings, *, colour: bool) -> str:
    """Brackets and entity numbers say all that the colours say."""
    return "".join(style.render(text) if colour and style else text for text, style in _pieces(result))


def _pieces(result: Findings) -> Iterator[tuple[str, Style | None]]:
    if result.id is not None:
        yield one_line(str(result.id)), _BOLD
        yield "\n\n", None
    yield from _marked(result)
    yield "\n\n" if result.entities else "\n\nNo entities.\n", None
    for entity in result.entities:
        wordings = Counter(one_line(mention.text) for mention in entity.mentions)
        listed = [f"{text} ×{count}" if count > 1 else text for text, count in wordings.most_common(LISTED)]
        more = f", and {len(wordings) - LISTED} more" if len(wordings) > LISTED else ""
        yield f"{entity.id:>3}  {one_line(entity.name)}", _colour(entity.id)
        yield f" ({entity.type})", _DIM
        yield f": {', '.join(listed)}{more}\n", None
    yield "\n", None


def _marked(result: Findings) -> Iterator[tuple[str, Style | None]]:
    mentions: list[tuple[Mention, int]] = [
        (m, entity.id) for entity in result.entities for m in entity.mentions
    ]
    mentions.sort(key=lambda pair: in_order(pair[0]))
    marks = [(m.start, 1, i, entity) for i, (m, entity) in enumerate(mentions)]
    marks += [(m.end, 0, -i, entity) for i, (m, entity) in enumerate(mentions)]
    inside: list[int] = []
    at = 0
    for offset, opens, _, entity in sorted(marks):
        yield for_terminal(result.text[at:offset]), _colour(inside[-1]) if inside else None
        yield "[" if opens else f"]{entity}", _colour(entity)
        if opens:
            inside.append(entity)
        else:
            inside.remove(entity)
        at = offset
    yield for_terminal(result.text[at:].rstrip()), None


def _colour(entity: int) -> Style:
    return _COLOURS[entity % len(_COLOURS)]

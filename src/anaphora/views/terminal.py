"""A result for people to read: the text with its mentions marked, and then its entities."""

from collections import Counter
from collections.abc import Iterator

from anaphora.core.document import in_order
from anaphora.core.findings import Findings
from anaphora.views.safety import for_terminal, one_line

COLOURS = ("cyan", "magenta", "green", "yellow", "blue", "red")
LISTED = 6  # wordings shown for each entity


def show(result: Findings, *, colour: bool) -> str:
    """Brackets and entity numbers say all that the colours say."""
    from rich.style import Style

    parts = []
    for text, style in _pieces(result):
        parts.append(Style.parse(style).render(text) if colour and style else text)
    return "".join(parts)


def _pieces(result: Findings) -> Iterator[tuple[str, str | None]]:
    if result.id is not None:
        yield one_line(str(result.id)), "bold"
        yield "\n\n", None
    yield from _marked(result)
    yield "\n\n" if result.entities else "\n\nNo entities.\n", None
    for entity in result.entities:
        wordings = Counter(one_line(mention.text) for mention in entity.mentions)
        listed = [f"{text} ×{count}" if count > 1 else text for text, count in wordings.most_common(LISTED)]
        more = f", and {len(wordings) - LISTED} more" if len(wordings) > LISTED else ""
        yield f"{entity.id:>3}  {one_line(entity.name)}", _colour(entity.id)
        yield f" ({entity.type})", "dim"
        yield f": {', '.join(listed)}{more}\n", None
    yield "\n", None


def _marked(result: Findings) -> Iterator[tuple[str, str | None]]:
    mentions = [(mention, entity.id) for entity in result.entities for mention in entity.mentions]
    mentions.sort(key=lambda pair: in_order(pair[0]))
    brackets = []  # at one offset they close before they open, and the innermost closes first
    for number, (mention, entity) in enumerate(mentions):
        brackets.append((mention.start, True, number, entity))
        brackets.append((mention.end, False, -number, entity))
    inside: list[int] = []
    at = 0
    for offset, opens, _, entity in sorted(brackets):
        yield for_terminal(result.text[at:offset]), _colour(inside[-1]) if inside else None
        yield "[" if opens else f"]{entity}", _colour(entity)
        if opens:
            inside.append(entity)
        else:
            inside.remove(entity)
        at = offset
    yield for_terminal(result.text[at:].rstrip()), None


def _colour(entity: int) -> str:
    return COLOURS[entity % len(COLOURS)]

"""A phrase tree as SVG."""

from collections.abc import Mapping, Sequence

from anaphora.core.document import Span, Token
from anaphora.grammar.phrases import Phrase
from anaphora.views.html import text

LETTER, GAP, LEVEL = 7.5, 18, 34  # pixels


def drawn(root: Phrase, tokens: Sequence[Token], spans: Mapping[Phrase, Span]) -> str:
    """A phrase that is a mention carries its span, for marking."""
    phrases = root.breadth_first()
    bottom = max(phrase.depth for phrase in phrases)
    places: dict[Phrase, tuple[float, int]] = {}
    width = 0.0
    for leaf in sorted((own for own in phrases if not own.children), key=lambda own: own.start):
        room = LETTER * max(3, len(tokens[leaf.start].text)) + GAP
        places[leaf], width = (width + room / 2, LEVEL * leaf.depth + 18), width + room
    parts: list[str] = []
    for phrase in reversed(phrases):
        if phrase.children:
            below = [places[child][0] for child in phrase.children]
            places[phrase] = (min(below) + max(below)) / 2, LEVEL * phrase.depth + 18
        x, y = places[phrase]
        parts += (
            f'<line x1="{x}" y1="{y + 5}" x2="{places[own][0]}" y2="{places[own][1] - 14}"/>'
            for own in phrase.children
        )
        label = phrase.label if phrase.children else tokens[phrase.start].text
        half = LETTER * len(label) / 2 + 6
        span = ' data-span="{}-{}"'.format(*spans[phrase]) if phrase in spans else ""
        parts.append(
            f'<g{span}><rect x="{x - half}" y="{y - 15}" width="{2 * half}" height="21" rx="4"/>'
            f'<text x="{x}" y="{y}" class="{"phrase" if phrase.children else "word"}">'
            f"{text(label)}</text></g>"
        )
    size = f'width="{width}" height="{LEVEL * bottom + 34}"'
    return f'<svg class="tree" role="img" aria-label="Phrase tree" {size}>{"".join(parts)}</svg>'

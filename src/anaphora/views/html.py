"""A result as a page that needs nothing from outside. It reads without its script, too."""

import re
from base64 import b64encode
from collections import Counter
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from html import escape
from importlib.resources import files

from anaphora.core.document import Mention, Span, in_order
from anaphora.core.entities import Entity
from anaphora.core.findings import Findings
from anaphora.core.steps import Step
from anaphora.views.explanations import REASONS, cell

COLOURS = 8
CAST = 100  # entities listed; any other can be chosen in the text
BINS = 60  # of a plot
BLOCK = 2000  # characters, after which a block of text ends at the next line or sentence

_BREAK = re.compile(r"(?P<paragraph>(?>\r\n?|\n)[ \t]*[\r\n]\s*)|\n|(?<=[.!?])[ ]")
_CONTROLS = re.compile("[\x00-\x08\x0b\x0e-\x1f\x7f-\x9f\ud800-\udfff]")


@cache
def asset(name: str) -> str:
    return files(__package__).joinpath("pages", name).read_text("utf-8")


def opening(title: str, *names: str) -> str:
    """A page's head. Its policy lets nothing run or load but the assets of these names."""
    style, script = ("".join(asset(f"{name}.{kind}") for name in names) for kind in ("css", "js"))
    digests = (b64encode(sha256(own.encode()).digest()).decode() for own in (style, script))
    policy = "default-src 'none'; connect-src 'self'; style-src 'sha256-{}'; script-src 'sha256-{}'".format(
        *digests
    )
    return (
        '<!doctype html>\n<html lang="en"><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{text(title)}</title><style>{style}</style><script>{script}</script><body>\n"
    )


def text(value: object) -> str:
    return escape(_CONTROLS.sub("\ufffd", str(value)))


class HtmlWriter:
    """Turns results into one page, with a section for each."""

    def __init__(self) -> None:
        self._is_open = False

    def __call__(self, result: Findings) -> str:
        head = "" if self._is_open else opening("anaphora" if result.id is None else str(result.id), "viewer")
        page, self._is_open = head + section(result), True
        return page


def in_frame(result: Findings) -> str:
    """For a notebook, whose own styles and scripts must not mix with ours."""
    height = min(640, 220 + max(len(result.text) // 2, 44 * len(result.entities)))
    return (
        f'<iframe title="Entities" sandbox="allow-scripts" style="width:100%;height:{height}px;border:0"'
        f' srcdoc="{escape(HtmlWriter()(result))}"></iframe>'
    )


def section(result: Findings) -> str:
    cast = sorted(result.entities, key=lambda entity: -entity.count)
    colours = {entity.id: rank % COLOURS for rank, entity in enumerate(cast)}
    listed = "".join(_member(own, colours[own.id], len(result.text)) for own in cast[:CAST])
    more = f"<p>And {len(cast) - CAST:,} more: choose them in the text.</p>" if cast[CAST:] else ""
    title = "" if result.id is None else f"<h2>{text(result.id)}</h2>"
    return (
        f'<section class="result">{title}<nav aria-label="Cast">{listed or "No entities."}{more}</nav>'
        '<div class="text" tabindex="0" role="group"'
        ' aria-label="The text. Left and right go through the mentions, and Enter filters by one.">'
        f"<p>{''.join(_marked(result, colours))}</p></div>"
        '<output aria-live="polite">Point at a mention, or use the arrow keys in the text.</output>'
        "</section>\n"
    )


def _member(entity: Entity, colour: int, length: int) -> str:
    bins = Counter(min(BINS - 1, mention.start * BINS // max(1, length)) for mention in entity.mentions)
    tallest = max(bins.values(), default=1)
    bars = "".join(f"M{x}.5 10v-{2 + 8 * count // tallest}" for x, count in sorted(bins.items()))
    return (
        f'<button class="c{colour}" data-e="{entity.id}" aria-pressed="false"'
        f' title="{text(", ".join(entity.aliases))}">'
        f"<b>{text(entity.name)}</b>"
        f"<small>{entity.id} · {text(entity.type or 'entity')} · ×{entity.count}</small>"
        f'<svg viewBox="0 0 {BINS} 10" preserveAspectRatio="none" aria-hidden="true">'
        f'<path d="{bars}"/></svg></button>'
    )


def _marked(result: Findings, colours: dict[int, int]) -> Iterator[str]:
    """Where two mentions cross, the later one is closed and opened again."""
    mentions = sorted(
        ((own, entity) for entity in result.entities for own in entity.mentions),
        key=lambda pair: in_order(pair[0]),
    )
    notes = _notes(result)
    places = {mention.span: i for i, (mention, _) in enumerate(mentions)}
    links = {
        link.anaphor.span: " ".join(str(places[own.span]) for own in link.antecedents)
        for link in result.links
    }
    inside: list[tuple[int, str]] = []
    at = block = 0

    def advance(to: int) -> Iterator[str]:
        nonlocal at, block
        while inside and (end := min(own for own, _ in inside)) <= to:
            first = next(i for i, (own, _) in enumerate(inside) if own == end)
            yield text(result.text[at:end]) + "</span>" * (len(inside) - first)
            inside[first:] = [pair for pair in inside[first:] if pair[0] != end]
            yield from (tag for _, tag in inside[first:])
            at = end
        for found in () if inside else _BREAK.finditer(result.text, at, to):
            if found["paragraph"] or found.end() - block > BLOCK:
                yield text(result.text[at : found.start()]) + "</p><p>"
                at = block = found.end()
        yield text(result.text[at:to])
        at = to

    for i, (mention, entity) in enumerate(mentions):
        yield from advance(mention.start)
        tag = f'<span class="c{colours[entity.id]}" data-e="{entity.id}" data-m="{i}"'
        if mention.span in links:
            tag += f' data-a="{links[mention.span]}" data-n="{text(notes[mention.span])}"'
        inside.append((mention.end, tag + ">"))
        yield tag + ">"
    yield from advance(len(result.text))


def _notes(result: Findings) -> dict[Span, str]:
    steps = result.replay() if result.replay else ()
    reasons = {step.mention.span: _reasons(step) for step in steps if step.kind == "anaphor" and step.mention}
    notes = {}
    for link in result.links:
        probability = "" if link.probability is None else f"Probability {link.probability:.2f}. "
        notes[link.anaphor.span] = probability + reasons.get(link.anaphor.span, "")
    return notes


def _reasons(step: Step) -> str:
    """The rule that decided, and the first few candidates that lost."""
    said = [f"By rule: {step.reason}."] if step.reason and step.reason not in REASONS else []
    chosen = {mention.span for mention in step.antecedents}
    for row in step.rows:
        if isinstance(own := row.get("candidate"), Mention) and own.span not in chosen and len(said) < 2:
            said.append(f"Not “{cell(own)}”: {row.get('against it') or row.get('outcome') or 'less likely'}.")
    return " ".join(said)

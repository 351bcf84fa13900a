"""What the viewer says of each mention, and of each pronoun that is in no entity."""

from collections.abc import Iterator
from typing import NamedTuple

from anaphora.core.document import Mention, in_order
from anaphora.core.entities import Entity, Link
from anaphora.core.findings import Findings
from anaphora.views.accounts.wording import percent, quoted, series, short
from anaphora.views.explanations import notes_of


class Caption(NamedTuple):
    """`antecedents` are places among the captions. The first of the `sentences` is a title."""

    mention: Mention
    entity: int | None
    antecedents: list[int]
    sentences: list[str]


def captions_of(result: Findings) -> list[Caption]:
    """In the order of the text."""
    notes = notes_of(result)
    links = {link.anaphor.span: link for link in result.links}
    members: list[tuple[Mention, Entity | None]] = [
        (mention, entity) for entity in result.entities for mention in entity.mentions
    ]
    spans = {mention.span for mention, _ in members}
    for span, note in notes.items():
        if span not in spans and note.step.mention and note.step.reason != "out-of-scope":
            members.append((note.step.mention, None))
    members.sort(key=lambda member: in_order(member[0]))
    places = {mention.span: place for place, (mention, _) in enumerate(members)}
    captions = []
    for mention, entity in members:
        link = links.get(mention.span)
        antecedents = [places[antecedent.span] for antecedent in link.antecedents] if link else []
        if entity and mention.span not in notes:
            sentences = list(_without_reasons(mention, entity, link))
        else:
            note = notes[mention.span]
            sentences = [note.title, note.why, note.rewriting]
        captions.append(Caption(mention, entity.id if entity else None, antecedents, sentences))
    return captions


def _without_reasons(mention: Mention, entity: Entity, link: Link | None) -> Iterator[str]:
    """For a name or a description, and for any mention of a result that was read back."""
    words, name = short(mention.text), short(entity.name)
    yield words if name.lower() in words.lower() else f"{words} → {name}"
    if link:
        chance = "" if link.probability is None else f" ({percent(link.probability)})"
        yield f"It is linked to {series([quoted(other.text) for other in link.antecedents])}{chance}."
    elif mention is entity.mentions[0]:
        yield "This is its first mention." if entity.count > 1 else "This is its only mention."

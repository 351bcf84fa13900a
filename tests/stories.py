"""A short book with its result spelt out, so that tests of its tables need no model."""

import re

from anaphora import Document, Entity, Mention, Quotation, Resolution

TEXT = """Chapter 1

Zoë met Tom.

"Where is Ann?" said Zoë.

"-1 is _my_
guess," said Tom.

Chapter 2

"Hello," said Zoë.

Ann saw Tom and a man.
"""


def story(zoe="Zoë", known=None):
    def entity(id, text, name, aliases, known=None):
        mentions = (Mention(*match.span(), text, match.span()) for match in re.finditer(text, TEXT))
        return Entity(id, name, "person", tuple(mentions), aliases, known)

    entities = (
        entity(0, "Zoë", zoe, ("Zoë",), known),
        entity(1, "Tom", "Tom", ("Tom",)),
        entity(2, "Ann", "Ann", ("Ann",)),
        entity(3, "a man", "a man", ()),
    )
    spans = [match.span() for match in re.finditer('"[^"]+"', TEXT)]
    quotations = tuple(
        Quotation(*span, entities[speaker].name, None, speaker, addressee)
        for span, speaker, addressee in zip(spans, (0, 1, 0), (1, 0, 1), strict=True)
    )
    return Resolution(Document(TEXT, "story"), entities, quotations=quotations)

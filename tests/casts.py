"""Results whose mentions and quotations are spelled out, for what shows them."""

import re
from itertools import pairwise

from anaphora import Document, Entity, Link, Mention, Quotation, Resolution


def with_cast(text, cast):
    """`cast` has each person's name, and then the other words that mention them. Each links to the one before.

    A quotation is spoken by the next person mentioned after it, to the one after that.
    """
    entities, links = [], []
    for id, words in enumerate(cast):
        found = re.finditer(rf"\b(?:{'|'.join(words)})\b", text)
        mentions = tuple(Mention(*word.span(), word[0], word.span(), type="person") for word in found)
        aliases = tuple(word for word in words if word[0].isupper())
        entities.append(Entity(id, words[0], "person", mentions, aliases))
        links += [Link(later, (earlier,), 0.9) for earlier, later in pairwise(mentions)]
    named = sorted((mention.start, entity.id) for entity in entities for mention in entity.mentions)
    quotations = []
    for speech in re.finditer("“[^”]*”", text):
        speaker, addressee = [id for start, id in named if start > speech.end()][:2]
        quotations.append(Quotation(*speech.span(), cast[speaker][0], None, speaker, addressee))
    return Resolution(Document(text), tuple(entities), tuple(links), quotations=tuple(quotations))


def book(chapters=12):
    """Ann is in each chapter, Bob and Cy in every other, and Zoë only in the second and the last."""
    parts = []
    for number in range(1, chapters + 1):
        other = "Bob" if number % 2 else "Cy"
        parts += [f"CHAPTER {number}", f"Ann walked on day {number}, and she was glad."]
        parts += [f"Rain fell on day {number}, hour {hour}. " * 9 for hour in range(5)]
        parts.append(f"“Good day {number},” said {other} to Ann.")
        if number in (2, chapters):
            parts.append(f"Then Zoë came to Ann on day {number}.")
    return with_cast("\n\n".join(parts) + "\n", [("Ann", "she"), ("Bob",), ("Cy",), ("Zoë",)])

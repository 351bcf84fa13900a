"""LitBank's coreference: a `.txt` file of tokenised sentences, and an `.ann` file beside it."""

from pathlib import Path

from anaphora.errors import InputError
from anaphora.formats.builder import Builder, group
from anaphora.formats.text import name_of, read_text, split_lines
from anaphora.resolution import Resolution

TYPES = {
    "PER": "person",
    "ORG": "organization",
    "VEH": "object",
    "FAC": "place",
    "GPE": "place",
    "LOC": "place",
}


def read_litbank(annotation: str, path: Path) -> Resolution:
    """Predicates and appositions (`COP`, `APPOS`) stand as singletons, as in LitBank's own CoNLL files."""
    builder, sentences = Builder(), []
    for index, line in enumerate(split_lines(read_text(path.with_suffix(".txt")))):
        for word in line.split():
            builder.add(word, index)
        sentences.append(range(builder.first, len(builder.tokens)))
        builder.end_sentence()
        builder.gap = "\n"
    document = builder.document(path.stem, name_of(path.with_suffix(".txt")), "litbank")

    mentions, entities = {}, {}
    for number, line in enumerate(split_lines(annotation), 1):
        match line.rstrip().split("\t"):
            case ["MENTION", id, *place, text, type, _] if len(place) == 4 and all(map(str.isdecimal, place)):
                try:
                    first, last = (sentences[int(place[i])][int(place[i + 1])] for i in (0, 2))
                    mentions[id] = document.mention(
                        range(first, last + 1), type=TYPES.get(type, type.lower())
                    )
                except (IndexError, ValueError):
                    raise InputError(
                        name_of(path), f"the mention {id} lies outside the text", number
                    ) from None
                if mentions[id].text.split() != text.split() or first > last:
                    cause = f"the mention {id} is {text!r}, but the text there is {mentions[id].text!r}"
                    raise InputError(name_of(path), cause, number)
            case ["COREF", id, entity]:
                entities[id] = entity, number
            case ["COP" | "APPOS", _, _] | [""]:
                pass
            case _:
                raise InputError(
                    name_of(path), "expected a tab-separated MENTION, COREF, COP or APPOS line", number
                )
    for id, (_, number) in entities.items():
        if id not in mentions:
            raise InputError(name_of(path), f"no MENTION line defines {id}", number)
    labelled = ((entities[id][0] if id in entities else (id,), mention) for id, mention in mentions.items())
    return Resolution(document, group(labelled))

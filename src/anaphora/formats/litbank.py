"""LitBank's coreference and quotations: tokenised sentences in a `.txt`, and an `.ann` beside it."""

from pathlib import Path

from msgspec.structs import replace

from anaphora.core.document import Mention
from anaphora.core.entities import Quotation
from anaphora.core.errors import InputError
from anaphora.formats.builder import Builder, group
from anaphora.result import Resolution
from anaphora.text.files import name_of, read_text, split_lines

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

    def mention_at(place: list[str], id: str, text: str, number: int) -> Mention:
        try:
            first_sentence, first_word, last_sentence, last_word = map(int, place)
            first, last = sentences[first_sentence][first_word], sentences[last_sentence][last_word]
            mention = document.mention(range(first, last + 1))
        except (IndexError, ValueError):
            raise InputError(name_of(path), f"the mention {id} lies outside the text", number) from None
        if mention.text.split() != text.split() or first > last:
            cause = f"the mention {id} is {text!r}, but the text there is {mention.text!r}"
            raise InputError(name_of(path), cause, number)
        return mention

    mentions, entities, quotes, speakers = {}, {}, {}, {}
    for number, line in enumerate(split_lines(annotation), 1):
        match line.rstrip().split("\t"):
            case ["MENTION", id, *place, text, type, _] if len(place) == 4 and all(map(str.isdecimal, place)):
                mentions[id] = replace(
                    mention_at(place, id, text, number), type=TYPES.get(type, type.lower())
                )
            case ["QUOTE", id, *place, text] if len(place) == 4 and all(map(str.isdecimal, place)):
                quotes[id] = mention_at(place, id, text, number).span
            case ["ATTRIB", id, entity]:
                speakers[id] = entity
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
    labelled = []
    for id, mention in mentions.items():
        label = ("entity", entities[id][0]) if id in entities else ("singleton", id)
        labelled.append((label, mention))
    chains = group(labelled)
    numbers = {mention.span: chain.id for chain in chains for mention in chain.mentions}
    named = {entity: numbers[mentions[id].span] for id, (entity, _) in entities.items()}
    quotations = tuple(
        Quotation(*span, speakers.get(id), None, named.get(speakers.get(id, "")))
        for id, span in quotes.items()
    )
    return Resolution(document, chains, quotations=quotations)

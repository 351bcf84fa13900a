"""A result as plain data, which is how it is stored."""

from collections.abc import Iterable, Mapping
from typing import Any

import msgspec
from msgspec import Struct

from anaphora.core.document import Document, Form, Mention, Notation, Span
from anaphora.core.entities import Entity, Link, Quotation
from anaphora.core.errors import AnaphoraError
from anaphora.core.findings import Findings

JSON_VERSION = 1


def to_record(findings: Findings) -> dict[str, Any]:
    record = {
        "version": JSON_VERSION,
        "id": findings.id,
        "text": findings.text,
        "entities": [
            {
                "id": entity.id,
                "name": entity.name,
                "type": entity.type,
                "aliases": list(entity.aliases),
                "pronouns": entity.pronouns,
                "count": entity.count,
                "mentions": [_record(mention) for mention in entity.mentions],
                **known_field(entity),
            }
            for entity in findings.entities
        ],
        "links": [
            {
                "anaphor": list(link.anaphor.span),
                "antecedents": [list(mention.span) for mention in link.antecedents],
                "probability": link.probability,
            }
            for link in findings.links
        ],
        "quotations": [_quotation(record) for record in as_lists(findings.quotations)],
    }
    if findings.document.notation:  # rewriting must read the text as resolving did
        record["text_notation"] = findings.document.notation
    return record


def known_field(entity: Entity) -> dict[str, str]:
    """Only an entity that is known has the field."""
    return {} if entity.known is None else {"known": entity.known}


def from_record(data: Mapping[str, Any]) -> Findings:
    """Read back what `to_record` gave, and check its offsets against its text."""
    version = data.get("version", JSON_VERSION) if isinstance(data, Mapping) else JSON_VERSION
    if version != JSON_VERSION:
        raise AnaphoraError(f"the result has version {version!r}, and this release reads {JSON_VERSION}")
    try:
        record = msgspec.convert(data, _Result)
    except msgspec.ValidationError as error:
        raise AnaphoraError(f"not a result: {error}") from None
    entities = tuple(entity.restore(number, record.text) for number, entity in enumerate(record.entities))
    mentions = {mention.span: mention for entity in entities for mention in entity.mentions}
    try:
        links = tuple(
            Link(
                mentions[link.anaphor],
                tuple(mentions[span] for span in link.antecedents),
                link.probability,
            )
            for link in record.links
        )
    except KeyError as error:
        raise AnaphoraError(f"a link ends at {list(error.args[0])}, which is no entity's mention") from None
    document = Document(record.text, record.id, notation=record.text_notation)
    return Findings(document, entities, links, quotations=record.quotations)


def as_lists(structs: Iterable[Struct]) -> Any:
    """Plain data, just as JSON would give it back."""
    return msgspec.json.decode(msgspec.json.encode(list(structs)))


def _quotation(record: dict[str, Any]) -> dict[str, Any]:
    """Only a quotation whose addressee is known has the field."""
    if record["addressee"] is None:
        del record["addressee"]
    return record


def _record(mention: Mention) -> dict[str, Any]:
    head = mention.head and list(mention.head)
    return {
        "start": mention.start,
        "end": mention.end,
        "head": head,
        "text": mention.text,
        "form": mention.form,
    }


class _Mention(Struct):
    start: int
    end: int
    head: Span | None = None
    text: str | None = None
    form: Form | None = None

    def restore(self, text: str, type: str | None) -> Mention:
        start, end = self.start, self.end
        if not 0 <= start <= end <= len(text) or self.text not in (None, text[start:end]):
            raise AnaphoraError(f"the mention {self.text or ''!r} is not at [{start}, {end}] of the text")
        if self.head and not start <= self.head[0] <= self.head[1] <= end:
            raise AnaphoraError(f"the head {list(self.head)} lies outside its mention [{start}, {end}]")
        return Mention(start, end, text[start:end], self.head, self.form, type)


class _Entity(Struct):
    mentions: list[_Mention]
    id: int | None = None
    name: str = ""
    type: str | None = None
    aliases: tuple[str, ...] = ()
    known: str | None = None

    def restore(self, number: int, text: str) -> Entity:
        mentions = tuple(mention.restore(text, self.type) for mention in self.mentions)
        id = number if self.id is None else self.id
        return Entity(id, self.name, self.type, mentions, self.aliases, self.known)


class _Link(Struct):
    anaphor: Span
    antecedents: list[Span]
    probability: float | None = None


class _Result(Struct):
    text: str
    entities: list[_Entity]
    id: str | int | None = None
    links: list[_Link] = []
    quotations: tuple[Quotation, ...] = ()
    text_notation: Notation | None = None

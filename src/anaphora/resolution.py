"""What a resolver returns, and its JSON form."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import Struct

from anaphora.document import Document, Form, Mention, Span
from anaphora.errors import AnaphoraError
from anaphora.explanation import Explanation, Step
from anaphora.options import configured

if TYPE_CHECKING:
    from anaphora.centering.coherence import Coherence

JSON_VERSION = 1


class Entity(Struct, frozen=True):
    """Someone or something, with its mentions in the order of the text."""

    id: int
    name: str
    type: str | None
    mentions: tuple[Mention, ...]


class Link(Struct, frozen=True):
    """An anaphor and what it points to: one mention, or several for a split antecedent."""

    anaphor: Mention
    antecedents: tuple[Mention, ...]
    probability: float | None = None


@dataclass(frozen=True, eq=False)
class Resolution:
    """The entities of a document and the links that made them. `algorithm` is None if read from a file."""

    document: Document = field(repr=False)
    entities: tuple[Entity, ...] = ()
    links: tuple[Link, ...] = ()
    algorithm: str | None = None
    _steps: Callable[[], Iterable[Step]] | None = field(default=None, repr=False)

    @property
    def text(self) -> str:
        return self.document.text

    @property
    def id(self) -> str | int | None:
        return self.document.id

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Resolution) and self.to_dict() == other.to_dict()

    def explain(self) -> Explanation:
        """Why each pronoun got its antecedent, or none. The algorithm runs again, and records its steps."""
        if self._steps is None or self.algorithm is None:
            raise AnaphoraError("a result that was read back holds no reasons: resolve its text again")
        tokens = self.document.tokens
        bounds = (
            (tokens[own.tokens[0]].start, tokens[own.tokens[-1]].end) for own in self.document.sentences
        )
        return Explanation(
            self.algorithm, tuple(self.text[start:end] for start, end in bounds), tuple(self._steps())
        )

    def centering(self, **parameters: Any) -> "Coherence":
        """Cb, Cf and the transition of each utterance, given these entities."""
        from anaphora.centering.coherence import coherence_of
        from anaphora.centering.parameters import Parameters

        return coherence_of(self, configured(Parameters, "centering", parameters))

    def to_dict(self) -> dict[str, Any]:
        """Plain lists, strings and numbers, as `anaphora resolve` writes them."""
        return {
            "version": JSON_VERSION,
            "id": self.id,
            "text": self.text,
            "entities": [
                {"id": e.id, "name": e.name, "type": e.type, "mentions": [_record(m) for m in e.mentions]}
                for e in self.entities
            ],
            "links": [
                {
                    "anaphor": list(link.anaphor.span),
                    "antecedents": [list(mention.span) for mention in link.antecedents],
                    "probability": link.probability,
                }
                for link in self.links
            ],
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Resolution":
        """Read back what `to_dict` gave, and check its offsets against its text."""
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
            raise AnaphoraError(
                f"a link ends at {list(error.args[0])}, which is no entity's mention"
            ) from None
        return cls(Document(record.text, record.id), entities, links)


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

    def restore(self, number: int, text: str) -> Entity:
        mentions = tuple(mention.restore(text, self.type) for mention in self.mentions)
        return Entity(number if self.id is None else self.id, self.name, self.type, mentions)


class _Link(Struct):
    anaphor: Span
    antecedents: list[Span]
    probability: float | None = None


class _Result(Struct):
    text: str
    entities: list[_Entity]
    id: str | int | None = None
    links: list[_Link] = []

"""What a resolver returns, and its JSON form."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import Struct

from anaphora.document import Document, Form, Mention, Span
from anaphora.errors import AnaphoraError
from anaphora.explanation import Explanation, Step
from anaphora.grammar.mentions import pronoun_of
from anaphora.options import configured

if TYPE_CHECKING:
    from anaphora.centering.coherence import Coherence

JSON_VERSION = 1


class Entity(Struct, frozen=True):
    """Someone or something, with its mentions in the order of the text and its names, commonest first."""

    id: int
    name: str
    type: str | None
    mentions: tuple[Mention, ...]
    aliases: tuple[str, ...] = ()

    @property
    def pronouns(self) -> dict[str, int]:
        """How often it is each personal pronoun, by subject form: *his* counts for `he`."""
        found = (pronoun_of(mention) for mention in self.mentions)
        return dict(Counter("I" if own.family == "i" else own.family for own in found if own).most_common())

    @property
    def count(self) -> int:
        return len(self.mentions)


class Link(Struct, frozen=True, gc=False):
    """An anaphor and what it points to: one mention, or several for a split antecedent."""

    anaphor: Mention
    antecedents: tuple[Mention, ...]
    probability: float | None = None


class Quotation(Struct, frozen=True):
    """Quoted speech, marks included. `mention` spans the mention of its `speaker` that tells who that is.

    `entity` is the speaker's id, unless they are mentioned only once and so are left out of the result.
    """

    start: int
    end: int
    speaker: str | None = None
    mention: Span | None = None
    entity: int | None = None

    @property
    def span(self) -> Span:
        return self.start, self.end


class Edit(Struct, frozen=True):
    """A change that rewriting makes, at `start` and `end` in the text and `new_start` and `new_end` after.

    `sources` span the mentions whose words were taken. A verb that changes with its subject has none.
    """

    start: int
    end: int
    new_start: int
    new_end: int
    original: str
    replacement: str
    confidence: float | None = None
    sources: tuple[Span, ...] = ()


@dataclass(frozen=True, eq=False)
class Resolution:
    """The entities of a document and the links that made them. `algorithm` is None if read from a file."""

    document: Document = field(repr=False)
    entities: tuple[Entity, ...] = ()
    links: tuple[Link, ...] = ()
    algorithm: str | None = None
    quotations: tuple[Quotation, ...] = ()
    _steps: Callable[[], Iterable[Step]] | None = field(default=None, repr=False)

    @property
    def text(self) -> str:
        return self.document.text

    @property
    def id(self) -> str | int | None:
        return self.document.id

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Resolution) and self.to_dict() == other.to_dict()

    def rewrite(self, **options: Any) -> str:
        """The text with its third-person pronouns replaced by names. The options are those of `edits`."""
        from anaphora.rewriting import applied

        return applied(self.text, self.edits(**options))

    def edits(self, **options: Any) -> tuple[Edit, ...]:
        """The changes of `rewrite`. Options: `threshold`, `all_persons`, `descriptions`, `unless_named`."""
        from anaphora.rewriting import Options, edits_of

        return edits_of(self, configured(Options, "rewrite", options))

    @property
    def can_explain(self) -> bool:
        """False for a result that was read back from a file."""
        return self._steps is not None

    def to_html(self) -> str:
        """A self-contained page that shows the entities in the text."""
        from anaphora.output.html import HtmlWriter

        return HtmlWriter()(self)

    def _repr_html_(self) -> str:
        from anaphora.output.html import in_frame

        return in_frame(self)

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
                {
                    "id": entity.id,
                    "name": entity.name,
                    "type": entity.type,
                    "aliases": list(entity.aliases),
                    "pronouns": entity.pronouns,
                    "count": entity.count,
                    "mentions": [_record(mention) for mention in entity.mentions],
                }
                for entity in self.entities
            ],
            "links": [
                {
                    "anaphor": list(link.anaphor.span),
                    "antecedents": [list(mention.span) for mention in link.antecedents],
                    "probability": link.probability,
                }
                for link in self.links
            ],
            "quotations": as_lists(self.quotations),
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
        return cls(Document(record.text, record.id), entities, links, quotations=record.quotations)


def as_lists(structs: Iterable[Struct]) -> Any:
    """Plain data, just as JSON would give it back."""
    return msgspec.json.decode(msgspec.json.encode(list(structs)))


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

    def restore(self, number: int, text: str) -> Entity:
        mentions = tuple(mention.restore(text, self.type) for mention in self.mentions)
        return Entity(number if self.id is None else self.id, self.name, self.type, mentions, self.aliases)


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

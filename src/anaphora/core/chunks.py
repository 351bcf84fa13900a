"""A piece of a text that stands alone."""

from typing import Any

from msgspec import Struct

from anaphora.core.document import Span
from anaphora.core.entities import Edit, Entity
from anaphora.core.records import as_lists, known_field


class Chunk(Struct, frozen=True):
    """`text` is the original from `start` to `end`, with the `edits`, whose new offsets count in `text`.

    `entities` are those that it likely mentions, in that order. Each holds only those mentions.
    """

    text: str
    start: int
    end: int
    entities: tuple[Entity, ...] = ()
    edits: tuple[Edit, ...] = ()

    @property
    def span(self) -> Span:
        return self.start, self.end

    def to_dict(self) -> dict[str, Any]:
        """Plain data, as `anaphora rewrite --chunk-size` writes it."""
        return {
            "text": self.text,
            "start": self.start,
            "end": self.end,
            "entities": [
                {"id": entity.id, "name": entity.name, "type": entity.type, **known_field(entity)}
                for entity in self.entities
            ],
            "edits": as_lists(self.edits),
        }

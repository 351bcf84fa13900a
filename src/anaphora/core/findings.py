"""A document together with what was found in it. `Resolution` adds the methods that users call."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from anaphora.core.document import Document
from anaphora.core.entities import Entity, Link, Quotation
from anaphora.core.steps import Step


@dataclass(frozen=True, eq=False)
class Findings:
    """`replay` runs the algorithm again for its steps. It and `algorithm` are None if read from a file.

    `settings` are the algorithm's options, of which an explanation tells.
    """

    document: Document = field(repr=False)
    entities: tuple[Entity, ...] = ()
    links: tuple[Link, ...] = ()
    algorithm: str | None = None
    quotations: tuple[Quotation, ...] = ()
    replay: Callable[[], Iterable[Step]] | None = field(default=None, repr=False)
    settings: Mapping[str, Any] = field(default_factory=dict, repr=False)

    @property
    def text(self) -> str:
        return self.document.text

    @property
    def id(self) -> str | int | None:
        return self.document.id

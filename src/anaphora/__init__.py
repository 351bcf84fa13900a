"""Who and what the pronouns and names in English text refer to.

>>> import anaphora
>>> [entity.name for entity in anaphora.resolve("Sue bought a van. She loves it.").entities]
['Sue', 'a van']
"""

from typing import Any

from anaphora.books.chapters import Chapter
from anaphora.books.known import Knowledge
from anaphora.books.network import CharacterNetwork
from anaphora.core.chunks import Chunk
from anaphora.core.document import ROOT, Document, Mention, Sentence, Token, Turn
from anaphora.core.entities import Edit, Entity, Link, Quotation
from anaphora.core.errors import AnaphoraError, InputError
from anaphora.core.schemes import Scheme
from anaphora.network.download import download
from anaphora.resolvers import Resolver, load
from anaphora.resolvers.base import Device, Model
from anaphora.result import Resolution

__all__ = [
    "ROOT",
    "AnaphoraError",
    "Chapter",
    "CharacterNetwork",
    "Chunk",
    "Document",
    "Edit",
    "Entity",
    "InputError",
    "Link",
    "Mention",
    "Quotation",
    "Resolution",
    "Resolver",
    "Sentence",
    "Token",
    "Turn",
    "download",
    "load",
    "resolve",
]


def resolve(
    text: str | Document,
    algorithm: str = "neural",
    *,
    scheme: Scheme | None = Resolver.scheme,
    singletons: bool = Resolver.singletons,
    model: Model = Resolver.model,
    workers: int | None = Resolver.workers,
    device: Device = Resolver.device,
    known: Knowledge = Resolver.known,
    **options: Any,
) -> Resolution:
    """The entities and links of one text. `load` explains the options, and suits many texts better."""
    options.update(
        scheme=scheme, singletons=singletons, model=model, workers=workers, device=device, known=known
    )
    return load(algorithm, **options)(text)

"""Who and what the pronouns and names in English text refer to.

>>> import anaphora
>>> [entity.name for entity in anaphora.resolve("Sue bought a van. She loves it.").entities]
['Sue', 'a van']
"""

from typing import Any

from anaphora.core.document import ROOT, Document, Mention, Sentence, Token, Turn
from anaphora.core.entities import Edit, Entity, Link, Quotation
from anaphora.core.errors import AnaphoraError, InputError
from anaphora.resolvers import Resolver, load
from anaphora.result import Resolution

__all__ = [
    "ROOT",
    "AnaphoraError",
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
    "load",
    "resolve",
]


def resolve(text: str | Document, algorithm: str = "neural", **options: Any) -> Resolution:
    """The entities and links of one text. The options are those of `load`."""
    return load(algorithm, **options)(text)

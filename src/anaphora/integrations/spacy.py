"""`nlp.add_pipe("anaphora")`. spaCy imports this module for every pipeline, so it loads no model itself."""

from collections.abc import Iterable, Iterator
from itertools import tee
from typing import Any

from anaphora.core.errors import needing
from anaphora.resolvers import Resolver, load
from anaphora.result import Resolution

with needing("spacy"):
    from spacy.language import Language
    from spacy.tokens import Doc, SpanGroup


class Component:
    """Fills `doc.spans["coref_clusters_1"]` onwards. Each group's `attrs` hold its name and type."""

    def __init__(self, resolver: Resolver, prefix: str) -> None:
        self.resolver, self.prefix = resolver, prefix

    def __call__(self, doc: Doc) -> Doc:
        return self._fill(doc, self.resolver(doc.text))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 0) -> Iterator[Doc]:
        own, ahead = tee(docs)
        return map(self._fill, own, self.resolver.pipe(doc.text for doc in ahead))

    def _fill(self, doc: Doc, result: Resolution) -> Doc:
        for key in [key for key in doc.spans if key.startswith(f"{self.prefix}_")]:
            del doc.spans[key]
        for number, entity in enumerate(result.entities, 1):
            spans = (doc.char_span(*mention.span, alignment_mode="expand") for mention in entity.mentions)
            key, attrs = f"{self.prefix}_{number}", {"name": entity.name, "type": entity.type}
            doc.spans[key] = SpanGroup(
                doc, name=key, attrs=attrs, spans=[own for own in spans if own is not None]
            )
        return doc


@Language.factory(
    "anaphora",
    default_config={"algorithm": "neural", "options": {}, "prefix": "coref_clusters"},
    assigns=["doc.spans"],
)
def make_component(
    nlp: Language, name: str, algorithm: str, options: dict[str, Any], prefix: str
) -> Component:
    return Component(load(algorithm, **options), prefix)

"""`nlp.add_pipe("anaphora")`. spaCy imports this module for every pipeline, so it loads no model itself."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from anaphora.core.errors import needing
from anaphora.parallel import ordered_map
from anaphora.resolvers import Resolver, load_with
from anaphora.result import Resolution

with needing("spacy"):
    from spacy.language import Language
    from spacy.tokens import Doc, SpanGroup

ErrorHandler = Callable[[str, Any, list[Doc], Exception], object]


class Component:
    """Fills `doc.spans["coref_clusters_1"]` onwards. Each group's `attrs` hold its name and type."""

    def __init__(self, name: str, resolver: Resolver, prefix: str, error_handler: ErrorHandler) -> None:
        self.name, self.resolver, self.prefix = name, resolver, prefix
        self._error_handler = error_handler

    def __call__(self, doc: Doc) -> Doc:
        return self._fill(doc, self.resolver(doc.text))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 0) -> Iterator[Doc]:
        """A document that fails goes to the error handler. If that returns, the rest go on without it."""
        for doc, outcome in ordered_map(self._attempt, docs, self.resolver.threads):
            if isinstance(outcome, Exception):
                self._error_handler(self.name, self, [doc], outcome)
            else:
                yield self._fill(doc, outcome)

    def get_error_handler(self) -> ErrorHandler:
        return self._error_handler

    def set_error_handler(self, error_handler: ErrorHandler) -> None:
        self._error_handler = error_handler

    def _attempt(self, doc: Doc) -> tuple[Doc, Resolution | Exception]:
        try:
            return doc, self.resolver.among_others(doc.text)
        except Exception as error:
            return doc, error

    def _fill(self, doc: Doc, result: Resolution) -> Doc:
        for key in [key for key in doc.spans if key.startswith(f"{self.prefix}_")]:
            del doc.spans[key]
        for number, entity in enumerate(result.entities, 1):
            spans = (doc.char_span(*mention.span, alignment_mode="expand") for mention in entity.mentions)
            key, attrs = f"{self.prefix}_{number}", {"name": entity.name, "type": entity.type}
            doc.spans[key] = SpanGroup(
                doc, name=key, attrs=attrs, spans=[span for span in spans if span is not None]
            )
        return doc


@Language.factory(
    "anaphora",
    default_config={"algorithm": "neural", "model": None, "options": {}, "prefix": "coref_clusters"},
    assigns=["doc.spans"],
)
def make_component(
    nlp: Language, name: str, algorithm: str, model: str | None, options: dict[str, Any], prefix: str
) -> Component:
    resolver = load_with(algorithm, {"model": model, **options})
    return Component(name, resolver, prefix, nlp.default_error_handler)

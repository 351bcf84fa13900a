"""A LangChain document transformer, to run around a text splitter or before one."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from anaphora.core.errors import AnaphoraError, needing
from anaphora.integrations.retrieval import OFFSETS, check_rewriting, chunked, rewritten
from anaphora.resolvers import load_with
from anaphora.resolvers.base import Model

with needing("langchain"):
    from langchain_core.documents import BaseDocumentTransformer, Document


class PronounRewriter(BaseDocumentTransformer):
    """`algorithm`, `model` and `options` go to `anaphora.load`, and any other keywords to `rewrite`.

    With a `splitter` it gives that splitter's chunks, each made to stand alone. Without, whole documents.
    """

    def __init__(
        self,
        algorithm: str = "neural",
        options: Mapping[str, Any] | None = None,
        *,
        model: Model = None,
        splitter: BaseDocumentTransformer | None = None,
        **rewriting: Any,
    ) -> None:
        check_rewriting(rewriting)
        if splitter is not None and not hasattr(splitter, "transform_documents"):
            raise AnaphoraError(f"splitter cannot be {type(splitter).__name__}: pass a TextSplitter")
        self.splitter, self.rewriting = splitter, rewriting
        self.resolver = load_with(algorithm, {"model": model, **(options or {})})

    def transform_documents(self, documents: Sequence[Document], **kwargs: Any) -> list[Document]:
        if self.splitter is not None:
            return list(self._chunks(documents, self.splitter))
        texts = (document.page_content for document in documents)
        results = rewritten(texts, self.resolver, self.rewriting)
        return [
            _changed(document, text, {OFFSETS: offsets})
            for document, (text, offsets) in zip(documents, results, strict=True)
        ]

    def _chunks(self, documents: Sequence[Document], splitter: BaseDocumentTransformer) -> Iterator[Document]:
        results = self.resolver.pipe(document.page_content for document in documents)
        for document, result in zip(documents, results, strict=True):
            pieces = splitter.transform_documents([document])
            chunks = chunked(result, [piece.page_content for piece in pieces], self.rewriting)
            for piece, (text, metadata) in zip(pieces, chunks, strict=True):
                yield _changed(piece, text, metadata)


def _changed(document: Document, text: str, metadata: Mapping[str, Any]) -> Document:
    return document.model_copy(update={"page_content": text, "metadata": {**document.metadata, **metadata}})

"""A LangChain document transformer, to run before a text splitter."""

from collections.abc import Mapping, Sequence
from typing import Any

from anaphora.core.errors import needing
from anaphora.integrations.retrieval import OFFSETS, rewritten

with needing("langchain"):
    from langchain_core.documents import BaseDocumentTransformer, Document


class PronounRewriter(BaseDocumentTransformer):
    """`options` go to `anaphora.load`, and any other keywords to `rewrite`."""

    def __init__(
        self, algorithm: str = "neural", options: Mapping[str, Any] | None = None, **rewriting: Any
    ) -> None:
        self.algorithm, self.options, self.rewriting = algorithm, options or {}, rewriting

    def transform_documents(self, documents: Sequence[Document], **kwargs: Any) -> list[Document]:
        results = rewritten(
            (own.page_content for own in documents), self.algorithm, self.options, self.rewriting
        )
        return [
            own.model_copy(update={"page_content": text, "metadata": {**own.metadata, OFFSETS: offsets}})
            for own, (text, offsets) in zip(documents, results, strict=True)
        ]

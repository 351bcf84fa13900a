"""A LangChain document transformer, to run before a text splitter."""

from collections.abc import Mapping, Sequence
from typing import Any

from anaphora.core.errors import needing
from anaphora.integrations.retrieval import OFFSETS, check_rewriting, rewritten
from anaphora.resolvers import load_with
from anaphora.resolvers.base import Model

with needing("langchain"):
    from langchain_core.documents import BaseDocumentTransformer, Document


class PronounRewriter(BaseDocumentTransformer):
    """`algorithm`, `model` and `options` go to `anaphora.load`, and any other keywords to `rewrite`."""

    def __init__(
        self,
        algorithm: str = "neural",
        options: Mapping[str, Any] | None = None,
        *,
        model: Model = None,
        **rewriting: Any,
    ) -> None:
        check_rewriting(rewriting)
        self.rewriting = rewriting
        self.resolver = load_with(algorithm, {"model": model, **(options or {})})

    def transform_documents(self, documents: Sequence[Document], **kwargs: Any) -> list[Document]:
        texts = (document.page_content for document in documents)
        results = rewritten(texts, self.resolver, self.rewriting)
        copies = []
        for document, (text, offsets) in zip(documents, results, strict=True):
            metadata = {**document.metadata, OFFSETS: offsets}
            copies.append(document.model_copy(update={"page_content": text, "metadata": metadata}))
        return copies

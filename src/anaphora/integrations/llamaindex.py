"""A LlamaIndex transformation, to run before a node parser."""

import asyncio
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from anaphora.core.errors import needing
from anaphora.integrations.retrieval import OFFSETS, check_rewriting, rewritten
from anaphora.resolvers import load_with

with needing("llamaindex"):
    from llama_index.core.schema import BaseNode, MetadataMode, TransformComponent
    from pydantic import Field


class PronounRewriter(TransformComponent):
    """`algorithm`, `model` and `options` go to `anaphora.load`, and any other keywords to `rewrite`.

    Those are kept in `rewriting`, so that every setting enters the key of a pipeline's cache.
    """

    algorithm: str = "neural"
    model: str | Path | None = None
    options: dict[str, Any] = Field(default_factory=dict)
    rewriting: dict[str, Any] = Field(default_factory=dict)

    def __init__(self, **keywords: Any) -> None:
        keywords.pop("class_name", None)  # `to_dict` adds it
        fields = {name: keywords.pop(name) for name in type(self).model_fields if name in keywords}
        super().__init__(**fields)
        self.rewriting = self.rewriting | keywords
        check_rewriting(self.rewriting)

    @classmethod
    def class_name(cls) -> str:
        return "AnaphoraPronounRewriter"

    def __call__(self, nodes: Sequence[BaseNode], **kwargs: Any) -> list[BaseNode]:
        copies = [node.model_copy(deep=True) for node in nodes]
        texts = (node.get_content(MetadataMode.NONE) for node in nodes)
        resolver = load_with(self.algorithm, {"model": self.model, **self.options})
        for node, (text, offsets) in zip(copies, rewritten(texts, resolver, self.rewriting), strict=True):
            if offsets:
                node.set_content(text)
            node.metadata[OFFSETS] = offsets
            node.excluded_embed_metadata_keys.append(OFFSETS)
            node.excluded_llm_metadata_keys.append(OFFSETS)
        return copies

    async def acall(self, nodes: Sequence[BaseNode], **kwargs: Any) -> list[BaseNode]:
        return await asyncio.to_thread(self, nodes)

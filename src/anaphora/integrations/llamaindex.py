"""A LlamaIndex transformation, to run before a node parser."""

import asyncio
from collections.abc import Sequence
from typing import Any

from anaphora.core.errors import needing
from anaphora.integrations.retrieval import OFFSETS, rewritten

with needing("llamaindex"):
    from llama_index.core.schema import BaseNode, MetadataMode, TransformComponent
    from pydantic import Field


class PronounRewriter(TransformComponent):
    """`options` go to `anaphora.load`, and `rewriting` to `rewrite`. Both enter the cache's key."""

    algorithm: str = "neural"
    options: dict[str, Any] = Field(default_factory=dict)
    rewriting: dict[str, Any] = Field(default_factory=dict)

    @classmethod
    def class_name(cls) -> str:
        return "AnaphoraPronounRewriter"

    def __call__(self, nodes: Sequence[BaseNode], **kwargs: Any) -> list[BaseNode]:
        copies = [node.model_copy(deep=True) for node in nodes]
        texts = (node.get_content(MetadataMode.NONE) for node in nodes)
        for node, (text, offsets) in zip(
            copies, rewritten(texts, self.algorithm, self.options, self.rewriting), strict=True
        ):
            if offsets:
                node.set_content(text)
            node.metadata[OFFSETS] = offsets
            node.excluded_embed_metadata_keys.append(OFFSETS)
            node.excluded_llm_metadata_keys.append(OFFSETS)
        return copies

    async def acall(self, nodes: Sequence[BaseNode], **kwargs: Any) -> list[BaseNode]:
        return await asyncio.to_thread(self, nodes)

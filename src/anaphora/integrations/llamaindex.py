"""A LlamaIndex transformation, to run around a node parser or before one."""

import asyncio
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from anaphora.core.errors import needing
from anaphora.integrations.retrieval import END, KNOWN, OFFSETS, START, check_rewriting, chunked, rewritten
from anaphora.resolvers import Resolver, load_with

with needing("llamaindex"):
    from llama_index.core.node_parser import NodeParser
    from llama_index.core.schema import BaseNode, MetadataMode, RelatedNodeInfo, TextNode, TransformComponent
    from pydantic import Field, SerializeAsAny


class PronounRewriter(TransformComponent):
    """`algorithm`, `model` and `options` go to `anaphora.load`, and any other keywords to `rewrite`.

    Those are kept in `rewriting`, so that every setting enters the key of a pipeline's cache.
    With a `splitter` it gives that splitter's nodes, each made to stand alone. Without, whole documents.
    """

    algorithm: str = "neural"
    model: str | Path | None = None
    splitter: SerializeAsAny[NodeParser] | None = None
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
        resolver = load_with(self.algorithm, {"model": self.model, **self.options})
        if self.splitter is not None:
            return list(self._chunks(nodes, self.splitter, resolver))
        copies = [node.model_copy(deep=True) for node in nodes]
        results = rewritten(map(_text_of, nodes), resolver, self.rewriting)
        for node, (text, offsets) in zip(copies, results, strict=True):
            _change(node, text, {OFFSETS: offsets})
        return copies

    async def acall(self, nodes: Sequence[BaseNode], **kwargs: Any) -> list[BaseNode]:
        return await asyncio.to_thread(self, nodes)

    def _chunks(
        self, nodes: Sequence[BaseNode], splitter: NodeParser, resolver: Resolver
    ) -> Iterator[BaseNode]:
        for node, result in zip(nodes, resolver.pipe(map(_text_of, nodes)), strict=True):
            pieces = splitter([node])
            chunks = chunked(result, [_text_of(piece) for piece in pieces], self.rewriting)
            for piece, (text, metadata) in zip(pieces, chunks, strict=True):
                _change(piece, text, metadata)
                if isinstance(piece, TextNode):
                    piece.start_char_idx, piece.end_char_idx = metadata[START], metadata[END]
            _renew_hashes(pieces)
            yield from pieces


def _text_of(node: BaseNode) -> str:
    return node.get_content(MetadataMode.NONE)


def _change(node: BaseNode, text: str, metadata: Mapping[str, Any]) -> None:
    """Offsets and ids are kept from the embedding and the language model. Entities' names are for both."""
    if text != _text_of(node):
        node.set_content(text)
    node.metadata = {**node.metadata, **metadata}
    hidden = [key for key in (OFFSETS, START, END, KNOWN) if key in metadata]
    node.excluded_embed_metadata_keys = [*node.excluded_embed_metadata_keys, *hidden]
    node.excluded_llm_metadata_keys = [*node.excluded_llm_metadata_keys, *hidden]


def _renew_hashes(nodes: Sequence[BaseNode]) -> None:
    """A node holds the hashes of its neighbours, whose texts have changed."""
    hashes = {node.node_id: node.hash for node in nodes}
    for node in nodes:
        for related in node.relationships.values():
            for info in [related] if isinstance(related, RelatedNodeInfo) else related:
                info.hash = hashes.get(info.node_id, info.hash)

"""The components around a user's own splitter."""

import json
import pickle
import random

import pytest
from langchain_core.documents import Document
from langchain_text_splitters import CharacterTextSplitter, RecursiveCharacterTextSplitter
from llama_index.core import Document as LlamaDocument
from llama_index.core.ingestion import IngestionPipeline
from llama_index.core.node_parser import MarkdownNodeParser, TokenTextSplitter

from anaphora import AnaphoraError
from anaphora.integrations import langchain, llamaindex
from anaphora.integrations.pieces import spans_of
from anaphora.integrations.retrieval import original_span

VAN = "Susanna bought a van.\n\nShe loves it."


def test_langchain():
    splitter = RecursiveCharacterTextSplitter(chunk_size=25, chunk_overlap=0)
    given = [Document(VAN, metadata={"source": "b"}), Document("")]
    first, second = langchain.PronounRewriter(splitter=splitter).transform_documents(given)
    assert (first.page_content, second.page_content) == ("Susanna bought a van.", "Susanna loves the van.")
    assert second.metadata == {
        "source": "b",
        "anaphora_start": 23,
        "anaphora_end": 36,
        "anaphora_entities": "Susanna; a van",
        "anaphora_offsets": "23,23,0,0 23,26,0,7 33,35,14,21",
    }
    assert VAN[slice(*original_span(second.metadata, 8, 21))] == "loves it"
    assert given[0].metadata == {"source": "b"}


def test_known_ids_reach_the_metadata_and_not_the_embedding():
    options = {"known": [{"id": "Q7", "name": "Susanna"}]}
    splitter = RecursiveCharacterTextSplitter(chunk_size=25, chunk_overlap=0)
    pieces = langchain.PronounRewriter(options=options, splitter=splitter).transform_documents(
        [Document(VAN)]
    )
    assert [piece.metadata["anaphora_known"] for piece in pieces] == ["Q7", "Q7"]
    [node] = llamaindex.PronounRewriter(options=options, splitter=MarkdownNodeParser())(
        [LlamaDocument(text=VAN)]
    )
    assert node.metadata["anaphora_known"] == "Q7"
    assert "Q7" not in node.get_content("embed")


def test_llamaindex():
    given = LlamaDocument(text=VAN, id_="van")
    splitter = TokenTextSplitter(chunk_size=6, chunk_overlap=0, separator="\n\n", tokenizer=str.split)
    pipeline = IngestionPipeline(transformations=[llamaindex.PronounRewriter(splitter=splitter)])
    first, second = pipeline.run(documents=[given])
    assert second.get_content("embed") == "anaphora_entities: Susanna; a van\n\nSusanna loves the van."
    assert (second.ref_doc_id, second.start_char_idx, second.end_char_idx) == ("van", 23, 36)
    assert first.next_node.hash == second.hash
    assert (given.text, given.metadata, given.excluded_embed_metadata_keys) == (VAN, {}, [])


def test_llamaindex_keeps_its_splitter_and_has_it_in_the_key_of_the_cache():
    rewriter = llamaindex.PronounRewriter(splitter=MarkdownNodeParser(header_path_separator=">"))
    text = "# Van\n\nSusanna bought a van.\n\n# Later\n\nShe left."
    copy = pickle.loads(pickle.dumps(rewriter))
    assert copy.to_dict()["splitter"]["header_path_separator"] == ">"
    assert copy([LlamaDocument(text=text)])[1].text == "# Later\n\nSusanna left."


def test_metadata_does_not_grow_with_the_document():
    def largest(copies):
        text = f"{VAN}\n\n" * copies
        splitter = RecursiveCharacterTextSplitter(chunk_size=25, chunk_overlap=0)
        chunks = langchain.PronounRewriter(splitter=splitter).transform_documents([Document(text)])
        parser = TokenTextSplitter(chunk_size=8, chunk_overlap=0, tokenizer=str.split)
        nodes = llamaindex.PronounRewriter(splitter=parser)([LlamaDocument(text=text)])
        return max(len(json.dumps(chunk.metadata)) for chunk in chunks), max(len(n.to_json()) for n in nodes)

    for short, long in zip(largest(4), largest(40), strict=True):
        assert long < 1.2 * short


@pytest.mark.parametrize("overlap", [0, 20, 45])
def test_pieces_are_found_where_they_were_cut(overlap):
    words = random.Random(overlap).choices(["She", "ran.", "He", "sat.", "Then", "it", "rained.\n"], k=400)
    for text in (" ".join(words), "She ran far. " * 100):
        pieces = [text[start : start + 65] for start in range(0, len(text) - overlap, 65 - overlap)]
        starts = [start for start, _ in spans_of(pieces, text)]
        assert starts == list(range(0, len(text) - overlap, 65 - overlap))


def test_a_piece_is_not_looked_for_within_the_one_before():
    text = "Sue left. She ran. Ann left. She ran."
    assert spans_of([text[:28], "She ran."], text) == [(0, 28), (29, 37)]


def test_a_splitter_may_change_white_space_and_nothing_else():
    text = "Sue left.\n\n\n\nShe ran."
    pieces = CharacterTextSplitter().split_text(text)
    assert pieces != [text] and spans_of(pieces, text) == [(0, len(text))]
    assert spans_of(["Sue\ufffd", "", "\ufffd ran."], "Sue😀 ran.") == [(0, 3), (3, 3), (5, 9)]
    with pytest.raises(AnaphoraError, match="piece 2 is not in its document"):
        spans_of(["Sue left.", "SHE RAN."], text)

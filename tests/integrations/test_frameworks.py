import asyncio
import pickle
import subprocess
import sys

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from langchain_core.documents import Document
from langchain_text_splitters import CharacterTextSplitter
from llama_index.core import Document as LlamaDocument
from llama_index.core.ingestion import IngestionPipeline
from llama_index.core.node_parser import TokenTextSplitter
from spacy.tokens import DocBin

import anaphora
from anaphora import AnaphoraError
from anaphora.core.errors import needing
from anaphora.integrations import langchain, llamaindex
from anaphora.integrations.retrieval import OFFSETS, original_span, rewritten

VAN = "Susanna bought a van. She loves it."
CLUSTERS = {"coref_clusters_1": ["Susanna", "She"], "coref_clusters_2": ["a van", "it"]}


def clusters(doc):
    return {key: [span.text for span in group] for key, group in doc.spans.items()}


def test_spacy(tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    nlp.add_pipe("anaphora")
    doc = nlp(VAN)
    assert clusters(doc) == CLUSTERS and doc.spans["coref_clusters_1"].attrs == {
        "name": "Susanna",
        "type": "person",
    }
    assert [clusters(piped) for piped in nlp.pipe([VAN, ""] * 3, n_process=2, batch_size=2)] == [
        CLUSTERS,
        {},
    ] * 3
    assert clusters(next(DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(nlp.vocab))) == CLUSTERS
    nlp.to_disk(tmp_path)
    script = f"import spacy, sys; spacy.blank('en'); print('onnxruntime' in sys.modules, len(spacy.load(sys.argv[1])({VAN!r}).spans))"
    assert subprocess.check_output([sys.executable, "-c", script, tmp_path], text=True) == "False 2\n"


def test_spacy_takes_options():
    nlp = spacy.blank("en")
    nlp.add_pipe("anaphora", config={"algorithm": "hobbs", "options": {"window": 0}})
    assert clusters(nlp(VAN)) == {}


def test_langchain():
    given = Document(VAN, id="a", metadata={"source": "b"})
    [document] = asyncio.run(langchain.PronounRewriter().atransform_documents([given]))
    assert (document.id, document.metadata["source"], given.page_content, given.metadata) == (
        "a",
        "b",
        VAN,
        {"source": "b"},
    )
    chunk = CharacterTextSplitter(". ", chunk_size=25, chunk_overlap=0, add_start_index=True).split_documents(
        [document]
    )[1]
    start = chunk.metadata["start_index"]
    assert chunk.page_content == "Susanna loves the van."
    assert (
        VAN[slice(*original_span(chunk.metadata, start, start + len(chunk.page_content)))] == "She loves it."
    )


def test_llamaindex():
    given = LlamaDocument(text=VAN, metadata={"source": "b"})
    rewriter = pickle.loads(pickle.dumps(llamaindex.PronounRewriter(rewriting={"threshold": 0.5})))
    splitter = TokenTextSplitter(chunk_size=200, chunk_overlap=0, tokenizer=str.split)
    [node] = IngestionPipeline(transformations=[rewriter, splitter]).run(documents=[given])
    assert (
        node.get_content("embed")
        == node.get_content("llm")
        == "source: b\n\nSusanna bought a van. Susanna loves the van."
    )
    assert original_span(node.metadata, node.start_char_idx, node.end_char_idx) == (0, len(VAN))
    assert (given.text, node.ref_doc_id, rewriter.to_dict()["rewriting"]) == (
        VAN,
        given.id_,
        {"threshold": 0.5},
    )
    assert asyncio.run(rewriter.acall([given]))[0].text == node.text


@given(st.integers(0, 43), st.integers(1, 44))
def test_a_span_leads_back_to_the_original(start, length):
    [(text, offsets)] = rewritten([VAN], anaphora.load(), {})
    end = min(start + length, len(text))
    origins = (
        [(i, i + 1) for i in range(22)]
        + [(22, 25)] * 7
        + [(i, i + 1) for i in range(25, 32)]
        + [(32, 34)] * 7
        + [(34, 35)]
    )
    assert original_span({OFFSETS: offsets}, start, end) == (origins[start][0], origins[end - 1][1])


@pytest.mark.parametrize("handler_first", [False, True])
def test_spacy_hands_a_failing_document_to_the_error_handler(handler_first, monkeypatch):
    monkeypatch.setattr("anaphora.core.validation.LONGEST_TEXT", len(VAN))
    failures = []

    def handler(name, component, docs, error):
        failures.append((name, [doc.text for doc in docs], type(error)))

    nlp = spacy.blank("en")
    if handler_first:
        nlp.set_error_handler(handler)
    nlp.add_pipe("anaphora", name="coref", config={"options": {"workers": 2}})
    if not handler_first:
        with pytest.raises(AnaphoraError, match="the limit is"):
            list(nlp.pipe([VAN * 2]))
        nlp.set_error_handler(handler)
    assert [clusters(doc) for doc in nlp.pipe([VAN, VAN * 2, VAN])] == [CLUSTERS, CLUSTERS]
    assert nlp(VAN * 2).text == VAN * 2
    assert failures == [("coref", [VAN * 2], AnaphoraError)] * 2


def test_llamaindex_takes_the_keywords_of_rewrite_and_keeps_them():
    rewriter = llamaindex.PronounRewriter(all_persons=False, unless_named=True)
    text = "Susanna said that she ran."
    assert llamaindex.PronounRewriter(threshold=0)([LlamaDocument(text=text)])[0].text != text
    for copy in (pickle.loads(pickle.dumps(rewriter)), type(rewriter).from_dict(rewriter.to_dict())):
        assert copy.to_dict()["rewriting"] == {"all_persons": False, "unless_named": True}
        assert copy([LlamaDocument(text=text)])[0].text == text


@pytest.mark.parametrize("framework", [langchain, llamaindex])
def test_a_misspelt_keyword_is_refused_at_once(framework):
    with pytest.raises(AnaphoraError, match="no option 'treshold': choose from threshold"):
        framework.PronounRewriter(treshold=0.5)


@pytest.mark.parametrize("settings", [{"model": "accurate"}, {"options": {"model": "accurate"}}])
def test_each_framework_takes_a_model_by_name(settings, monkeypatch):
    opened, shipped = [], anaphora.load().network

    def open_network(model, device):
        opened.append(model)
        return shipped

    monkeypatch.setattr("anaphora.resolvers.base.open_network", open_network)
    spacy.blank("en").add_pipe("anaphora", config=settings)(spacy.blank("en")(VAN))
    langchain.PronounRewriter(**settings).transform_documents([Document(VAN)])
    llamaindex.PronounRewriter(**settings)([LlamaDocument(text=VAN)])
    assert opened == ["accurate"] * 3


def test_a_missing_extra_names_its_install_command():
    with (
        pytest.raises(AnaphoraError, match=r"needs no_such_module: run pip install '\.\[serve\]'"),
        needing("serve"),
    ):
        import no_such_module  # noqa: F401

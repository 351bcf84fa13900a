import asyncio
import json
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

from anaphora import AnaphoraError
from anaphora.core.errors import needing
from anaphora.integrations import langchain, llamaindex
from anaphora.integrations.ray import Resolve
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
    assert [clusters(own) for own in nlp.pipe([VAN, ""] * 3, n_process=2, batch_size=2)] == [CLUSTERS, {}] * 3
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
    [own] = asyncio.run(langchain.PronounRewriter().atransform_documents([given]))
    assert (own.id, own.metadata["source"], given.page_content, given.metadata) == (
        "a",
        "b",
        VAN,
        {"source": "b"},
    )
    chunk = CharacterTextSplitter(". ", chunk_size=25, chunk_overlap=0, add_start_index=True).split_documents(
        [own]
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
    [(text, offsets)] = rewritten([VAN], "neural", {}, {})
    end = min(start + length, len(text))
    origins = (
        [(i, i + 1) for i in range(22)]
        + [(22, 25)] * 7
        + [(i, i + 1) for i in range(25, 32)]
        + [(32, 34)] * 7
        + [(34, 35)]
    )
    assert original_span({OFFSETS: offsets}, start, end) == (origins[start][0], origins[end - 1][1])


RAY = """
import json, sys
import pyarrow, pyarrow.parquet, ray
from anaphora.integrations.ray import Resolve

pyarrow.parquet.write_table(pyarrow.table({"n": [0, 1], "text": [sys.argv[1], None]}), "in.parquet")
ray.init(address="local", num_cpus=2, include_dashboard=False, _node_ip_address="127.0.0.1", object_store_memory=10**8)
texts = ray.data.read_parquet("in.parquet")
texts.map_batches(Resolve, compute=ray.data.ActorPoolStrategy(size=1), batch_size=8, num_cpus=1).write_parquet("out")
json.dump(pyarrow.parquet.read_table("out").sort_by("n").to_pylist(), open("rows.json", "w"))
"""


def test_ray(tmp_path, monkeypatch):
    monkeypatch.setenv("RAY_USAGE_STATS_ENABLED", "0")
    monkeypatch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")  # keeps every address on loopback
    # Even with usage reporting off, Ray reports that it is off, and without this file it asks which cloud it is on.
    monkeypatch.setenv("RAY_USAGE_STATS_REPORT_URL", "")
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "ray_bootstrap_config.yaml").write_text("{}")
    subprocess.run([sys.executable, "-c", RAY, VAN], cwd=tmp_path, check=True, timeout=600)
    good, bad = json.loads((tmp_path / "rows.json").read_text())
    assert good["rewritten"] == "Susanna bought a van. Susanna loves the van."
    assert json.loads(good["anaphora"])["entities"][0]["name"] == "Susanna"
    assert (good["anaphora_error"], bad["anaphora_error"]) == ("", "the text is NoneType, not a string")


def test_the_ray_stage_overwrites_no_column():
    with pytest.raises(AnaphoraError, match="'rewritten' would be overwritten"):
        Resolve()({"text": [VAN], "rewritten": ["mine"]})


def test_a_missing_extra_names_its_install_command():
    with (
        pytest.raises(AnaphoraError, match=r"needs no_such_module: run pip install '\.\[serve\]'"),
        needing("serve"),
    ):
        import no_such_module  # noqa: F401

"""The GPU's float graph, run on the CPU."""

import threading

import numpy as np
import pytest
from samples import chains

import anaphora
from anaphora import AnaphoraError, Document
from anaphora.network import graphs, sessions
from anaphora.network.gpu import BatchedTagger
from anaphora.text.words import Words, split_words

TEXTS = [
    "Sue bought a van. She loves it.",
    "The keeper fed the seals at noon, and they followed him along the pool until he had gone.",
    "Mr. Okoro wrote to his sister. " * 30,
]


@pytest.fixture(scope="module")
def tagger():
    return BatchedTagger(sessions.SHIPPED / "tagger.onnx", graphs.CPU)


def window(text):
    words = Words.of(Document(text, tokens=split_words(text)))
    return sessions.open_network().vocabulary.pieces(words).window(range(len(words)))


@pytest.mark.parametrize("text", TEXTS)
def test_the_float_graph_agrees_with_the_int8_one(tagger, text):
    (floats, tags, *_), (int8, int8_tags, *_) = (
        tagger(*window(text)),
        sessions.open_network().tagger(*window(text)),
    )
    cosines = (floats * int8).sum(1) / np.linalg.norm(floats, axis=1) / np.linalg.norm(int8, axis=1)
    assert 0.98 < cosines.mean() < 1
    assert tags.tolist() == int8_tags.tolist()


def test_padding_and_batch_mates_change_nothing(tagger):
    random = np.random.default_rng(0)
    windows = [random.normal(0, 0.3, (1, length, 384)).astype(np.float32) for length in (3, 40, 17)]
    for alone, together in zip(windows, tagger.encode(windows), strict=True):
        np.testing.assert_allclose(together, tagger.encode([alone])[0], atol=1e-3)


@pytest.mark.parametrize("fails", [False, True])
def test_waiting_threads_share_a_batch_and_its_fate(tagger, monkeypatch, fails):
    sizes, answers, encode = [], {}, tagger.encode

    def counted(windows):
        sizes.append(len(windows))
        if fails:
            raise MemoryError
        return encode(windows)

    def ask(text):
        try:
            answers[text] = len(tagger(*window(text))[0])
        except MemoryError:
            answers[text] = None

    monkeypatch.setattr(tagger, "encode", counted)
    threads = [threading.Thread(target=ask, args=[text]) for text in TEXTS]
    with tagger._busy:
        for thread in threads:
            thread.start()
        while len(tagger._waiting) < len(TEXTS):
            threads[0].join(0.01)
    for thread in threads:
        thread.join()
    assert sizes == [3]
    assert answers == {text: None if fails else len(split_words(text)) for text in TEXTS}


def test_a_resolver_on_the_float_graph_finds_the_same_entities(monkeypatch):
    monkeypatch.setattr(sessions, "CUDA", graphs.CPU)
    resolver = anaphora.load(device="cuda", model=sessions.SHIPPED)
    assert isinstance(resolver.network.tagger, BatchedTagger)
    assert list(map(chains, resolver.pipe(TEXTS[:2]))) == [
        chains(anaphora.resolve(text)) for text in TEXTS[:2]
    ]


def test_a_gpu_that_is_not_there_is_an_error(monkeypatch):
    monkeypatch.setattr(sessions, "providers", lambda: [graphs.CPU])
    with pytest.raises(AnaphoraError, match="onnxruntime-gpu"):
        anaphora.load("hobbs", device="cuda")
    with pytest.raises(AnaphoraError, match="choose from cpu, cuda"):
        anaphora.load(device="gpu")


@pytest.mark.filterwarnings("ignore:Specified provider")
def test_falling_back_to_the_cpu_is_an_error():
    with pytest.raises(AnaphoraError, match="CUDA did not start"):
        BatchedTagger(sessions.SHIPPED / "tagger.onnx", "CANNExecutionProvider")

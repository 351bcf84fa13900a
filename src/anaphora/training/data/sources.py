"""The annotated corpora as examples. Each teaches only what it marks."""

from collections.abc import Iterable
from itertools import chain, islice
from pathlib import Path

from anaphora.core.document import Document
from anaphora.core.errors import AnaphoraError
from anaphora.core.schemes import Scheme
from anaphora.formats.corpora.contrack import contrack
from anaphora.formats.corpora.craft import craft
from anaphora.formats.corpora.docred import docred
from anaphora.formats.corpora.ewt import ewt
from anaphora.formats.corpora.gap import gap, gap_file
from anaphora.formats.corpora.gum import gum, ontogum
from anaphora.formats.corpora.litbank import litbank
from anaphora.formats.corpora.splits import Split
from anaphora.formats.corpora.tne import tne
from anaphora.formats.corpora.winobias import winobias
from anaphora.formats.corpora.winogrande import winogrande
from anaphora.formats.inputs import read
from anaphora.network.sessions import open_network
from anaphora.parallel import ordered_map, worker_count
from anaphora.result import Resolution
from anaphora.training.data.examples import Example, Marks, annotated, asked

OPENING = 12_000  # characters of a paper, after which it is cut at the next line
MOST_DOCUMENTS = 300  # of a corpus that marks little
DEV_WORDS = 20_000  # of each corpus, for the score that training reports
WITH_DEV_SPLITS = ("gum", "litbank", "gap", "everyday", "documents", "winogrande")


def training_examples(corpora: Path, passages: Path, names: Iterable[str]) -> dict[str, list[Example]]:
    """The train split of each corpus. `passages` holds the project's `everyday` and `documents`."""
    return {name: _read(name, "train", corpora, passages) for name in names}


def dev_examples(corpora: Path, passages: Path, names: Iterable[str]) -> dict[str, list[Example]]:
    """For each corpus with a dev split, a sample that is spread over its documents."""
    sample = {}
    for name in names:
        if name in WITH_DEV_SPLITS:
            examples = _read(name, "dev", corpora, passages)
            words = sum(len(example.words) for example in examples)
            sample[name] = examples[:: max(1, round(words / DEV_WORDS))]
    return sample


def _read(name: str, split: Split, corpora: Path, passages: Path) -> list[Example]:
    network = open_network()
    match name:
        case "gum":
            keys = gum(corpora / "gum", split)
            both_schemes = zip(keys, ontogum(corpora / "gum", keys), strict=True)
            return [
                annotated(key.document, {"gum": key, "ontonotes": onto}, network)
                for key, onto in both_schemes
            ]
        case "litbank":
            return _examples(litbank(corpora / "litbank", split), "everything", "litbank")
        case "gap":
            return [
                asked(question, network) for question in gap(gap_file(corpora / "gap-coreference", split))
            ]
        case "everyday" | "documents":
            return _examples(read(passages / name / split), "chains")
        case "winogrande":
            return _examples(winogrande(corpora / "winogrande", split), "some")
        case "ewt":
            return [annotated(key.document, {}, network) for key in ewt(corpora / "UD_English-EWT", split)]
        case "winobias":
            return _examples(chain(*winobias(corpora / "corefBias", "dev").values()), "chains")
        case "craft":
            return _examples(map(_opening, craft(corpora / "CRAFT", split)), "some")
        case "tne":
            return _examples(tne(corpora / "TNE" / "data" / "dev-v1.1.jsonl.gz"), "some")
        case "docred":
            return _examples(
                islice(docred(corpora / "Re-DocRED" / "data" / "dev_revised.json"), MOST_DOCUMENTS), "some"
            )
        case "contrack":
            return _examples(islice(contrack(corpora / "contrack"), MOST_DOCUMENTS), "some")
    raise AnaphoraError(f"unknown corpus {name!r}")


def _examples(keys: Iterable[Resolution], marks: Marks, scheme: Scheme = "gum") -> list[Example]:
    def example(key: Resolution) -> Example:
        return annotated(key.document, {scheme: key}, open_network(), marks)

    return list(ordered_map(example, keys, worker_count(None)))


def _opening(key: Resolution) -> Resolution:
    """The start of a long text, where no antecedent has been cut off. Later mentions then hold no words."""
    text = key.text[:OPENING] + key.text[OPENING:].partition("\n")[0]
    return Resolution(Document(text), key.entities)

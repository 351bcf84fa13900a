"""The annotated corpora as examples. Each teaches only what it marks."""

from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from anaphora.core.document import Document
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

OPENING = 4000  # characters of a paper, after which it is cut at the next line
MOST_DOCUMENTS = 200  # of a corpus that marks little
DEV_WORDS = 3000  # of each corpus, for the score that training reports

Corpora = dict[str, list[Example]]


def training_examples(corpora: Path, passages: Path) -> Corpora:
    """The train split of each corpus. `passages` holds the project's own `everyday` and `documents`."""
    sets = winobias(corpora / "corefBias", "dev").values()
    return _with_dev_splits(corpora, passages, "train") | {
        "ewt": [annotated(key.document, {}) for key in ewt(corpora / "UD_English-EWT", "train")],
        "winobias": _examples((key for keys in sets for key in keys), "chains"),
        "craft": _examples(map(_opening, craft(corpora / "CRAFT", "train")), "some"),
        "tne": _examples(tne(corpora / "TNE" / "data" / "dev-v1.1.jsonl.gz"), "some"),
        "docred": _examples(
            islice(docred(corpora / "Re-DocRED" / "data" / "dev_revised.json"), MOST_DOCUMENTS), "some"
        ),
        "contrack": _examples(islice(contrack(corpora / "contrack"), MOST_DOCUMENTS), "some"),
    }


def dev_examples(corpora: Path, passages: Path) -> Corpora:
    """A sample of each dev split, spread over its documents."""
    sample = {}
    for name, examples in _with_dev_splits(corpora, passages, "dev").items():
        words = sum(len(example.words) for example in examples)
        sample[name] = examples[:: max(1, round(words / DEV_WORDS))]
    return sample


def _with_dev_splits(corpora: Path, passages: Path, split: Split) -> Corpora:
    keys = gum(corpora / "gum", split)
    both_schemes = zip(keys, ontogum(corpora / "gum", keys), strict=True)
    questions = gap(gap_file(corpora / "gap-coreference", split))
    return {
        "gum": [annotated(key.document, {"gum": key, "ontonotes": onto}) for key, onto in both_schemes],
        "litbank": _examples(litbank(corpora / "litbank", split), "everything", "litbank"),
        "gap": [asked(question, open_network()) for question in questions],
        "everyday": _examples(read(passages / "everyday" / split), "chains"),
        "documents": _examples(read(passages / "documents" / split), "chains"),
        "winogrande": _examples(winogrande(corpora / "winogrande", split), "some"),
    }


def _examples(keys: Iterable[Resolution], marks: Marks, scheme: Scheme = "gum") -> list[Example]:
    parser = open_network()

    def example(key: Resolution) -> Example:
        return annotated(key.document, {scheme: key}, marks, parser)

    return list(ordered_map(example, keys, worker_count(None)))


def _opening(key: Resolution) -> Resolution:
    """The start of a long text, where no antecedent has been cut off. Later mentions then hold no words."""
    text = key.text[:OPENING] + key.text[OPENING:].partition("\n")[0]
    return Resolution(Document(text), key.entities)

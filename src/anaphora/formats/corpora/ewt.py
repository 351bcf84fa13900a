"""The English Web Treebank: UD trees, and no entities."""

from pathlib import Path

from anaphora.formats.corpora.splits import Split
from anaphora.formats.inputs import read
from anaphora.result import Resolution


def ewt(folder: Path, split: Split) -> list[Resolution]:
    return list(read(folder / f"en_ewt-ud-{split}.conllu"))

"""The annotated documents that a user names for training."""

from pathlib import Path

from anaphora.formats.corpora.gum import gum, is_gum
from anaphora.formats.corpora.litbank import is_litbank, litbank
from anaphora.formats.inputs import read
from anaphora.result import Resolution


def training_keys(corpus: Path) -> list[Resolution]:
    """The train split of a clone of GUM or LitBank, or else every document of a file or folder."""
    if is_gum(corpus):
        return gum(corpus, "train")
    return litbank(corpus, "train") if is_litbank(corpus) else list(read(corpus))

"""GUM, and OntoGUM within it."""

import re
from pathlib import Path

from anaphora.core.errors import InputError
from anaphora.formats.alignment import transfer
from anaphora.formats.corpora.splits import Split
from anaphora.formats.inputs import read
from anaphora.result import Resolution
from anaphora.text.files import name_of, read_text

# GUM's other genres are licensed for non-commercial use only, so nothing may be trained on them.
COMMERCIAL_GENRES = {
    *("academic", "bio", "conversation", "court", "interview"),
    *("news", "speech", "textbook", "vlog", "voyage"),
}


def gum_names(folder: Path, split: Split) -> list[str]:
    section = re.search(rf"^## {split}\s*$([^#]*)", read_text(folder / "splits.md"), re.MULTILINE)
    if not section:
        raise InputError(name_of(folder / "splits.md"), f"has no heading '## {split}'")
    genres = {name: name.split("_")[1] for name in re.findall(r"GUM_\w+", section[1])}
    if split == "train":
        return [name for name, genre in genres.items() if genre in COMMERCIAL_GENRES]
    return [name for name, genre in genres.items() if genre != "reddit"]  # its text is not distributed


def gum(folder: Path, split: Split) -> list[Resolution]:
    return [key for name in gum_names(folder, split) for key in read(folder / "dep" / f"{name}.conllu")]


def ontogum(folder: Path, keys: list[Resolution]) -> list[Resolution]:
    """GUM's documents, sentences and trees, with the entities of the OntoNotes scheme."""
    loose = folder / "coref" / "ontogum" / "conll"
    return [transfer(entities, key.document) for key in keys for entities in read(loose / f"{key.id}.conll")]


def is_gum(folder: Path) -> bool:
    return (folder / "splits.md").is_file()

"""The public corpora, each in a folder laid out like its own repository."""

import re
from pathlib import Path
from typing import Literal

from anaphora.document import Document
from anaphora.errors import InputError
from anaphora.evaluation.alignment import transfer
from anaphora.formats.builder import strictly
from anaphora.formats.gap import Question, read_gap
from anaphora.formats.inputs import read
from anaphora.formats.litbank import read_litbank
from anaphora.formats.text import name_of, read_text
from anaphora.resolution import Resolution

Split = Literal["train", "dev", "test"]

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


def litbank(folder: Path, split: Split) -> list[Resolution]:
    """Fold 0 of Bamman et al. (2020), whose repository `lrec2020-coref` lies beside LitBank's."""
    fold = folder.absolute().parent / "lrec2020-coref" / "data" / "litbank_tenfold_splits" / "0"
    names = read_text(fold / f"{split}.ids").split()
    keys = []
    for name in names:
        entities, quotations = (
            (folder / part / "tsv" / name).with_suffix(".ann") for part in ("coref", "quotations")
        )
        lines = read_text(entities).rstrip() + "\n" + (read_text(quotations) if quotations.is_file() else "")
        keys.append(read_litbank(lines, entities))
    return keys


def training_keys(corpus: Path) -> list[Resolution]:
    """The train split of a clone of GUM or LitBank, or else every document of a file or folder."""
    if is_gum(corpus):
        return gum(corpus, "train")
    return litbank(corpus, "train") if is_litbank(corpus) else list(read(corpus))


def is_gum(folder: Path) -> bool:
    return (folder / "splits.md").is_file()


def is_litbank(folder: Path) -> bool:
    return (folder / "coref" / "tsv").is_dir()


def gap_file(folder: Path, split: Split) -> Path:
    """GAP has no train split, so we train on its development set and tune on its validation set."""
    return folder / f"gap-{ {'train': 'development', 'dev': 'validation', 'test': 'test'}[split] }.tsv"


def gap(file: Path) -> list[Question]:
    return list(strictly(read_gap(read_text(file), name_of(file))))


def ewt(folder: Path, split: Split) -> list[Resolution]:
    return list(read(folder / f"en_ewt-ud-{split}.conllu"))


def winobias(folder: Path, split: Split) -> dict[str, list[Resolution]]:
    """The four sets by name, such as `pro type 1`. WinoBias has only dev and test."""
    data = folder / "WinoBias" / "wino" / "data"
    return {
        f"{side} type {type}": list(read(data / f"{side}_stereotyped_type{type}.txt.{split}"))
        for type in (1, 2)
        for side in ("pro", "anti")
    }


def genre_of(document: Document) -> str | None:
    """From GUM's comment, or an id in the style of GUM or OntoNotes (`GUM_news_iodine`, `nw/wsj/...`)."""
    for line in document.source.lines[:40] if document.source else ():
        if line.startswith("# meta::genre"):
            return line.partition("=")[2].strip()
    named = re.match(r"(?:GUM|GENTLE)_([a-z]+)_|(bc|bn|mz|nw|pt|tc|wb)/", str(document.id))
    return (named[1] or named[2]) if named else None

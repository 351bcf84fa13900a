"""LitBank: samples of fiction, with their entities and quotations."""

from pathlib import Path

from anaphora.formats.corpora.splits import Split
from anaphora.formats.litbank import read_litbank
from anaphora.result import Resolution
from anaphora.text.files import read_text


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


def is_litbank(folder: Path) -> bool:
    return (folder / "coref" / "tsv").is_dir()

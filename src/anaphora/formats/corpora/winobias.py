"""WinoBias: sentences about two occupations, once with each gender."""

from pathlib import Path

from anaphora.formats.corpora.splits import Split
from anaphora.formats.inputs import read
from anaphora.result import Resolution


def winobias(folder: Path, split: Split) -> dict[str, list[Resolution]]:
    """The four sets by name, such as `pro type 1`. WinoBias has only dev and test."""
    data = folder / "WinoBias" / "wino" / "data"
    return {
        f"{side} type {type}": list(read(data / f"{side}_stereotyped_type{type}.txt.{split}"))
        for type in (1, 2)
        for side in ("pro", "anti")
    }

"""GAP: pronouns from Wikipedia, each with two names to choose from."""

from pathlib import Path

from anaphora.formats.builder import strictly
from anaphora.formats.corpora.splits import Split
from anaphora.formats.gap import Question, read_gap
from anaphora.text.files import name_of, read_text


def gap_file(folder: Path, split: Split) -> Path:
    """GAP has no train split, so we train on its development set and tune on its validation set."""
    names = {"train": "development", "dev": "validation", "test": "test"}
    return folder / f"gap-{names[split]}.tsv"


def gap(file: Path) -> list[Question]:
    return list(strictly(read_gap(read_text(file), name_of(file))))

"""Make the table of first names: `python -m anaphora.training.names CORPORA`."""

import sys
import tarfile
from collections import Counter, defaultdict
from pathlib import Path

from anaphora.grammar.tables import packed_table

LEAST_BEARERS = 150
CLEAR_MAJORITY = 0.93


def name_table(archive: Path) -> bytes:
    """Three lines, for masculine, feminine and either, from the US Social Security counts."""
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    with tarfile.open(archive) as years:
        for member in years:
            file = years.extractfile(member) if Path(member.name).name.startswith("yob") else None
            if file is None:
                continue
            for line in file.read().decode().split():
                name, sex, count = line.split(",")
                counts[name][sex.lower()] += int(count)
    names: dict[str, list[str]] = {"m": [], "f": [], "e": []}
    for name, bearers in sorted(counts.items()):
        if bearers.total() >= LEAST_BEARERS:
            [(commonest, majority)] = bearers.most_common(1)
            is_clear = majority >= CLEAR_MAJORITY * bearers.total()
            names[commonest if is_clear else "e"].append(name)
    return packed_table(names)


if __name__ == "__main__":
    table = name_table(Path(sys.argv[1], "ssa-baby-names", "raw-data.tar.xz"))
    (Path(__file__).parents[1] / "grammar" / "first-names.txt.gz").write_bytes(table)

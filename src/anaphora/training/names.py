"""Make the table of first names: `python -m anaphora.training.names CORPORA`."""

import gzip
import sys
import tarfile
from collections import Counter, defaultdict
from pathlib import Path

LEAST_BEARERS = 150
CLEAR_MAJORITY = 0.93


def name_table(archive: Path) -> bytes:
    """Three lines, for masculine, feminine and either, from the US Social Security counts."""
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    with tarfile.open(archive) as years:
        for member in years:
            if Path(member.name).name.startswith("yob") and (year := years.extractfile(member)):
                for name, sex, count in (line.split(",") for line in year.read().decode().split()):
                    counts[name][sex.lower()] += int(count)
    lines = {code: [code] for code in "mfe"}
    for name, bearers in sorted(counts.items()):
        if bearers.total() >= LEAST_BEARERS:
            [(commonest, majority)] = bearers.most_common(1)
            lines[commonest if majority >= CLEAR_MAJORITY * bearers.total() else "e"].append(name)
    return gzip.compress("".join(" ".join(line) + "\n" for line in lines.values()).encode(), mtime=0)


if __name__ == "__main__":
    table = name_table(Path(sys.argv[1], "ssa-baby-names", "raw-data.tar.xz"))
    (Path(__file__).parents[1] / "grammar" / "first-names.txt.gz").write_bytes(table)

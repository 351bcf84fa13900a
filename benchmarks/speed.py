"""Time anaphora beside F-coref in one run, on Linux. docs/performance.md has the set-up."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import chain
from pathlib import Path

from anaphora.formats import read
from anaphora.views.tables import Table, as_markdown

WORKER = Path(__file__).with_name("worker.py")


def work(python, system, task, file, model=None):
    """What the worker measured, and how long its whole process took."""
    began = time.perf_counter()
    line = [python, WORKER, system, task, file, *([model] if model else [])]
    done = subprocess.run(line, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{system} failed:\n{done.stderr}")
    return json.loads(done.stdout.splitlines()[-1]), time.perf_counter() - began


def measure(python, system, file, words, model):
    (warm, memory), whole = work(python, system, "bulk", file, model)
    return {
        "Words a second, model loaded": words / warm,
        "Words a second, whole process": words / whole,
        "Peak memory, MB": memory,
        "Cold start to first result, ms": 1000 * work(python, system, "cold", file, model)[1],
        "Two-sentence call, warm, ms": 1000 * work(python, system, "short", file, model)[0],
    }


def figure(value):
    return f"{value:,.1f}" if value < 100 else f"{value:,.0f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", nargs="+", help="files or folders of documents")
    parser.add_argument("--fcoref", required=True, help="the Python of an environment with fastcoref")
    parser.add_argument("--words", type=int, default=200_000, help="take documents until they hold this many")
    parser.add_argument("--model", help="accurate, or a folder, in place of the default")
    parser.add_argument("--rounds", type=int, default=3, help="the systems take turns; medians are reported")
    arguments = parser.parse_args()

    texts, words = [], 0
    for document in chain.from_iterable(map(read, arguments.texts)):
        if words < arguments.words:
            texts.append(document.text)
            words += len(document.text.split())
    pythons = {"anaphora": sys.executable, "fcoref": arguments.fcoref}
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "texts.json")
        file.write_text(json.dumps(texts))
        work(arguments.fcoref, "fcoref", "build", file)
        rounds = [
            [measure(python, name, file, words, arguments.model) for name, python in pythons.items()]
            for _ in range(arguments.rounds)
        ]

    rows = [["", "anaphora", "F-coref (untrained)", "Times better"]]
    for name in rounds[0][0]:
        ours, theirs = (statistics.median(run[name] for run in runs) for runs in zip(*rounds, strict=True))
        better = ours / theirs if name.startswith("Words") else theirs / ours
        rows.append([name, figure(ours), figure(theirs), f"{better:.1f}"])
    processor = next(line for line in Path("/proc/cpuinfo").read_text().splitlines() if "model name" in line)
    cores = len(os.sched_getaffinity(0))
    print(
        as_markdown(
            [
                Table(rows),
                f"{len(texts)} documents, {words:,} words. {processor.partition(': ')[2]}, {cores} cores.",
            ]
        )
    )


if __name__ == "__main__":
    main()

"""Where one worker's time goes, and how the command scales: `limits.py NOVEL`. It needs the `cuda` extra."""

import json
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import anaphora
from anaphora.network.folders import SHIPPED
from anaphora.network.gpu import split_tagger
from anaphora.network.graphs import Graph
from anaphora.views.tables import Table, as_markdown

WORDS, ARTICLE = 20_000, 200


def shares(text):
    """Each window also goes through the transformer layers alone, whose time is kept apart."""
    resolver, spent, run = anaphora.load(workers=1), Counter(), Graph.__call__
    resolver("Sue bought a van. She loves it.")
    embeddings, layers, _ = (
        Graph(part.SerializeToString()) for part in split_tagger(SHIPPED / "tagger.onnx")
    )

    def timed(name, graph, *inputs):
        began = time.process_time()
        outputs = run(graph, *inputs)
        spent[name] += time.process_time() - began
        return outputs

    def watched(graph, *inputs):
        if graph is resolver.network.tagger:
            timed("layers", layers, *timed("embeddings", embeddings, *inputs[:2]))
        return timed("runtime", graph, *inputs)

    Graph.__call__ = watched
    began = time.process_time()
    resolver(text)
    whole = time.process_time() - began - spent["layers"] - spent["embeddings"]
    Graph.__call__ = run
    encoder = spent["layers"] + spent["embeddings"]
    return Table(
        [
            ["One worker", "Words a second", "Share of the time"],
            ["Everything", f"{WORDS / whole:,.0f}", "100%"],
            ["The bare encoder", f"{WORDS / encoder:,.0f}", f"{encoder / whole:.0%}"],
            ["The heads", "", f"{(spent['runtime'] - encoder) / whole:.0%}"],
            ["Outside ONNX Runtime", "", f"{1 - spent['runtime'] / whole:.0%}"],
        ]
    )


def kilobytes(process):
    """The memory of a process and its workers, with the pages that they share counted once."""
    try:
        share = re.search(r"Pss: +(\d+)", Path(f"/proc/{process}/smaps_rollup").read_text())
        workers = Path(f"/proc/{process}/task/{process}/children").read_text().split()
    except OSError:  # it has just ended
        return 0
    return (int(share[1]) if share else 0) + sum(map(kilobytes, workers))


def scaling(words, folder):
    rows = [[f"Documents of {ARTICLE} words", "Seconds", "Peak memory, MB"]]
    for count in (len(words) // ARTICLE // 10, len(words) // ARTICLE // 10 * 10):
        texts = (" ".join(words[i * ARTICLE : (i + 1) * ARTICLE]) for i in range(count))
        file = folder / f"{count}.jsonl"
        file.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
        began = time.perf_counter()
        line, peak = [sys.executable, "-m", "anaphora", "resolve", file], 0
        with subprocess.Popen(line, stdout=subprocess.DEVNULL) as command:
            while command.poll() is None:
                peak = max(peak, kilobytes(command.pid))
                time.sleep(0.05)
        assert command.returncode == 0
        rows.append([f"{count:,}", f"{time.perf_counter() - began:.1f}", f"{peak / 1000:.0f}"])
    return Table(rows)


def main(file):
    words = Path(file).read_text(encoding="utf-8").split()
    with tempfile.TemporaryDirectory() as folder:
        scale = scaling(words, Path(folder))  # first, or it would share this process's libraries
    print(as_markdown([shares(" ".join(words[:WORDS])), scale]))


if __name__ == "__main__":
    main(*sys.argv[1:])

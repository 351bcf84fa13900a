"""Where one worker's time goes, and how the command scales: `limits.py NOVEL`. It needs the `cuda` extra."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import anaphora
from anaphora.network.gpu import split_tagger
from anaphora.network.graphs import Graph
from anaphora.network.sessions import SHIPPED
from anaphora.output.tables import Table, as_markdown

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


def scaling(words, folder):
    rows = [[f"Documents of {ARTICLE} words", "Seconds", "Peak memory, MB"]]
    for count in (len(words) // ARTICLE // 10, len(words) // ARTICLE // 10 * 10):
        texts = (" ".join(words[i * ARTICLE : (i + 1) * ARTICLE]) for i in range(count))
        file = folder / f"{count}.jsonl"
        file.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
        began = time.perf_counter()
        command = subprocess.Popen(
            [sys.executable, "-m", "anaphora", "resolve", file], stdout=subprocess.DEVNULL
        )
        _, status, usage = os.wait4(command.pid, 0)
        assert status == 0
        rows.append([f"{count:,}", f"{time.perf_counter() - began:.1f}", f"{usage.ru_maxrss / 1000:.0f}"])
    return Table(rows)


def main(file):
    words = Path(file).read_text(encoding="utf-8").split()
    with tempfile.TemporaryDirectory() as folder:
        scale = scaling(words, Path(folder))  # first, since a child starts with its parent's peak memory
    print(as_markdown([shares(" ".join(words[:WORDS])), scale]))


if __name__ == "__main__":
    main(*sys.argv[1:])

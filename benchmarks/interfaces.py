"""Time verbs through Python and the command: `interfaces.py NOVEL [VERB:ALGORITHM...] [integrations]`.

By default it times every verb, algorithm and integration. The article and the short texts are cut from the
novel. The integrations need the `test` extra.
"""

import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import deque
from functools import partial
from pathlib import Path

import anaphora
from anaphora.books.cast import cast_of
from anaphora.resolvers import ALGORITHMS
from anaphora.views.tables import Table, as_markdown

SENTENCE = "Sue bought a van, and she loves it."
SHORT_TEXTS, SHORT_WORDS = 10_000, 12
COMMAND = [sys.executable, "-m", "anaphora"]
VERBS = {
    "resolve": anaphora.Resolution.to_dict,
    "rewrite": anaphora.Resolution.rewrite,
    "explain": anaphora.Resolution.explain,
    "centering": anaphora.Resolution.centering,
    "cast": partial(cast_of, type="person"),
}
ROWS = [*(f"{verb}:neural" for verb in VERBS), *(f"resolve:{name}" for name in list(ALGORITHMS)[1:])]


def seconds(work, *arguments, rounds=1):
    times = []
    for _ in range(rounds):
        began = time.perf_counter()
        work(*arguments)
        times.append(time.perf_counter() - began)
    return statistics.median(times)


def ratio(work, baseline):
    """The two take turns, so that a busy spell of the machine falls on both."""
    return statistics.median(seconds(work) / seconds(baseline) for _ in range(9))


def consume(pipe, items):
    deque(pipe(items), 0)


def in_python(resolver, verb, texts):
    results = resolver.pipe(texts) if len(texts) > 1 else [resolver(texts[0])]
    deque(map(VERBS[verb], results), 0)


def in_command(verb, algorithm, file):
    subprocess.run([*COMMAND, verb, file, "--algorithm", algorithm], stdout=subprocess.DEVNULL, check=True)


def verbs(chosen, inputs, folder):
    for name, texts in inputs.items():
        (folder / f"{name}.jsonl").write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
    rows = [["Seconds: Python / command", *inputs]]
    for verb, algorithm in (row.split(":") for row in chosen):
        resolver, cells = anaphora.load(algorithm), []
        for name, texts in inputs.items():
            rounds = 5 if len("".join(texts)) < 10_000 else 1
            python = seconds(in_python, resolver, verb, texts, rounds=rounds)
            cells.append(
                f"{python:.2g} / {seconds(in_command, verb, algorithm, folder / f'{name}.jsonl'):.2g}"
            )
        rows.append([f"{verb}, {algorithm}", *cells])
        print(*rows[-1], sep=" | ", file=sys.stderr)
    return Table(rows)


def integrations(texts):
    import httpx
    import spacy
    from langchain_core.documents import Document
    from llama_index.core import Document as Node

    from anaphora.integrations import langchain, llamaindex

    resolver, nlp = anaphora.load(), spacy.blank("en")
    component, docs = nlp.add_pipe("anaphora"), list(nlp.pipe(texts))
    documents, nodes = [Document(text) for text in texts], [Node(text=text) for text in texts]
    plain, rewriting = partial(consume, resolver.pipe, texts), partial(in_python, resolver, "rewrite", texts)
    shares = {
        "spaCy, over pipe": ratio(partial(consume, component.pipe, docs), plain),
        "LangChain, over pipe and rewrite": ratio(
            partial(langchain.PronounRewriter().transform_documents, documents), rewriting
        ),
        "LlamaIndex, over pipe and rewrite": ratio(partial(llamaindex.PronounRewriter(), nodes), rewriting),
    }
    rows = [["", "Adds"], *([name, f"{share - 1:.0%}"] for name, share in shares.items())]
    with subprocess.Popen([*COMMAND, "serve", "--port", "0"], stderr=subprocess.PIPE, text=True) as server:
        try:
            with httpx.Client(
                base_url=re.search(r"http\S+", server.stderr.readline())[0], trust_env=False
            ) as client:
                served = seconds(
                    lambda: client.post("resolve", json={"text": SENTENCE}).raise_for_status(), rounds=200
                )
        finally:
            server.terminate()
    added = served - seconds(in_python, resolver, "resolve", [SENTENCE], rounds=200)
    return Table([*rows, ["The server, to a short call", f"{1000 * added:.1f} ms"]])


def main(file, *chosen):
    novel = Path(file).read_text(encoding="utf-8")
    words = novel.split()
    articles = [" ".join(words[start : start + 1000]) for start in range(0, 10_000, 1000)]
    step = (len(words) - SHORT_WORDS) // SHORT_TEXTS
    short = [" ".join(words[i * step : i * step + SHORT_WORDS]) for i in range(SHORT_TEXTS)]
    inputs = {
        "A sentence": [SENTENCE],
        "An article": articles[:1],
        "A novel": [novel],
        f"{SHORT_TEXTS:,} short texts": short,
    }
    with tempfile.TemporaryDirectory() as folder:
        tables = [verbs([row for row in chosen or ROWS if ":" in row], inputs, Path(folder))]
    if not chosen or "integrations" in chosen:
        tables.append(integrations(articles))
    print(
        as_markdown(
            [*tables, f"The novel has {len(words):,} words, an article 1,000 and a short text {SHORT_WORDS}."]
        )
    )


if __name__ == "__main__":
    main(*sys.argv[1:])

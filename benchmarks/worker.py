"""One measurement of one system, in a process of its own: `worker.py SYSTEM TASK TEXTS.json [MODEL]`.

It runs under either system's Python, so it imports only what the system at hand needs.
"""

import json
import os
import resource
import statistics
import sys
import time
from pathlib import Path

SHORT = "Sue bought a van. She loves it."
CORES = len(os.sched_getaffinity(0))


def anaphora(_, model):
    import anaphora

    resolver = anaphora.load(model=model)
    return lambda texts: (
        [resolver(texts[0]).entities] if len(texts) == 1 else [r.entities for r in resolver.pipe(texts)]
    )


def fcoref(folder, _):
    import spacy
    import torch
    from fastcoref import FCoref

    torch.set_num_threads(CORES)
    # F-coref uses spaCy for its tokenizer alone, which a blank pipeline has.
    model = FCoref(str(folder / "f-coref"), device="cpu", nlp=spacy.blank("en"), enable_progress_bar=False)
    return lambda texts: [result.get_clusters() for result in model.predict(texts)]


def build_fcoref(folder):
    """F-coref at its published shape, with random weights. Its speed does not depend on their values."""
    import torch
    from fastcoref.coref_models.modeling_fcoref import FCorefModel
    from transformers import AutoConfig, AutoTokenizer

    config = AutoConfig.from_pretrained("FacebookAI/roberta-base", num_hidden_layers=6)
    config.coref_head = {"max_span_length": 30, "top_lambda": 0.25, "ffnn_size": 1024, "max_segment_len": 512}
    config.coref_head["dropout_prob"] = 0.3
    torch.manual_seed(0)
    FCorefModel(config).save_pretrained(folder / "f-coref")
    AutoTokenizer.from_pretrained("FacebookAI/roberta-base", add_prefix_space=True).save_pretrained(
        folder / "f-coref"
    )


def seconds(run, texts):
    began = time.perf_counter()
    assert len(run(texts)) == len(texts)
    return time.perf_counter() - began


def main(system, task, file, model=None):
    if task == "build":
        return build_fcoref(file.parent)
    run = {"anaphora": anaphora, "fcoref": fcoref}[system](file.parent, model)
    run([SHORT])
    if task == "cold":
        return None
    if task == "short":
        return statistics.median(seconds(run, [SHORT]) for _ in range(50))
    return seconds(run, json.loads(file.read_text())), resource.getrusage(
        resource.RUSAGE_SELF
    ).ru_maxrss / 1000


if __name__ == "__main__":
    print(json.dumps(main(sys.argv[1], sys.argv[2], Path(sys.argv[3]), *sys.argv[4:])))

"""What rewriting gains for BM25 over sentence chunks: `retrieval.py GUM [SPLIT]`.

A query is the commonest proper name of a key entity, and the sentences that mention that entity are relevant.
All sentences of the split are searched together.
"""

import math
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np

import anaphora
from anaphora.formats.corpora.gum import gum
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.mentions import completed
from anaphora.grammar.naming import aliases_of
from anaphora.views.tables import Table, as_markdown

K1, B = 1.2, 0.75
FEWEST_SENTENCES = 3


def terms(text):
    return re.findall(r"\w+", text.lower())


def queries(keys):
    for number, key in enumerate(keys):
        tree = Dependencies(key.document)
        for entity in key.entities:
            mentions = [completed(tree, mention, None) for mention in entity.mentions if mention.text]
            relevant = {(number, key.document.sentence_at(mention.start)) for mention in mentions}
            names = aliases_of(tree, mentions)
            if names and len(relevant) >= FEWEST_SENTENCES:
                yield terms(names[0]), relevant


def chunks(keys, edits):
    """Each sentence's terms. An edit swaps a pronoun's terms for a name's."""
    found = defaultdict(Counter)
    for number, (key, its_edits) in enumerate(zip(keys, edits, strict=True)):
        document = key.document
        for i, sentence in enumerate(document.sentences):
            found[number, i].update(terms(document.mention(sentence.tokens).text))
        for edit in its_edits:
            place = number, document.sentence_at(edit.start)
            found[place] = found[place] - Counter(terms(edit.original)) + Counter(terms(edit.replacement))
    return found


def average_precision(index, query, relevant):
    mean = np.mean([chunk.total() for chunk in index.values()])
    scores = Counter()
    for term in set(query):
        hits = {place: chunk for place, chunk in index.items() if term in chunk}
        rarity = math.log(1 + (len(index) - len(hits) + 0.5) / (len(hits) + 0.5))
        for place, chunk in hits.items():
            scores[place] += rarity * chunk[term] / (chunk[term] + K1 * (1 - B + B * chunk.total() / mean))
    ranks = [rank for rank, (place, _) in enumerate(scores.most_common(), 1) if place in relevant]
    return sum(found / rank for found, rank in enumerate(ranks, 1)) / len(relevant)


def main(folder, split="test"):
    keys = gum(Path(folder), split)
    asked, results = list(queries(keys)), list(anaphora.load().pipe(key.text for key in keys))
    settings = {
        "Rewritten": {},
        "With `descriptions` and `all_persons`": {"descriptions": True, "all_persons": True},
    }
    versions = {"Original": [()] * len(keys)}
    for name, options in settings.items():
        versions[name] = [result.edits(**options) for result in results]
    rows = [["Sentences", "Mean average precision", "Queries better", "Queries worse"]]
    precisions = {}
    for name, edits in versions.items():
        index = chunks(keys, edits)
        precisions[name] = np.array([average_precision(index, *query) for query in asked])
        gains = precisions[name] - precisions["Original"]
        rows.append(
            [name, f"{100 * precisions[name].mean():.1f}", str((gains > 0).sum()), str((gains < 0).sum())]
        )
    print(as_markdown([Table(rows), f"{len(asked)} queries over {len(index):,} sentences."]))


if __name__ == "__main__":
    main(*sys.argv[1:])

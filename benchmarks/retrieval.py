"""What rewriting and chunks gain for BM25 over sentences: `retrieval.py GUM [SPLIT]`.

A query is the commonest proper name of a key entity, and the sentences that mention that entity are relevant.
All sentences of the split are searched together. Every row indexes the key's sentences, one to an entry.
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


def sentence_spans(key):
    return [key.document.mention(sentence.tokens).span for sentence in key.document.sentences]


def original(key, result):
    return [Counter(terms(key.text[start:end])) for start, end in sentence_spans(key)]


def rewritten(key, result):
    """An edit swaps a pronoun's terms for a name's."""
    entries = original(key, result)
    for edit in result.edits():
        place = key.document.sentence_at(edit.start)
        entries[place] = entries[place] - Counter(terms(edit.original)) + Counter(terms(edit.replacement))
    return entries


def chunk_texts(key, result):
    return [Counter(terms(chunk.text)) for chunk in result.chunks(spans=sentence_spans(key))]


def chunks_with_entities(key, result):
    return [
        Counter(terms(" ".join([chunk.text, *(entity.name for entity in chunk.entities)])))
        for chunk in result.chunks(spans=sentence_spans(key))
    ]


INDEXED = {
    "The original sentence": original,
    "The rewritten sentence": rewritten,
    "The chunk's text": chunk_texts,
    "The chunk's text, and its entities' names": chunks_with_entities,
}


class Index:
    def __init__(self, entries):
        self.lengths = {place: counts.total() for place, counts in entries.items()}
        self.mean_length = np.mean(list(self.lengths.values()))
        self.postings = defaultdict(dict)
        for place, counts in entries.items():
            for term, count in counts.items():
                self.postings[term][place] = count

    def average_precision(self, query, relevant):
        scores = Counter()
        for term in dict.fromkeys(query):
            hits = self.postings[term]
            rarity = math.log(1 + (len(self.lengths) - len(hits) + 0.5) / (len(hits) + 0.5))
            for place, count in hits.items():
                length = self.lengths[place] / self.mean_length
                scores[place] += rarity * count / (count + K1 * (1 - B + B * length))
        ranks = [rank for rank, (place, _) in enumerate(scores.most_common(), 1) if place in relevant]
        return sum(found / rank for found, rank in enumerate(ranks, 1)) / len(relevant)


def report(keys, results):
    asked = list(queries(keys))
    rows = [["Indexed", "Mean average precision", "Queries better", "Queries worse"]]
    baseline = None
    for name, entries_of in INDEXED.items():
        entries = {}
        for number, (key, result) in enumerate(zip(keys, results, strict=True)):
            for sentence, counts in enumerate(entries_of(key, result)):
                entries[number, sentence] = counts
        index = Index(entries)
        precisions = np.array([index.average_precision(*query) for query in asked])
        if baseline is None:
            baseline = precisions
        better, worse = (precisions > baseline).sum(), (precisions < baseline).sum()
        rows.append([name, f"{100 * precisions.mean():.1f}", str(better), str(worse)])
    return as_markdown([Table(rows), f"{len(asked)} queries over {len(entries):,} sentences."])


def main(folder, split="test"):
    keys = gum(Path(folder), split)
    print(report(keys, list(anaphora.load().pipe(key.text for key in keys))))


if __name__ == "__main__":
    main(*sys.argv[1:])

"""Have a trained network label raw text once, for another to learn from many times."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from anaphora.network.features import describe
from anaphora.network.spans import best_extents, candidate_anchors
from anaphora.network.trees import best_trees
from anaphora.network.windows import Vocabulary
from anaphora.parallel import bundled
from anaphora.text.runs import runs_of
from anaphora.training.data.examples import Example
from anaphora.training.data.lessons import (
    Lesson,
    MentionLabels,
    RawText,
    WordLabels,
    load_lessons,
    save_lessons,
)
from anaphora.training.data.rows import Rows, lay_out, seat
from anaphora.training.data.targets import ANSWERS
from anaphora.training.fit.prediction import Prediction
from anaphora.training.model.network import Model

TEMPERATURE = 1.5  # above 1, the order of the unlikely antecedents counts for more
BATCH_WORDS = 6000
PART = 500  # texts to a file, so that a stopped run loses little


class Teacher(NamedTuple):
    model: Model
    vocabulary: Vocabulary

    def lessons(self, texts: Sequence[RawText], folder: Path, report: Callable[[str], None]) -> list[Lesson]:
        """The labels that `folder` holds for these texts. Those that it lacks are made and added."""
        folder.mkdir(parents=True, exist_ok=True)
        lessons: list[Lesson] = []
        for first in range(0, len(texts), PART):
            part, file = texts[first : first + PART], folder / f"{first}.npz"
            if not file.exists():
                batches = bundled(part, lambda text: len(text.words), BATCH_WORDS)
                save_lessons([lesson for batch in batches for lesson in self._read(batch)], file)
                report(f"{folder.name}: {first + len(part)}/{len(texts)} texts labelled")
            lessons += load_lessons(file, part, self.model.labels)
        return lessons

    @torch.no_grad()
    def _read(self, texts: Sequence[RawText]) -> Iterator[Lesson]:
        """The words and mentions of all the texts are counted together, and dealt out at the end."""
        rows = lay_out(self.vocabulary, [Example(text.words) for text in texts], Random(0))
        prediction = Prediction(self.model.eval(), rows)
        sizes = [len(text.words) for text in texts]
        bounds = np.cumsum([0, *sizes])
        by_word = _word_labels(
            prediction, rows, np.concatenate([text.words.opens_paragraph for text in texts])
        )

        schemes = np.repeat([self.model.labels.schemes.index(text.scheme) for text in texts], sizes)
        scores = _array(prediction.anchors)[np.arange(len(schemes)), schemes]
        anchors = candidate_anchors(scores, self.model.is_conjunction[by_word.tags])
        starts, ends, types, vectors = prediction.mentions(seat(rows, anchors, schemes[anchors]))
        extents = _extents(rows, by_word.opens_sentence, anchors, _array(starts), _array(ends))

        firsts, sentences = anchors.searchsorted(bounds), by_word.opens_sentence.cumsum()
        places = [(slice(*bounds[i : i + 2]), slice(*firsts[i : i + 2])) for i in range(len(texts))]
        facts = []
        for text, (words, mentions) in zip(texts, places, strict=True):
            extents[mentions] -= words.start
            by_word.heads[words] -= words.start
            context = sentences[words].tolist(), by_word.heads[words].tolist()
            facts.append(describe(extents[mentions].tolist(), text.words, *context))
        shortlist, link_scores, _ = prediction.links(vectors, prediction.tensor(np.concatenate(facts)))
        entities, options, chances = map(_array, by_entity(shortlist, link_scores))
        by_mention = MentionLabels(
            extents,
            _array(types.argmax(1)).astype(np.int16),
            entities.astype(np.int32),
            options.astype(np.int32),
            chances.astype(np.float16),
        )
        for text, (words, mentions) in zip(texts, places, strict=True):
            yield Lesson(*text, self.model.labels, by_word.part(words), by_mention.part(mentions))


def by_entity(shortlist: Tensor, scores: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """The entities, options and chances of `Advice`. An entity is known by its first mention."""
    if not len(scores):
        return shortlist.new_zeros(0), shortlist.new_zeros(0, ANSWERS - 1), scores.new_zeros(0, ANSWERS)
    chances = (functional.pad(scores, (1, 0)) / TEMPERATURE).softmax(1)
    is_new = functional.pad(scores, (1, 0)).softmax(1)[:, 0] > 0.5
    best = shortlist.gather(1, scores.argmax(1, keepdim=True))[:, 0]
    entities = torch.where(is_new, torch.arange(len(best), device=best.device), best)
    for _ in range(len(best).bit_length()):  # each round doubles how far back along its chain a mention sees
        entities = entities[entities]

    listed = entities[shortlist]
    is_same = listed[:, :, None] == listed[:, None]
    sums = (is_same * chances[:, None, 1:]).sum(2) * ~is_same.tril(-1).any(2)
    sums, listed = (functional.pad(table, (0, ANSWERS)) for table in (sums, listed))  # for short lists
    likeliest, places = sums.topk(ANSWERS - 1, 1)
    return entities, listed.gather(1, places), torch.cat([chances[:, :1], likeliest], 1)


def _array(tensor: Tensor) -> NDArray[np.float32]:
    return tensor.cpu().numpy()


def _word_labels(prediction: Prediction, rows: Rows, opens_paragraph: NDArray[np.bool_]) -> WordLabels:
    opens, arcs = (_array(prediction.opens) > 0) | opens_paragraph, _array(prediction.arcs)
    heads = np.zeros(len(opens), np.int32)
    for words, columns in _windows(rows):
        opens[words.start] = True
        heads[words] = words.start + best_trees(arcs[words, columns], opens[words].cumsum())
    deprels = prediction.deprels(prediction.tensor(rows.word_columns[heads]))
    tag_ids, deprel_ids = (_array(scores.argmax(1)).astype(np.int16) for scores in (prediction.tags, deprels))
    return WordLabels(
        opens, tag_ids, heads, deprel_ids, _array(prediction.anchors.sigmoid()).astype(np.float16)
    )


def _extents(
    rows: Rows,
    opens: NDArray[np.bool_],
    anchors: NDArray[np.int64],
    starts: NDArray[np.float32],
    ends: NDArray[np.float32],
) -> NDArray[np.int32]:
    extents = []
    for words, columns in _windows(rows):
        inside = slice(*anchors.searchsorted([words.start, words.stop]))
        scores = starts[inside, columns], ends[inside, columns]
        extents += best_extents(anchors[inside] - words.start, *scores, opens[words].cumsum(), words.start)
    return np.array(extents, np.int32).reshape(-1, 3)


def _windows(rows: Rows) -> Iterator[tuple[slice, slice]]:
    """Each window's words, and their columns."""
    for words in runs_of(rows.windows):
        first = rows.word_columns[words.start]
        yield slice(words.start, words.stop), slice(first, first + len(words))

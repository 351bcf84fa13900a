"""A teacher's labels for raw text. They are kept as arrays, in memory and on disk, since they are many."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from anaphora.core.errors import AnaphoraError
from anaphora.core.schemes import Scheme
from anaphora.network.labels import Labels
from anaphora.network.spans import Extent
from anaphora.text.words import Words
from anaphora.training.data.examples import Advice, Example, Gold, Syntax


class RawText(NamedTuple):
    words: Words
    scheme: Scheme  # under which it is to be labelled


class WordLabels(NamedTuple):
    """A row for each word. Tags and relations are indices into the teacher's."""

    opens_sentence: NDArray[np.bool_]
    tags: NDArray[np.int16]
    heads: NDArray[np.int32]
    deprels: NDArray[np.int16]
    anchors: NDArray[np.float16]

    def part(self, words: slice) -> "WordLabels":
        return WordLabels._make(column[words] for column in self)


class MentionLabels(NamedTuple):
    """A row for each mention, in the order of their anchors. `Advice` describes the last three."""

    extents: NDArray[np.int32]
    types: NDArray[np.int16]
    entities: NDArray[np.int32]
    options: NDArray[np.int32]
    chances: NDArray[np.float16]

    def part(self, mentions: slice) -> "MentionLabels":
        return MentionLabels._make(column[mentions] for column in self)


@dataclass(frozen=True)
class Lesson:
    """A text as a teacher read it. Passages are cut from it as from an `Example`."""

    words: Words
    scheme: Scheme
    classes: Labels  # the teacher's
    by_word: WordLabels
    by_mention: MentionLabels

    def breaks(self) -> NDArray[np.int8]:
        return self.by_word.opens_sentence.astype(np.int8) * np.int8(2)

    def passage(self, start: int, stop: int) -> Example:
        opens_sentence, tags, heads, deprels, anchors = self.by_word.part(slice(start, stop))
        inside = slice(*self.by_mention.extents[:, 0].searchsorted([start, stop]))
        extents, types, entities, options, chances = self.by_mention.part(inside)
        syntax = Syntax(
            [self.classes.tags[tag] for tag in tags.tolist()],
            heads.astype(np.int64) - start,
            [self.classes.deprels[deprel] for deprel in deprels.tolist()],
            "teacher",
        )
        proposed = [Extent(*extent) for extent in (extents - start).tolist()]
        golds = [
            Gold(range(extent.start, extent.end), entity, self.classes.types[type])
            for extent, entity, type in zip(proposed, entities.tolist(), types.tolist(), strict=True)
        ]
        advice = Advice(anchors, entities, options, chances)
        return Example(
            self.words[start:stop],
            opens_sentence,
            syntax,
            {self.scheme: golds},
            proposed=proposed,
            advice=advice,
        )


def save_lessons(lessons: Sequence[Lesson], file: Path) -> None:
    """Without their words, which the corpus has. The file gets its name only when it is whole."""
    arrays: dict[str, Any] = {
        "sizes": [(len(lesson.words), len(lesson.by_mention.types)) for lesson in lessons]
    }
    for tables in ([lesson.by_word for lesson in lessons], [lesson.by_mention for lesson in lessons]):
        arrays |= dict(zip(tables[0]._fields, map(np.concatenate, zip(*tables, strict=True)), strict=True))
    draft = file.with_suffix(".partial.npz")
    np.savez(draft, **arrays)
    draft.replace(file)


def load_lessons(file: Path, texts: Sequence[RawText], classes: Labels) -> list[Lesson]:
    with np.load(file) as arrays:
        words, mentions = arrays["sizes"].T
        if words.tolist() != [len(text.words) for text in texts]:
            raise AnaphoraError(f"{file} holds the labels of other texts: delete it")
        by_word = [np.split(arrays[name], words.cumsum()[:-1]) for name in WordLabels._fields]
        by_mention = [np.split(arrays[name], mentions.cumsum()[:-1]) for name in MentionLabels._fields]
    tables = zip(texts, map(WordLabels, *by_word), map(MentionLabels, *by_mention), strict=True)
    return [Lesson(text.words, text.scheme, classes, words, mentions) for text, words, mentions in tables]

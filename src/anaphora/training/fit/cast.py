"""Fit the weights that decide a story's cast: `python -m anaphora.training.fit.cast CORPORA DATA`.

It reads the parts of LitBank's train novels that `DATA/casts` lists, prints cross-validated figures,
and writes `resolvers/neural/cast/weights.json`. This needs no torch.
"""

import json
import sys
import tarfile
import tomllib
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import log1p
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from anaphora.analysis import tokenised
from anaphora.core.document import Document
from anaphora.evaluation.assignment import best_pairs
from anaphora.grammar.naming import short_name
from anaphora.resolvers.neural.cast.casting import story_of
from anaphora.resolvers.neural.cast.census import Census
from anaphora.resolvers.neural.cast.choice import WEIGHTS, Cast
from anaphora.resolvers.neural.cast.designations import Character, Designation
from anaphora.resolvers.neural.decoder import Decoder
from anaphora.resolvers.neural.ranking import Features, Option, weights_of
from anaphora.resolvers.neural.resolver import NeuralResolver

L2 = 0.25
FOLDS = 7
LEAST_USES = 5  # from which every name of a whole book is labelled
FOR = (
    "linked",
    "answer",
    "decoded",
    "apposed",
    "like given",
    "the same given",
    "the same full",
    "nickname",
    "kin: near",
    "converse relative",
    "pet name",
    "title alone",
    "never as two",
)
AGAINST = (
    "another",
    "other sex",
    "beside",
    "converses",
    "speaks of",
    "spoken of",
    "often as two",
    "opposed",
    "seldom near",
)


class Example(NamedTuple):
    """A designation's options, and which are right. A common designation has more `weight`."""

    options: list[Features]
    are_right: list[bool]
    weight: float


@dataclass
class Passage:
    """`spellings` has each designation's commonest, and `decoded` the entities that the decoder gave it."""

    novel: str
    spellings: dict[Designation, str]
    decoded: dict[Designation, Counter[int]]

    @classmethod
    def of(cls, novel: str, decoder: Decoder) -> "Passage":
        """From a decoder that has run."""
        passage = cls(novel, {}, {})
        for designation in Census(story_of(decoder), decoder.decisions, decoder.links).designations:
            markables = [decoder.markables[mention] for mention in designation.mentions]
            nouns = [markable for markable in markables if not markable.pronoun]
            spellings = Counter(short_name(decoder.tree, noun.mention) for noun in nouns)
            passage.spellings[designation] = _plain(max(spellings, key=spellings.__getitem__, default="I"))
            passage.decoded[designation] = Counter(decoder.decisions[noun.index].entity for noun in nouns)
        return passage


class Key:
    """Who is who in a novel. Each line of `people` has one person's names and kinships.

    Any other name is someone else's, unless it is `unsure`. The key of a whole book says nothing of its
    relatives, or of its other rare names.
    """

    def __init__(self, people: str, unsure: str = "", *, is_whole: bool = False) -> None:
        self.is_whole = is_whole
        self._people: dict[Hashable, str | None] = {}
        lines = [[_plain(name) for name in line.split("|")] for line in people.strip().splitlines()]
        pairs: list[tuple[str, str | None]] = [(name, line[0]) for line in lines for name in line]
        pairs += [(_plain(name), None) for name in unsure.split("|")]
        self._people.update(pairs)
        for name, person in pairs:
            owner, _, kinship = name.partition(">")
            if kinship:
                self._people[self._people.get(owner, owner), kinship] = person

    def person(self, designation: Designation, passage: Passage) -> Hashable:
        """None where that is not known. A relative who is met once is too often the wrong person's."""
        if designation.owner is None:
            spelling = passage.spellings[designation]
            is_labelled = not self.is_whole or len(designation) >= LEAST_USES
            return self._people.get(spelling, spelling if is_labelled else None)
        if self.is_whole:
            return None
        owner = self.person(designation.owner, passage)
        relative = owner, designation.title
        return owner and self._people.get(relative, relative if len(designation) > 1 else None)


Labelled = tuple[Passage, Key]


def examples_of(passage: Passage, key: Key) -> list[Example]:
    """The choices on the way to the right cast."""
    examples = []

    def judge(designation: Designation, characters: Sequence[Character], options: Sequence[Option]) -> int:
        person = key.person(designation, passage)
        people = [key.person(character.designations[0], passage) for character in characters]
        if person is None:
            return len(characters)
        known = [number for number, other in enumerate(people) if other is not None]
        are_right = [people[number] == person for number in known]
        if known:
            features = [options[number].features for number in (*known, -1)]
            examples.append(Example(features, [*are_right, not any(are_right)], log1p(len(designation))))
        return people.index(person) if person in people else len(characters)

    Cast(list(passage.spellings), {}, judge)
    return examples


def fit_cast(examples: Sequence[Example]) -> dict[str, float]:
    """Make the right options likely."""
    options = [features for example in examples for features in example.options]
    names = sorted({name for features in options for name in features})
    design = np.array([[features.get(name, 0) for name in names] for features in options])
    sizes = np.array([len(example.options) for example in examples])
    starts = sizes.cumsum() - sizes
    shares = np.concatenate([np.divide(example.are_right, sum(example.are_right)) for example in examples])
    importance = np.array([example.weight for example in examples]).repeat(sizes)

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        scores = design @ weights
        logs = scores - np.logaddexp.reduceat(scores, starts).repeat(sizes)
        value = L2 / 2 * weights @ weights - (importance * shares) @ logs
        return value, (importance * (np.exp(logs) - shares)) @ design + L2 * weights

    bounds = [_bounds(name) for name in names]
    best = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B", bounds=bounds, tol=1e-7).x
    return dict(zip(names, best.round(3).tolist(), strict=True))


def _bounds(feature: str) -> tuple[float | None, float | None]:
    """A few novels cannot be trusted to teach which way plain evidence points."""
    if any(words in feature for words in AGAINST):
        return None, 0
    return (0, None) if any(words in feature for words in FOR) else (None, None)


def cross_validated(labelled: Sequence[Labelled]) -> Iterator[tuple[Passage, Key, Cast]]:
    """Each passage's cast, by weights that were fitted without its novel."""
    novels = dict.fromkeys(passage.novel for passage, _ in labelled)
    folds = {novel: number % FOLDS for number, novel in enumerate(novels)}
    examples = [(folds[passage.novel], examples_of(passage, key)) for passage, key in labelled]
    for fold in sorted({fold for fold, _ in examples}):
        weights = fit_cast([example for other, some in examples if other != fold for example in some])
        for passage, key in labelled:
            if folds[passage.novel] == fold:
                yield passage, key, Cast(list(passage.spellings), weights)


def report(labelled: Sequence[Labelled]) -> Iterator[str]:
    """The share of mentions that are right, with entities paired one to one with people."""
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for passage, key, cast in cross_validated(labelled):
        numbers = {character: number for number, character in enumerate(cast.of.values())}
        chosen = {
            designation: Counter({numbers[cast.of[designation]]: entities.total()})
            for designation, entities in passage.decoded.items()
        }
        for system, entities_of in (("decoder", passage.decoded), ("cast", chosen)):
            for kind, is_right, count in _outcomes(passage, key, entities_of):
                row = counts[f"{kind}, in {'books' if key.is_whole else 'passages'}"]
                row[system] += count * is_right
                if system == "cast":
                    row["all"] += count
    for kind, row in counts.items():
        shares = (f"{system} {row[system] / row['all']:.1%}" for system in ("decoder", "cast"))
        yield f"{kind}: {row['all']} mentions; {', '.join(shares)}"


def _outcomes(
    passage: Passage, key: Key, entities_of: Mapping[Designation, Counter[int]]
) -> Iterator[tuple[str, bool, int]]:
    numbers: dict[Hashable, int] = {}
    answers = [
        (designation.kind, (numbers.setdefault(person, len(numbers)), entity), count)
        for designation, entities in entities_of.items()
        if (person := key.person(designation, passage)) is not None
        for entity, count in entities.items()
        if count
    ]
    overlaps: Counter[tuple[int, int]] = Counter()
    for _, pair, count in answers:
        overlaps[pair] += count
    right = set(best_pairs(overlaps))
    return ((kind, pair in right, count) for kind, pair, count in answers)


def _plain(name: str) -> str:
    return name.strip().lower().replace("’", "'").replace(".", "").removeprefix("the ")


def _read(novel: str, text: str) -> Passage:
    resolver = NeuralResolver()
    reading, scorer = resolver.read(tokenised(Document(text)), resolver.threads)
    decoder = resolver.decoder(reading, weights_of(resolver.network.labels), record=False)
    decoder.is_story = True
    decoder.run(scorer)
    return Passage.of(novel, decoder)


def passages_of(archive: Path, spans: Mapping[str, Sequence[Sequence[int]]]) -> Iterator[Passage]:
    """`spans` count characters of each novel, with its line ends as single characters."""
    with tarfile.open(archive) as novels:
        for member in novels:
            novel = Path(member.name).stem
            if novel in spans and (file := novels.extractfile(member)):
                text = file.read().decode("utf-8-sig").replace("\r\n", "\n")
                yield from (_read(novel, text[start:end]) for start, end in spans[novel])


def labelled_passages(corpora: Path, data: Path) -> Iterator[Labelled]:
    for file in ("passages.toml", "books.toml"):
        labels = tomllib.loads((data / "casts" / file).read_text(encoding="utf-8"))
        spans = {novel: table["passages"] for novel, table in labels.items()}
        for passage in passages_of(corpora / "litbank" / "original-train.tar.xz", spans):
            table = labels[passage.novel]
            yield passage, Key(table["people"], table.get("unsure", ""), is_whole=file == "books.toml")


def write(labelled: Sequence[Labelled], file: Path) -> None:
    examples = [example for passage, key in labelled for example in examples_of(passage, key)]
    file.write_text(json.dumps(fit_cast(examples), indent=1) + "\n", encoding="utf-8")


def main(corpora: Path, data: Path) -> None:
    labelled = list(labelled_passages(corpora, data))
    print(*report(labelled), sep="\n")
    write(labelled, WEIGHTS)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))

"""Who may speak or hear each quotation, and the cues for each of them, as arrays for the fitted scores."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from math import exp
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from anaphora.books.gaps import tag_kind, turn_cues
from anaphora.books.quotes import Quote
from anaphora.books.scene import Scene
from anaphora.books.voices import Ints, likeness
from anaphora.grammar.markable import Markable
from anaphora.text.words import Words

UNKNOWN = 2  # the first candidates of a quotation: someone, and someone else
CANDIDATES = 12
NO_ONE = -9  # in place of a candidate's entity
SPOKEN_PACE = 0.1  # a scene moves on by its narration, so a spoken word counts for this much of a word
SCENE = 600  # words at that pace
LONGEST_PARAGRAPH = 400  # words on average
FAR = 1e6
FADED = 18  # half precision takes e to the minus this for 0
OPENING = 40  # words of a quotation by which its voice is told

# For each way of appearing: how many before and after a quotation give candidates, and how far off they count
_APPEARANCES = {
    "tag": (24, 12, 1),
    "named tag": (8, 4, 2),
    "subject": (16, 4, 1.5),
    "owner": (3, 1, 3),
    "object": (4, 2, 4),
    "narrated": (10, 4, 8),
    "named in narration": (12, 4, 2),
    "named subject": (4, 2, 2),
    "called": (4, 3, 2),
    "told": (2, 1, 1),
    "spoken of": (0, 0, 0),
}
_MAIN_CLAUSES = ("root", "conj", "parataxis")
_SEXES = {"masculine": 1, "feminine": -1}

Column = NDArray[np.generic]
Counted = Callable[[Counter[int]], NDArray[np.float64]]  # from entities' counts to the candidates'


class Cues(NamedTuple):
    entities: Ints  # [quotations, CANDIDATES]
    of_candidates: NDArray[np.float16]  # [quotations, CANDIDATES, cues]
    of_turns: NDArray[np.float32]  # [quotations, cues]

    def at(self, rows: slice | Ints) -> "Cues":
        return Cues(self.entities[rows], self.of_candidates[rows], self.of_turns[rows])


class CueFinder:
    """`entities` has the entity of each mention, and `certainty` the probability of its link."""

    def __init__(
        self,
        scene: Scene,
        words: Words,
        quotes: Sequence[Quote],
        entities: Sequence[int],
        certainty: Sequence[float],
    ) -> None:
        self.scene, self.words, self.quotes = scene, words, quotes
        self.entities, self.certainty = entities, certainty
        self.starts = np.array([quote.words.start for quote in quotes])
        self.stops = np.array([quote.words.stop for quote in quotes])
        self.is_spoken = np.zeros(len(words), bool)
        for quote in quotes:
            self.is_spoken[quote.words.start : quote.words.stop] = True
        self.clock = np.where(self.is_spoken, SPOKEN_PACE, 1).cumsum()
        self.paragraphs = words.opens_paragraph.cumsum()
        if self.paragraphs[-1] * LONGEST_PARAGRAPH < len(words):  # most line breaks are lost
            self.paragraphs[:] = 0
        self.quotes_so_far = self.starts.searchsorted(np.arange(len(words)), "right")
        self.people = [person for person in scene.people(range(len(words))) if not self._is_deictic(person)]
        self.appearances = self._appearances()

    def find(self) -> Cues:
        candidates = self._candidates()
        of = _counter(candidates)
        columns = chain(self._traits(of), self._agreement(candidates, of), self._voices(candidates))
        nearness = _stacked(self._nearness(candidates)).reshape(*candidates.shape, -1)
        cues = np.concatenate([_stacked(columns), nearness, _stacked([candidates < 0])], -1)
        cues[candidates < 0] = 0
        cues[..., -1] = np.arange(CANDIDATES) < UNKNOWN
        return Cues(
            candidates, cues, turn_cues(self.scene.tree, self.words, self.paragraphs.tolist(), self.quotes)
        )

    def _is_deictic(self, person: Markable) -> bool:
        """Such a pronoun has no entity of its own until the speaker is known."""
        return bool(person.pronoun and person.pronoun.person != 3 and self.is_spoken[person.head])

    def _appearances(self) -> dict[str, tuple[Ints, Ints]]:
        """For each way of appearing, the words at which someone does so, and their entities."""
        found: dict[str, set[Markable]] = {way: set() for way in _APPEARANCES}
        for quote in self.quotes:
            found["called"].update(quote.vocatives)
            found["told"].update(filter(None, [quote.told]))
            found["tag"].update(filter(None, [quote.tag]))
        found["named tag"] = {tag for tag in found["tag"] if tag_kind(tag) in ("name", "I")}
        for person in self.people:
            if person not in found["tag"] and person not in found["called"]:
                for way in self._ways(person):
                    found[way].add(person)
        shown = found["tag"] | found["narrated"]
        found["named in narration"] = {person for person in shown if tag_kind(person) in ("name", "I")}
        appearances = {}
        for way, people in found.items():
            pairs = sorted((person.head, self.entities[person.index]) for person in people)
            places, entities = np.array(pairs, np.int64).reshape(-1, 2).T
            appearances[way] = places, entities
        return appearances

    def _ways(self, person: Markable) -> Iterator[str]:
        tree = self.scene.tree
        if self.is_spoken[person.head]:
            yield "spoken of"
            return
        if person.profile.number == "plural" and person.pronoun:
            return
        yield "narrated"
        above = tree.heads[person.head]
        if person.role == "subject" and tree.deprels[above] in _MAIN_CLAUSES:
            yield "subject"
            if not person.pronoun:
                yield "named subject"
        elif tree.deprels[person.head] == "nmod:poss" and tree.deprels[above].startswith("nsubj"):
            yield "owner"  # *Her face fell.*
        elif tree.deprels[person.head] in ("obj", "iobj", "obl"):
            yield "object"

    def _candidates(self) -> Ints:
        """The entities that appear nearest to each quotation, after its tag's."""
        tags = [self.entities[quote.tag.index] if quote.tag else NO_ONE for quote in self.quotes]
        pool, distances = [np.array(tags)[:, None]], [np.zeros((len(tags), 1))]
        for way, (before, after, stretch) in _APPEARANCES.items():
            places, entities = self.appearances[way]
            if len(places) and stretch:
                near = (places.searchsorted(self.starts)[:, None] + range(-before, after)).clip(
                    0, len(places) - 1
                )
                pool.append(entities[near])
                distances.append(
                    stretch * (5 + abs(self.clock[places[near]] - self.clock[self.starts, None]))
                )
        order = np.hstack(distances).argsort(axis=1, kind="stable")
        candidates = np.full((len(tags), CANDIDATES), NO_ONE)
        for row, nearest in zip(
            candidates, np.take_along_axis(np.hstack(pool), order, 1).tolist(), strict=True
        ):
            chosen = [entity for entity in dict.fromkeys([-1, -2, *nearest]) if entity != NO_ONE][:CANDIDATES]
            row[: len(chosen)] = chosen
        return candidates

    def _nearness(self, candidates: Ints) -> Iterator[Column]:
        """How each candidate's appearances lie before, within and after each quotation.

        The arrays are [quotations, CANDIDATES, ways of appearing]. A key tells who appears, how and where.
        """
        size, ways = len(self.words), len(self.appearances)
        keys = np.concatenate(
            [
                (entities * ways + way) * size + places
                for way, (places, entities) in enumerate(self.appearances.values())
            ]
        )
        keys.sort()
        sought = candidates[..., None] * ways + np.arange(ways)
        own = sought * size
        starts, stops = self.starts[:, None, None], self.stops[:, None, None]
        first, stop = keys.searchsorted(own + starts), keys.searchsorted(own + stops)
        yield stop > first
        padded = np.concatenate([keys, [NO_ONE * ways * size - 1]])
        for nearest, edge, side in (first - 1, starts, -1), (stop, stops - 1, 1):
            found, place = np.divmod(padded[nearest], size)
            is_found = found == sought
            distance = np.where(is_found, abs(self.clock[place] - self.clock[edge]), FAR)
            paragraphs = np.where(is_found, abs(self.paragraphs[place] - self.paragraphs[edge]), FAR)
            between = np.where(is_found, abs(self.quotes_so_far[place] - self.quotes_so_far[edge]), FAR)
            between -= (side < 0) & ~self.is_spoken[place]
            is_nearest = is_found & (distance == distance.min(1, keepdims=True))
            yield from (_faded(distance / reach) for reach in (8, 60, SCENE))
            yield from ((paragraphs == count) & (self.paragraphs[-1] > 0) for count in range(3))
            yield from (between == 0, between == 1, is_nearest, is_nearest & (between == 0))
            horizon = self.clock.searchsorted(self.clock[edge] + side * SCENE).clip(0, size - 1)
            yield np.log1p(abs(keys.searchsorted(own + horizon) - (first if side < 0 else stop))) / 2

    def _traits(self, of: Counted) -> Iterator[Column]:
        """What each candidate is in the whole text."""
        counts: defaultdict[str, Counter[int]] = defaultdict(Counter)
        for person in self.people:
            entity = self.entities[person.index]
            counts["all"][entity] += 1
            counts[tag_kind(person)][entity] += 1
            if tag_kind(person) != "pronoun":
                counts["spoken of" if self.is_spoken[person.head] else "told of"][entity] += 1
            counts["plural"][entity] += person.profile.number == "plural"
            counts["no person"][entity] += person.mention.type != "person"
        for way in "tag", "narrated", "called", "named tag", "named in narration":
            counts[way].update(self.appearances[way][1].tolist())
        total = of(counts["all"]).clip(1)
        for trait in "name", "I", "description", "plural", "no person", "called":
            yield of(counts[trait]) / total
        spoken_of, told_of = of(counts["spoken of"]), of(counts["told of"])
        yield from (spoken_of / (spoken_of + told_of + 1), told_of == 0)
        for trait in "all", "name", "tag", "narrated", "named tag", "named in narration":
            yield np.log1p(of(counts[trait]).clip(0, 30)) / 3

    def _agreement(self, candidates: Ints, of: Counted) -> Iterator[Column]:
        """How each candidate fits the tag, and whoever is called."""
        sexes: Counter[int] = Counter()
        gendered: Counter[int] = Counter()
        for person in self.people:
            sexes[self.entities[person.index]] += _sex(person)
            gendered[self.entities[person.index]] += abs(_sex(person))
        sex = of(sexes) / (of(gendered) + 0.5)
        tags = [quote.tag for quote in self.quotes]
        is_tagged = candidates == _column([self.entities[tag.index] if tag else NO_ONE for tag in tags])
        kinds = _column([tag_kind(tag) for tag in tags])
        fit = sex * _column([_sex(tag) for tag in tags])
        for kind in "name", "I", "pronoun", "description":
            yield from (
                is_tagged & (kinds == kind),
                fit.clip(0) * (kinds == kind),
                fit.clip(None, 0) * (kinds == kind),
            )
        yield is_tagged * _column([self.certainty[tag.index] if tag else 0 for tag in tags])
        yield from (is_tagged * column for column in self._grounds(tags).T[:, :, None])
        yield is_tagged * _column([quote.is_said for quote in self.quotes])
        fit = sex * _column([sum(map(_sex, quote.vocatives[:1])) for quote in self.quotes])
        yield from (fit.clip(0), fit.clip(None, 0))
        told = [self.entities[quote.told.index] if quote.told else NO_ONE for quote in self.quotes]
        yield candidates == _column(told)

    def _grounds(self, tags: Sequence[Markable | None]) -> NDArray[np.float64]:
        """How a tag's entity was last named or described: within speech or not, and how long ago."""
        latest: dict[int, Markable] = {}
        grounds: dict[Markable | None, tuple[float, ...]] = {}
        for person in self.people:
            entity = self.entities[person.index]
            if tag_kind(person) != "pronoun":
                latest[entity] = person
            elif source := latest.get(entity):
                distance = self.clock[person.head] - self.clock[source.head]
                is_name = tag_kind(source) == "name"
                grounds[person] = (
                    self.is_spoken[source.head],
                    is_name,
                    exp(-distance / 60),
                    exp(-distance / SCENE),
                )
        return np.array([grounds.get(tag, (0, 0, 0, 0)) for tag in tags], float)

    def _voices(self, candidates: Ints) -> Iterator[Column]:
        """By all of a turn's words, and by what it calls its hearer: *papa*, *sir*, *Lizzy*."""
        turns = self.paragraphs[self.starts] if self.paragraphs[-1] else np.arange(len(self.quotes))
        tags = zip(turns.tolist(), (quote.tag for quote in self.quotes), strict=True)
        owner_of = {turn: self.entities[tag.index] for turn, tag in tags if tag}
        owners = np.array([owner_of.get(turn, -1) for turn in turns.tolist()])
        spoken = [quote.words[:OPENING] for quote in self.quotes]
        calls = [[vocative.head for vocative in quote.vocatives] for quote in self.quotes]
        for places, smoothing in (spoken, 1000), (calls, 4):
            numbers: dict[str, int] = {}
            texts = (self.words.texts[word].lower() for run in places for word in run)
            words = np.array([numbers.setdefault(text, len(numbers)) for text in texts], np.int64)
            lengths = np.array([len(run) for run in places])
            rows = np.arange(len(places)).repeat(lengths)
            odds = np.zeros(candidates.shape)
            np.add.at(odds, rows, likeness(words, turns[rows], owners[rows], candidates[rows], smoothing))
            yield np.tanh(odds / np.sqrt(1 + lengths[:, None]))


def _sex(person: Markable | None) -> int:
    return _SEXES.get(person.profile.sex or "", 0) if person else 0


def _column(values: Sequence[float] | Sequence[str]) -> NDArray[np.float64]:
    return np.array(values)[:, None]


def _faded(distance: NDArray[np.float64]) -> NDArray[np.float64]:
    """What half precision cannot hold is 0 from the start, since numpy is slow to round it there."""
    return np.exp(-distance, out=np.zeros_like(distance), where=distance < FADED)


def _stacked(columns: Iterable[Column]) -> NDArray[np.float16]:
    return np.stack([column.astype(np.float16) for column in columns], -1)


def _counter(candidates: Ints) -> Counted:
    distinct, places = np.unique(candidates, return_inverse=True)
    entities, places = distinct.tolist(), places.reshape(candidates.shape)
    return lambda counts: np.array([counts[entity] for entity in entities], float)[places]

"""Give each quotation a speaker and an addressee, by scores that `training.fit.speakers` fits."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from operator import attrgetter
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from anaphora.books.conversation import MOVES, Chain, decode
from anaphora.books.cues import CANDIDATES, NO_ONE, UNKNOWN, CueFinder, Cues
from anaphora.books.gaps import is_left_open, tag_kind
from anaphora.books.quotes import Quote
from anaphora.grammar.markable import Markable

WEIGHTS = Path(__file__).with_name("speakers.npz")
CONVERSATION = 120  # words of narration that end one
LOOK = 8  # quotations that are looked at on either side
BLOCK = 256  # quotations that are scored at once
LIKELY = 0.15  # the probability below which nobody is named
HIGHEST = 0.99
AS_DESCRIBED = 1  # log-odds for *the waiter* as written, since a wrong name misleads more than none
RUNNING_ON = 8  # log-odds
IMPOSSIBLE = -40.0

Array = NDArray[np.float32]
Weights = Mapping[str, Array]


def attribute(finder: CueFinder, weights: Weights | None = None) -> None:
    """Set the speaker, the addressee and the probability of each of the finder's quotes."""
    cues, quotes = finder.find(), finder.quotes
    chain = chain_of(cues.at(np.arange(len(quotes))[:, None]), weights or _fitted())
    _add_conventions(chain, finder, cues)
    mentions = _Mentions(finder)
    for quote, entities, [pairs] in zip(quotes, cues.entities.tolist(), decode(chain).pairs, strict=True):
        speaker = UNKNOWN + int(pairs[UNKNOWN:].sum(1).argmax())
        probability = float(pairs[speaker].sum())
        hearers = pairs[speaker] / probability if probability >= LIKELY else pairs.sum(0)
        addressee = UNKNOWN + int(hearers[UNKNOWN:].argmax())
        quote.speaker = quote.addressee = None
        if probability >= LIKELY:
            quote.speaker = mentions.nearest(entities[speaker], quote, [quote.tag])
            quote.probability = min(probability, HIGHEST)
        if hearers[addressee] >= LIKELY:
            quote.addressee = mentions.nearest(entities[addressee], quote, [quote.told, *quote.vocatives])
            quote.addressed = min(float(pairs[:, addressee].sum()), HIGHEST)


def _add_conventions(chain: Chain, finder: CueFinder, cues: Cues) -> None:
    """A name in a tag is the speaker, a speech without a closing mark goes on, and roles speak to roles."""
    roles = [finder.entities[quote.tag.index] for quote in finder.quotes if quote.is_staged and quote.tag]
    is_offstage = ~np.isin(cues.entities, roles) & (cues.entities >= 0)
    for step, quote in enumerate(finder.quotes):
        if quote.is_said and tag_kind(quote.tag) == "name":  # the first candidate is the tag's
            chain.speakers[step, :, np.arange(CANDIDATES) != UNKNOWN] = 2 * IMPOSSIBLE
        elif quote.is_said and tag_kind(quote.tag) == "description":
            chain.speakers[step, :, UNKNOWN] += AS_DESCRIBED
        if quote.is_staged:
            chain.addressees[step, :, is_offstage[step]] = IMPOSSIBLE
        if step and not quote.before and is_left_open(finder.scene.tree, finder.quotes[step - 1]):
            chain.moves[step, :, MOVES.index("goes on")] = chain.moves[step].max() + RUNNING_ON


def hidden_layers(cues: Cues, weights: Weights) -> tuple[Array, Array]:
    """For each candidate and for each quotation. The arrays of `cues` are [steps, chains, ...].

    The products are left stacked. As one large one, they would wake BLAS's threads, which then spin for long.
    """
    context = cues.of_turns @ weights["context"] + weights["candidate bias"]
    of_candidates = cues.of_candidates.astype(np.float32) @ weights["candidate"] + context[..., None, :]
    return of_candidates.clip(0), (cues.of_turns @ weights["turn"] + weights["turn bias"]).clip(0)


def chain_of(cues: Cues, weights: Weights, hidden: Iterable[tuple[Array, Array]] | None = None) -> Chain:
    """`hidden` has the layers for one run of steps after another."""
    starts = range(0, len(cues.entities), BLOCK)
    blocks = (cues.at(slice(start, start + BLOCK)) for start in starts)
    outputs = [
        (of_candidates @ weights["parts"], of_turns @ weights["moves"] + weights["move bias"])
        for of_candidates, of_turns in hidden or (hidden_layers(block, weights) for block in blocks)
    ]
    scores, moves = (np.concatenate(arrays, dtype=float) for arrays in zip(*outputs, strict=True))
    scores[cues.entities == NO_ONE] = IMPOSSIBLE
    same = np.roll(cues.entities, 1, 0)[..., :, None] == cues.entities[..., None, :]
    return Chain(scores[..., 0], scores[..., 1], moves, same & (cues.entities != NO_ONE)[..., None, :])


@cache
def _fitted() -> Weights:
    with np.load(WEIGHTS) as arrays:
        return {name: array.astype(np.float32) for name, array in arrays.items()}


class _Mentions:
    """Finds the mention that stands for an entity at a quotation."""

    def __init__(self, finder: CueFinder) -> None:
        self.entities = finder.entities
        self.any: defaultdict[int, list[Markable]] = defaultdict(list)
        self.telling: defaultdict[int, list[Markable]] = defaultdict(list)
        for person in finder.people:
            self.any[self.entities[person.index]].append(person)
            if tag_kind(person) != "pronoun":
                self.telling[self.entities[person.index]].append(person)

    def nearest(self, entity: int, quote: Quote, preferred: Sequence[Markable | None]) -> Markable | None:
        for mention in preferred:
            if mention and self.entities[mention.index] == entity:
                return mention
        mentions = self.telling.get(entity) or self.any[entity]
        after = bisect_left(mentions, quote.words.start, key=attrgetter("head"))
        around = mentions[max(0, after - 1) : after + 1]
        return min(around, key=lambda mention: abs(mention.head - quote.words.start), default=None)


def earlier_than(quotes: Sequence[Quote], i: int) -> list[Quote]:
    """The conversation before a quotation, latest first."""
    first = i
    while first > max(0, i - LOOK) and len(quotes[first].before) <= CONVERSATION:
        first -= 1
    return list(reversed(quotes[first:i]))


def later_than(quotes: Sequence[Quote], i: int) -> list[Quote]:
    stop = i + 1
    while stop < min(len(quotes), i + LOOK) and len(quotes[stop].before) <= CONVERSATION:
        stop += 1
    return list(quotes[i + 1 : stop])

"""Score the cast and the speakers of whole novels. No system sees the list of characters."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from operator import attrgetter

from anaphora.core.document import Mention, Span
from anaphora.core.entities import Quotation
from anaphora.evaluation.assignment import best_pairs
from anaphora.evaluation.tasks import Tally, Task
from anaphora.formats.alignment import transfer
from anaphora.formats.corpora.pdnc import Novel, Speech
from anaphora.result import Resolution

KINDS = ("explicit", "anaphoric", "implicit")
LEAD = 80  # characters of a mention that may come before its name

Hits = list[tuple[str, bool]]  # each with the group that it counts in


class Casting:
    """A result's entities, paired one to one with a novel's characters so that the most answers are right.

    So a character who is split loses all but one part, and of two who are merged, one is lost.
    """

    def __init__(self, novel: Novel, result: Resolution) -> None:
        self.novel = novel
        self._quotations = sorted(result.quotations, key=attrgetter("start"))
        mentions = [(mention, entity.id) for entity in result.entities for mention in entity.mentions]
        self._mentions = sorted(mentions, key=lambda pair: pair[0].start)
        self.names = {**novel.listed, **novel.annotated}
        self.bearers = {span: self._bearer(span) for span in self.names}
        self.quotations = [self._quotation(speech) for speech in novel.speeches]
        self.speakers = [quotation.entity if quotation else None for quotation in self.quotations]
        answers = [(self.names[span], entity) for span, entity in self.bearers.items()]
        answers += zip((speech.speaker for speech in novel.speeches), self.speakers, strict=True)
        self.characters = _pairing(answers)

    def character_of(self, entity: int | None) -> str | None:
        return None if entity is None else self.characters.get(entity)

    def is_right(self, entity: int | None, character: str) -> bool:
        return self.character_of(entity) == character

    def speaker_hits(self) -> Hits:
        answers = zip(self.novel.speeches, self.speakers, strict=True)
        return [(speech.kind, self.is_right(entity, speech.speaker)) for speech, entity in answers]

    def name_hits(self) -> Hits:
        return [
            (
                "annotated" if span in self.novel.annotated else "listed",
                self.is_right(entity, self.names[span]),
            )
            for span, entity in self.bearers.items()
        ]

    def _bearer(self, name: Span) -> int | None:
        """The entity of the mention that a name heads. Of several, it is the one nearest in length."""
        start, end = name
        first, stop = (
            bisect_left(self._mentions, offset, key=lambda pair: pair[0].start)
            for offset in (start - LEAD, end)
        )
        found = [
            (abs(mention.start - start) + abs(mention.end - end), entity)
            for mention, entity in self._mentions[first:stop]
            if _is_headed_by(mention, name)
        ]
        return min(found)[1] if found else None

    def _quotation(self, speech: Speech) -> Quotation | None:
        """The one that holds the most of a speech."""
        overlaps: Counter[Quotation] = Counter()
        for start, end in speech.parts:
            first = max(0, bisect_right(self._quotations, start, key=attrgetter("start")) - 1)
            stop = bisect_left(self._quotations, end, key=attrgetter("start"))
            for quotation in self._quotations[first:stop]:
                overlaps[quotation] += max(0, min(end, quotation.end) - max(start, quotation.start))
        return max(+overlaps, key=overlaps.__getitem__, default=None)


class Novels(Task):
    """Whole books, with each quotation's speaker and each character's names."""

    def __init__(self, novels: list[Novel]) -> None:
        self.novels = novels
        self.keys = [Resolution(novel.document) for novel in novels]
        self.settings = {"metric": "pdnc"}

    def tally(self, results: Sequence[Resolution]) -> Tally:
        castings = [
            Casting(novel, transfer(result, novel.document))
            for novel, result in zip(self.novels, results, strict=True)
        ]
        tally = Tally(chosen="speakers")
        speakers = [casting.speaker_hits() for casting in castings]
        names = [casting.name_hits() for casting in castings]
        self._add(tally, "Speakers right", speakers, KINDS)
        self._add(tally, "Names right", names, ("annotated", "listed"))
        for casting in castings:
            tally.choices += map(casting.character_of, casting.speakers)
        return tally

    def _add(self, tally: Tally, section: str, books: Sequence[Hits], kinds: Sequence[str]) -> None:
        tally.add_shares(section, [[("all", hit) for _, hit in hits] for hits in books])
        tally.add_shares(f"{section} by kind", [[hit for hit in hits if hit[0] in kinds] for hits in books])
        by_novel = [
            [(str(key.id), hit) for _, hit in hits] for key, hits in zip(self.keys, books, strict=True)
        ]
        tally.add_shares(f"{section} by novel", by_novel)


def _is_headed_by(mention: Mention, name: Span) -> bool:
    """A mention without a head must end where the name does, or with a possessive ending after it."""
    start, end = name
    if mention.head:
        return start <= mention.head[0] < end
    return mention.end in (end, end + 2)


def _pairing(answers: Iterable[tuple[str, int | None]]) -> dict[int, str]:
    """A character for some entities, given which entity was answered where each character was meant."""
    counts = Counter((character, entity) for character, entity in answers if entity is not None)
    characters = sorted({character for character, _ in counts})
    numbers = {character: number for number, character in enumerate(characters)}
    weights = {(numbers[character], entity): count for (character, entity), count in counts.items()}
    return {entity: characters[number] for number, entity in best_pairs(weights)}

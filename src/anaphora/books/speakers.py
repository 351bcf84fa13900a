"""Give each quotation a speaker and an addressee. Where no tag names the speaker, the cues around it vote."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from math import exp, fsum

from anaphora.books.quotes import Quote
from anaphora.books.scene import Scene
from anaphora.grammar.markable import Markable
from anaphora.text.words import Words

CONVERSATION = 120  # words of narration that end one
LOOK = 8  # quotations that are looked at on either side
TAGGED = 0.95

# Log-odds, tuned on LitBank's train split. After the comma stands what lies between the two quotations.
VOTES: dict[str, float] = {
    "last speaker, same sentence": 4.0,
    "last speaker, same paragraph": 4.0,
    "last speaker, after a tag": 1.6,
    "last speaker, after narration": 0.6,
    "last speaker, adjacent": -0.6,
    "last speaker, far": -0.2,
    "other speaker, same sentence": 0.2,
    "other speaker, after a tag": 1.2,
    "other speaker, after narration": 0.8,
    "other speaker, adjacent": 1.9,
    "next speaker, same sentence": 3.0,
    "next speaker, same paragraph": 3.0,
    "next speaker, after narration": -0.1,
    "next speaker, adjacent": -2.0,
    "speaker after next": 1.1,
    "tagged nearby": 0.5,
    "subject just before": 1.4,
    "subject in this paragraph": 1.9,
    "subject before": 0.3,
    "subject just after": 0.4,
    "mentioned nearby": 0.2,
    "addressed last": 1.1,
    "addressed next": 0.9,
    "addressed here": -2.0,
    "named here": -1.4,
    "no one person": -1.5,
}

Cue = tuple[Markable, str]


class Attribution:
    def __init__(
        self, scene: Scene, words: Words, quotes: Sequence[Quote], entity_of: Callable[[Markable], int]
    ) -> None:
        self.scene, self.quotes, self.entity_of = scene, quotes, entity_of
        self.paragraphs = words.opens_paragraph.cumsum().tolist()
        self.has_paragraphs = bool(self.paragraphs and self.paragraphs[-1])

    def run(self) -> None:
        for i, quote in enumerate(self.quotes):
            if quote.tag:
                quote.speaker, quote.probability = quote.tag, TAGGED
            elif candidates := self.candidates(i):
                # A plain sum would round by the order of the set, which differs from run to run.
                odds = {
                    speaker: exp(fsum(VOTES.get(cue, 0) for cue in cues))
                    for speaker, cues in candidates.items()
                }
                quote.speaker = max(odds, key=odds.__getitem__)
                quote.probability = odds[quote.speaker] / (1 + sum(odds.values()))
        for i, quote in enumerate(self.quotes):
            quote.addressee = next(
                (hearer for hearer in self._hearers(i) if not self._speaks(hearer, quote)), None
            )

    def candidates(self, i: int) -> dict[Markable, set[str]]:
        """A mention of each entity that might speak, with its cues."""
        mentions: dict[int, Markable] = {}
        cues: defaultdict[int, set[str]] = defaultdict(set)
        for markable, cue in (*self._narration_cues(i), *self._dialogue_cues(i)):
            mentions.setdefault(self.entity_of(markable), markable)
            cues[self.entity_of(markable)].add(cue)
        quote = self.quotes[i]
        for person in self.scene.people(quote.words):
            if not person.pronoun:
                cues[self.entity_of(person)].add(
                    "addressed here" if person in quote.vocatives else "named here"
                )
        for entity, person in mentions.items():
            if person.profile.number != "singular" or person.mention.type != "person":
                cues[entity].add("no one person")
        return {markable: cues[entity] for entity, markable in mentions.items()}

    def _narration_cues(self, i: int) -> Iterator[Cue]:
        quote, scene, tree = self.quotes[i], self.scene, self.scene.tree
        last_tag = self.quotes[i - 1].tag if i else None
        before = quote.before[-CONVERSATION:]
        subjects = [person for person in scene.subjects(before) if person is not last_tag]
        main = [
            person
            for person in subjects
            if tree.deprels[tree.heads[person.head]] in ("root", "conj", "parataxis")
        ]
        for person in main[-1:]:
            yield person, "subject just before"
            if self.has_paragraphs and self.paragraphs[person.head] == self.paragraphs[quote.words.start]:
                yield person, "subject in this paragraph"
        yield from ((person, "subject before") for person in reversed(subjects))
        yield from ((person, "subject just after") for person in scene.subjects(quote.after[:12])[:1])
        for words in (before, quote.after[:30]):
            yield from ((person, "mentioned nearby") for person in scene.people(words))

    def _dialogue_cues(self, i: int) -> Iterator[Cue]:
        earlier, later = earlier_than(self.quotes, i), later_than(self.quotes, i)
        if i and (last := self.quotes[i - 1]).speaker:
            gap = self._gap(i)
            yield last.speaker, f"last speaker, {gap}"
            others = (
                turn.speaker for turn in earlier if turn.speaker and not self._speaks(turn.speaker, last)
            )
            if other := next(others, None):
                yield other, f"other speaker, {gap}"
        for turn in earlier[:1]:
            yield from (
                (hearer, "addressed last") for hearer in (*turn.vocatives, *filter(None, [turn.told]))
            )
        for turn in later[:1]:
            yield from ((hearer, "addressed next") for hearer in turn.vocatives)
            if turn.tag:
                yield turn.tag, f"next speaker, {self._gap(i + 1)}"
        if len(later) > 1 and later[1].tag and self._gap(i + 1) == self._gap(i + 2) == "adjacent":
            yield later[1].tag, "speaker after next"
        yield from ((turn.tag, "tagged nearby") for turn in (*earlier, *later) if turn.tag)

    def _gap(self, i: int) -> str:
        """What lies between a quotation and the one before."""
        quote, last, tree = self.quotes[i], self.quotes[i - 1], self.scene.tree
        is_joined = self.paragraphs[last.words[-1]] == self.paragraphs[quote.words.start]
        ends = sum(tree.tokens[word].text in (".", "!", "?") for word in quote.before[: CONVERSATION + 1])
        if len(quote.before) > CONVERSATION:
            return "far"
        if not quote.before:
            is_unclosed = tree.tokens[last.words[-1]].text in (
                ".",
                "!",
                "?",
                ",",
                ":",
            )  # a speech that runs on
            return "same sentence" if is_unclosed else "adjacent"
        if not ends and is_joined:
            return "same sentence"
        if self.has_paragraphs and is_joined:
            return "same paragraph"
        if ends <= 1 and last.tag and last.tag.head in quote.before:
            return "adjacent" if self.has_paragraphs else "after a tag"
        return "after narration"

    def _hearers(self, i: int) -> Iterator[Markable]:
        """From the likeliest down: whoever is called or told, and then whoever else speaks."""
        quote, earlier, later = self.quotes[i], earlier_than(self.quotes, i), later_than(self.quotes, i)
        same = [
            quote,
            *(
                turn
                for turn in (*earlier[:1], *later[:1])
                if turn.speaker and self._speaks(turn.speaker, quote)
            ),
        ]
        for turn in same:
            yield from filter(None, (*turn.vocatives[:1], turn.told))
        yield from (turn.speaker for turn in (*earlier[:3], *later[:3], *earlier[3:]) if turn.speaker)

    def _speaks(self, markable: Markable, quote: Quote) -> bool:
        return quote.speaker is not None and self.entity_of(markable) == self.entity_of(quote.speaker)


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

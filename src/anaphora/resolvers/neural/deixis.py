"""*I* and *you* follow the speaker and the addressee, in quotations and in the turns of a transcript."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
from msgspec.structs import replace

from anaphora.books.cues import CueFinder
from anaphora.books.quotes import Quote, find_quotes
from anaphora.books.scene import Scene
from anaphora.books.speakers import attribute
from anaphora.books.stage import labels_of
from anaphora.grammar.agreement import clash
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.markable import Markable
from anaphora.grammar.naming import short_name
from anaphora.resolvers.decisions import Decision
from anaphora.text.quotations import number_quotations, without_marks
from anaphora.text.runs import runs_of
from anaphora.text.words import Words

LABELLED = 0.95  # that a turn's *I* is its speaker
ADDRESSED = 0.85  # that *you* is the addressee, where that is right
HOLDING_FORTH = 0.3  # the same in a long turn or among many, where it is mostly anyone or everyone
OVERRULING = 0.6  # the probability from which a speaker outweighs the link of a tag's pronoun
SHORT_TURN = 25  # words
NEAR = 8  # turns on either side in which an addressee is sought
CHAIN = 30  # links that are followed back in search of a name


class Deixis:
    """Made before decoding, to set the `spoken` pronouns aside, and applied after it."""

    def __init__(self, tree: Dependencies, markables: Sequence[Markable], words: Words) -> None:
        self.tree, self.markables, self.words = tree, markables, words
        self.scene = Scene(tree, markables)
        self.labels = labels_of(tree, markables)  # of a play's speeches
        self.quotes = find_quotes(self.scene, words, self.labels)
        self.attribute: Callable[[CueFinder], None] = attribute  # fitting takes the cues instead
        self.names: dict[int, str] = {}  # the mention that stands for each speaker of a transcript
        self._in_quotes = {quote: list(self._deictics(quote.words, quoted=True)) for quote in self.quotes}
        self._turns = self._find_turns()
        self._named_speakers = sum(map(bool, words.speaker_names))
        self.spoken = {pronoun.index for pronouns in self._in_quotes.values() for pronoun in pronouns}
        self.spoken |= {
            pronoun.index for run, _ in self._turns for pronoun in self._deictics(run, quoted=False)
        }
        self.spoken -= self.names.keys()

    def apply(self, decisions: list[Decision]) -> None:
        for i, (run, speaker) in enumerate(self._turns):
            is_direct = bool(self.scene.vocatives(run)) or (
                len(run) <= SHORT_TURN and self._named_speakers == 2
            )
            pronouns = list(self._deictics(run, quoted=False))
            addressed = ADDRESSED if is_direct else HOLDING_FORTH
            self._assign(
                decisions, pronouns, speaker, self._addressee(i, decisions), LABELLED, LABELLED * addressed
            )
        if self.quotes:
            entities = [decision.entity for decision in decisions]
            certainty = [decision.probability or 0 for decision in decisions]
            self.attribute(CueFinder(self.scene, self.words, self.quotes, entities, certainty))
        for quote in self.quotes:
            self._follow_speaker(decisions, quote)
        for quote, pronouns in self._in_quotes.items():
            addressed = ADDRESSED * quote.addressed
            self._assign(decisions, pronouns, quote.speaker, quote.addressee, quote.probability, addressed)

    def _follow_speaker(self, decisions: list[Decision], quote: Quote) -> None:
        """Where the conversation shows that the *she* of *she said* is someone else, it goes to her."""
        tag, speaker = quote.tag, quote.speaker
        if tag and speaker and tag.is_anaphor and not speaker.pronoun and quote.probability >= OVERRULING:
            probability = round(quote.probability, 4)
            entity = decisions[speaker.index].entity
            if entity != decisions[tag.index].entity and not clash(tag.profile, speaker.profile):
                decisions[tag.index] = Decision(entity, speaker.index, probability, rule="speaker")

    def _addressee(self, turn: int, decisions: Sequence[Decision]) -> Markable | None:
        """Whoever a turn calls by name, or else the nearest other speaker."""
        run, speaker = self._turns[turn]
        near = (*reversed(self._turns[max(0, turn - NEAR) : turn]), *self._turns[turn + 1 : turn + 1 + NEAR])
        for other in (*self.scene.vocatives(run), *(neighbour for _, neighbour in near)):
            if not (other and speaker and decisions[other.index].entity == decisions[speaker.index].entity):
                return other
        return None

    def _assign(
        self,
        decisions: list[Decision],
        pronouns: Sequence[Markable],
        speaker: Markable | None,
        addressee: Markable | None,
        probability: float,
        addressed: float,
    ) -> None:
        for pronoun in (deictic for deictic in pronouns if deictic.index in self.spoken):
            is_first = pronoun.profile.person == 1
            if target := speaker if is_first else addressee:
                decisions[pronoun.index] = Decision(
                    decisions[target.index].entity,
                    self._named(decisions, target.index),
                    round(probability if is_first else addressed, 4),
                    rule="speaker" if is_first else "addressee",
                )
            elif (antecedent := decisions[pronoun.index].antecedent) is not None:  # which may have moved
                decisions[pronoun.index] = replace(
                    decisions[pronoun.index], entity=decisions[antecedent].entity
                )

    def _named(self, decisions: Sequence[Decision], mention: int) -> int:
        """Where a mention's links lead to a name or description, that one."""
        at: int | None = mention
        for _ in range(CHAIN):
            if at is None:
                break
            if not self.markables[at].pronoun:
                return at
            at = decisions[at].antecedent
        return mention

    def _deictics(self, run: range, *, quoted: bool) -> Iterator[Markable]:
        """The singular *I* and *you* of some speech, less those of any quotation within it."""
        pronouns = self.scene.deictics(run)
        if not pronouns:
            return
        if quoted:
            inner = without_marks(self.tree.tokens, run)
            tokens = self.tree.tokens[inner.start : inner.stop]
            nested = number_quotations(self.tree.document, tokens, np.zeros(len(inner), bool))
            yield from (
                deictic
                for deictic in pronouns
                if deictic.head not in inner or not nested[deictic.head - inner.start]
            )
        else:
            yield from (deictic for deictic in pronouns if not self.words.quotations[deictic.head])

    def _find_turns(self) -> list[tuple[range, Markable | None]]:
        """Each turn with its speaker: its label, or else a mention of the name, or else the first *I*."""
        if self.labels or not self.words.speaker_names:
            return []
        numbered = ((run, self.words.speakers[run.start]) for run in runs_of(self.words.speakers))
        runs = [(run, self.words.speaker_names[number - 1]) for run, number in numbered if number]
        labels = {turn.label for turn in self.tree.document.turns or ()}
        proper = (markable for markable in reversed(self.markables) if markable.mention.form == "proper")
        stand_ins = {short_name(self.tree, markable.mention).lower(): markable for markable in proper}
        for run, name in runs:
            first = next(
                (markable for markable in self._deictics(run, quoted=False) if markable.profile.person == 1),
                None,
            )
            if first and (not name or stand_ins.setdefault(name.lower(), first) is first):
                self.names[first.index] = name
        turns = []
        for run, name in runs:
            labelled = (person for person in self.scene.people(run[:24]) if person.mention.span in labels)
            turns.append((run, next(labelled, stand_ins.get(name.lower()))))
        return turns

"""What the cast is decided from: a text's people, its narration and its turns of speech."""

from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from anaphora.books.chapters import chapters_of
from anaphora.books.quotes import Quote
from anaphora.books.writers import Part, parts_of
from anaphora.core.pronouns import Gender
from anaphora.grammar.address import ROLES, Role
from anaphora.grammar.markable import Markable
from anaphora.grammar.names import Name
from anaphora.resolvers.neural.deixis import Deixis

SHORTEST = 4000  # words. The decoder's weights are fitted on texts of up to half that.
WORDS_TO_A_PERSON = 40  # in fiction, *I*, *he* and *she* are commoner than this
WORDS_TO_A_TAG = 3000
PAUSE = 40  # words of narration between a turn and its reply


@dataclass
class Turn:
    """The speech of one paragraph. It `replies` if it closely follows the turn before."""

    quotes: list[Quote]
    replies: bool
    tag: Markable | None = None
    vocatives: list[Markable] = field(default_factory=list)
    people: list[Markable] = field(default_factory=list)


def is_story(deixis: Deixis) -> bool:
    """Whether a text is long, tells of people, and says who speaks. A report or a play is not."""
    length = len(deixis.words)
    if length < SHORTEST:
        return False
    pronouns = (markable.pronoun for markable in deixis.markables if markable.pronoun)
    personal = sum(pronoun.family in ("i", "he", "she") for pronoun in pronouns)
    tags = sum(quote.tag is not None for quote in deixis.quotes)
    is_narrated = 2 * int((deixis.words.speakers > 0).sum()) < length and 2 * len(deixis.labels) < tags
    return is_narrated and personal * WORDS_TO_A_PERSON >= length and tags * WORDS_TO_A_TAG >= length


class Story:
    """`narrators` are the decoder's entities that tell it, and `told` the mentions that must not move."""

    def __init__(
        self, deixis: Deixis, names: Mapping[int, Name], narrators: Collection[int], told: Collection[int]
    ) -> None:
        self.tree, self.markables, self.words = deixis.tree, deixis.markables, deixis.words
        self.narrators, self.told, self.spoken = narrators, told, deixis.spoken
        self.names = {mention: name for mention, name in names.items() if not name.thing}
        self.is_spoken: list[bool] = ((self.words.quotations > 0) | (self.words.speakers > 0)).tolist()
        self.narration = [  # the forms of *I* outside speech
            markable.index
            for markable in self.markables
            if markable.pronoun and markable.pronoun.family == "i" and not self.is_spoken[markable.head]
        ]
        self.roles = {
            markable.index: role
            for markable in self.markables
            if markable.index not in names and (role := self._role(markable))
        }
        self.turns = list(self._turns(deixis))
        self._starts = [turn.quotes[0].words.start for turn in self.turns]
        self._headed_by = {markable.head: markable for markable in self.markables}

    @cached_property
    def parts(self) -> list[Part]:
        return parts_of(self.words, [self.markables[mention] for mention in self.names])

    @cached_property
    def chapters(self) -> list[int]:
        """The first word of each."""
        document = self.tree.document
        return [document.covering(chapter.span).start for chapter in chapters_of(document)]

    def turn_number(self, word: int) -> int | None:
        number = bisect_right(self._starts, word) - 1
        return number if number >= 0 and word < self.turns[number].quotes[-1].words.stop else None

    def turn_at(self, word: int) -> Turn | None:
        number = self.turn_number(word)
        return None if number is None else self.turns[number]

    def possessor(self, markable: Markable) -> Markable | None:
        possessors = self.tree.dependents(markable.head, "nmod:poss")
        return self._headed_by.get(possessors[0]) if possessors else None

    def sex_of(self, markable: Markable) -> Gender | None:
        """What a pronoun or a common noun states."""
        if role := self.roles.get(markable.index):
            return role.sex
        return None if markable.profile.guessed else markable.profile.sex

    def is_bare(self, markable: Markable) -> bool:
        """Whether a noun has nothing to say which one is meant, as in *Mamma is out*."""
        return not self.tree.dependents(markable.head, "det", "nmod:poss", "nmod", "compound")

    def narrated_places(self, mentions: Iterable[int]) -> Iterator[int]:
        heads = (self.markables[mention].head for mention in mentions)
        return (head for head in heads if not self.is_spoken[head])

    def _role(self, markable: Markable) -> Role | None:
        if markable.pronoun or markable.mention.form == "clause" or markable.profile.number == "plural":
            return None
        role = ROLES.get(self.tree.lower(markable.head).replace("’", "'"))
        if role is None or not (role.sex or markable.mention.type == "person"):
            return None
        following = self.tree.tokens[markable.head + 1 : markable.head + 2]
        is_in_law = bool(role.kinship and following and following[0].text == "-")
        return role._replace(kinship="") if is_in_law else role

    def _turns(self, deixis: Deixis) -> Iterator[Turn]:
        paragraphs = self.words.opens_paragraph.cumsum().tolist()
        turn = None
        for quote in deixis.quotes:
            last = turn.quotes[-1].words if turn else None
            if not (turn and last and paragraphs[last[-1]] == paragraphs[quote.words.start]):
                turn = Turn([], replies=last is not None and quote.words.start - last.stop <= PAUSE)
                yield turn
            turn.quotes.append(quote)
            turn.tag = turn.tag or quote.tag
            turn.vocatives += quote.vocatives
            turn.people += (person for person in deixis.scene.people(quote.words) if not person.pronoun)

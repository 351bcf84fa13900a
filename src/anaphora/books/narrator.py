"""The *I* that tells a book. Others call it by a name that its own narration seldom uses."""

from collections import Counter
from collections.abc import Iterator, Sequence

from anaphora.books.characters import Characters
from anaphora.books.quotes import Quote
from anaphora.books.speakers import earlier_than, later_than
from anaphora.grammar.gender import is_title
from anaphora.grammar.markable import Markable
from anaphora.grammar.names import Name
from anaphora.text.words import Words

SUSTAINED = 200  # forms of *I* outside speech, from which a text has a narrator
ESTABLISHED = 10  # of them, from which an entity is one
CALLS = 3  # by a name, from which it can be the narrator's
NARRATED = 0.2  # the share of that name's mentions that may lie outside speech


class Narrator:
    """Keeps other names out of a narrator's entity. If the text gives its own away, every *I* bears that."""

    def __init__(
        self, markables: Sequence[Markable], words: Words, quotes: Sequence[Quote], characters: Characters
    ) -> None:
        is_spoken = ((words.quotations > 0) | (words.speakers > 0)).tolist()
        pronouns = {told.index for told in markables if _is_i(told) and not is_spoken[told.head]}
        self._pronouns = pronouns if len(pronouns) >= SUSTAINED else set()
        self.name = _name_of(markables, words, quotes, characters) if self._pronouns else None
        self._characters = characters
        self._sizes: Counter[int] = Counter()  # of each entity's narration
        self._latest: tuple[int, int] | None = None  # the last *I*, and its entity

    def add(self, mention: int, entity: int) -> None:
        if mention in self._pronouns:
            self._sizes[entity] += 1
            self._latest = mention, entity

    @property
    def entities(self) -> set[int]:
        return {entity for entity, size in self._sizes.items() if size >= ESTABLISHED}

    def admits(self, mention: int, entity: int) -> bool:
        """Whether a mention's name, or the narrator's for an *I*, can be an entity's."""
        name = self._name_at(mention)
        if name is None:
            return True
        if name == self.name:
            return self._characters.relation(name, entity) in ("variant", None)
        return self._sizes[entity] < ESTABLISHED or self._characters.relation(name, entity) == "variant"

    def latest_for(self, mention: int) -> tuple[int, int] | None:
        """For a mention that bears the narrator's name, the last *I* and its entity."""
        return self._latest if self.name and self._name_at(mention) == self.name else None

    def _name_at(self, mention: int) -> Name | None:
        if not self._pronouns:
            return None
        return self.name if mention in self._pronouns else self._characters.of.get(mention)


def _name_of(
    markables: Sequence[Markable], words: Words, quotes: Sequence[Quote], characters: Characters
) -> Name | None:
    votes: Counter[Name] = Counter()
    for vocative, vote in _calls(quotes):
        if (name := characters.of.get(vocative.index)) and _is_name(vocative, name):
            votes[name] += vote
    narrated = Counter(name for i, name in characters.of.items() if not words.quotations[markables[i].head])
    likely = (name for name, count in votes.most_common() if count >= CALLS)
    return next((name for name in likely if narrated[name] <= NARRATED * characters.counts[name]), None)


def _calls(quotes: Sequence[Quote]) -> Iterator[tuple[Markable, int]]:
    """Vocatives with their votes: for, in a speech next to the narrator's, and against, in the narrator's."""
    for i, quote in enumerate(quotes):
        if quote.vocatives:
            beside = *earlier_than(quotes, i)[:1], *later_than(quotes, i)[:1]
            is_to_narrator = any(_is_i(neighbour.tag) for neighbour in beside)
            vote = -1 if _is_i(quote.tag) else int(is_to_narrator)
            for vocative in quote.vocatives:
                yield vocative, vote


def _is_i(markable: Markable | None) -> bool:
    return markable is not None and markable.pronoun is not None and markable.pronoun.family == "i"


def _is_name(vocative: Markable, name: Name) -> bool:
    """Not *sir*, *Miss* or *old chap*."""
    return not (name.thing or vocative.mention.text.islower() or is_title(name.given or name.family))

"""The people that a text mentions, by where they stand in it."""

from bisect import bisect_left
from collections.abc import Sequence

from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.gender import is_title
from anaphora.grammar.markable import Markable

_SPEAKING_TYPES = ("person", "organization", "animal")


class Scene:
    """`markables` are in the order of their anchors, which is the order of their decisions."""

    def __init__(self, tree: Dependencies, markables: Sequence[Markable]) -> None:
        self.tree = tree
        people = (
            person
            for person in markables
            if person.mention.type in _SPEAKING_TYPES and not person.is_reflexive
        )
        self._people = sorted(people, key=lambda person: (person.head, -len(person.words)))
        self._heads = [person.head for person in self._people]
        self._deictics = [
            markable
            for markable in markables
            if markable.pronoun and markable.pronoun.family in ("i", "you") and not self._is_plural(markable)
        ]

    def deictics(self, words: range) -> list[Markable]:
        """The forms of *I* and *you* among some words, but for those that are plainly plural."""
        first, stop = (
            bisect_left(self._deictics, i, key=lambda markable: markable.head)
            for i in (words.start, words.stop)
        )
        return self._deictics[first:stop]

    def people(self, words: range) -> list[Markable]:
        """The mentions of people whose heads are among some words."""
        return self._people[bisect_left(self._heads, words.start) : bisect_left(self._heads, words.stop)]

    def subjects(self, words: range) -> list[Markable]:
        return [person for person in self.people(words) if person.role == "subject"]

    def vocatives(self, words: range) -> list[Markable]:
        return [
            person for person in self.people(words) if not person.pronoun and self._is_vocative(person, words)
        ]

    def _is_vocative(self, markable: Markable, speech: range) -> bool:
        """One person, by the tree, or else a name or title that is set off, and no apposition or subject."""
        tree, deprel = self.tree, self.tree.deprels[markable.head]
        if markable.profile.number == "plural" or tree.lower(markable.words.start) in (
            "you",
            "everybody",
            "everyone",
        ):
            return False
        if deprel == "vocative":
            return True
        edges = [i for i in (markable.words.start - 1, markable.words.stop) if i in speech]
        marks = [tree.tokens[i].text for i in edges]
        is_set_off = "," in marks and not any(mark[0].isalnum() for mark in marks)
        above = tree.heads[markable.head]
        is_placed = deprel in ("appos", "conj") and any(
            not person.pronoun for person in self.people(range(above, above + 1))
        )
        is_bare = markable.mention.form == "proper" or is_title(tree.lower(markable.head))
        has_article = tree.lower(markable.words.start) in ("a", "an", "the", "his", "her", "your", "their")
        return is_set_off and is_bare and not (has_article or is_placed) and markable.role != "subject"

    def _is_plural(self, pronoun: Markable) -> bool:
        words = [token.text.lower() for token in self.tree.tokens[pronoun.head : pronoun.head + 2]]
        return words[0] == "yourselves" or (words[0] == "you" and words[-1] in ("all", "both", "two", "guys"))

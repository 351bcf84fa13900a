"""Give each designation to a character, the best attested first, by a log-linear choice."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from heapq import nlargest
from pathlib import Path

from anaphora.grammar.nicknames import full_forms
from anaphora.resolvers.neural.cast.designations import Character, Designation
from anaphora.resolvers.neural.cast.likeness import (
    STEM,
    Likeness,
    are_apart,
    has_office,
    plain_title,
    usual_names,
)
from anaphora.resolvers.neural.ranking import Option, rank

WEIGHTS = Path(__file__).with_name("weights.json")
EVEN = 0.5
NAMESAKES = 8  # characters that are remembered for each word of a name
TIED = 3  # characters that each kind of tie puts forward

_TELLING_TIES = ("linked to", "linked from", "decoded", "answered by", "answers to", "apposed")

# Picks one of the options for a designation. There is one for each character, and then one for a new one.
Judge = Callable[[Designation, Sequence[Character], Sequence[Option]], int]


@cache
def shipped_weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS.read_text(encoding="utf-8"))
    return weights


def likeliest(designation: Designation, characters: Sequence[Character], options: Sequence[Option]) -> int:
    """A merge does more harm than a split, so a new character wins unless one other is likelier than not."""
    best = max(range(len(options)), key=lambda number: options[number].probability)
    return best if options[best].probability >= EVEN else len(characters)


class Cast:
    """Narrators come first, then names from the commonest down, and last the relatives of those people."""

    def __init__(
        self, designations: Sequence[Designation], weights: Mapping[str, float], judge: Judge = likeliest
    ) -> None:
        self._weights, self._judge = weights, judge
        self._likeness = Likeness(designations)
        self.of: dict[Designation, Character] = {}
        self.probabilities: dict[Designation, float] = {}
        self.relatives: dict[tuple[Character, str], Character] = {}
        self._by_word: defaultdict[str, dict[Character, Designation]] = defaultdict(dict)
        self._narrators: list[Designation] = []
        self._told: dict[int, Character] = {}
        self._families: defaultdict[str, dict[str, None]] = defaultdict(dict)  # the words of full names
        by_size = sorted(designations, key=len, reverse=True)
        for designation in by_size:
            name = designation.name
            office = plain_title(designation.title) if has_office(designation) else ""
            for word in (name.given, office):
                if word and name.family:
                    self._families[word][name.family] = self._families[name.family][word] = None
        for designation in by_size:
            if designation.kind == "narrator":
                self._narrators.append(designation)
                self._add(designation, self._known(designation) or Character(), 1)
        for designation in by_size:
            if designation.kind == "name":
                self._add(designation, *self._choose(designation))
        for designation in by_size:
            if designation.kind == "name" and designation is self.of[designation].designations[0]:
                self._reconsider(designation)
        self._decide_relatives(designation for designation in by_size if designation.kind == "kin")

    def _known(self, designation: Designation) -> Character | None:
        return None if designation.entity is None else self._told.setdefault(designation.entity, Character())

    def _choose(self, designation: Designation, owner: Character | None = None) -> tuple[Character, float]:
        if known := self._known(designation):
            return known, 1
        own = self.of.get(designation)
        characters = [
            character
            for character in dict.fromkeys(map(self.of.__getitem__, self._candidates(designation, owner)))
            if character not in (own, owner)
            and (own is None or len(character.designations[0]) >= len(designation))
        ]
        moving = usual_names(own) if own else [designation]
        if designation.kind == "name":
            characters = [
                character
                for character in characters
                if not any(are_apart(name, character) for name in moving)
            ]
        described = [self._likeness.describe(designation, character, owner) for character in characters]
        described.append(self._likeness.of_a_new_character(designation))
        options = [Option(0, 0, features=features) for features in described]
        rank(options, self._weights)
        chosen = self._judge(designation, characters, options)
        if chosen == len(characters):
            return Character(), 1
        return characters[chosen], options[chosen].probability

    def _reconsider(self, usual: Designation) -> None:
        """Rare names have since shown more of who each character is: *the Professor* is *Van Helsing*."""
        character = self.of[usual]
        if character.entity is not None:
            return
        other, probability = self._choose(usual)
        if other.designations:
            for designation in character.designations:
                self._add(designation, other, self.probabilities[designation] * probability)

    def _decide_relatives(self, relatives: Iterable[Designation]) -> None:
        """*Lizzy's father* and *Elizabeth's father* pool their evidence."""
        pooled: defaultdict[tuple[Character, str], list[Designation]] = defaultdict(list)
        for relative in relatives:
            if relative.owner:
                pooled[self.of[relative.owner], relative.title].append(relative)
        for (owner, kinship), (first, *others) in pooled.items():
            whole = Designation("kin", first.name, kinship, first.stated_sex, first.owner)
            for relative in (first, *others):
                whole.absorb(relative)
            character, probability = self._choose(whole, owner)
            self.relatives[owner, kinship] = character
            for relative in (first, *others):
                self._add(relative, character, probability)

    def _add(self, designation: Designation, character: Character, probability: float) -> None:
        character.add(designation)
        self.of[designation], self.probabilities[designation] = character, probability
        for word in _words(designation):
            if len(self._by_word[word]) < NAMESAKES:
                self._by_word[word].setdefault(character, designation)

    def _candidates(self, designation: Designation, owner: Character | None) -> Iterator[Designation]:
        """One designation of each character that it might be."""
        words = _words(designation)
        for part in sorted(designation.name.parts):
            words += list(self._families[plain_title(part)])[:NAMESAKES]
        if owner:
            words += [other.name.family for other in owner.designations if other.name.family]
        for word in words:
            yield from self._by_word.get(word, {}).values()
        for kind in (*_TELLING_TIES, "near") if owner else _TELLING_TIES:
            tied: dict[Designation, float] = designation.ties.get(kind, {})
            yield from nlargest(TIED, filter(self.of.__contains__, tied), key=tied.__getitem__)
        yield from self._narrators[:1]


def _words(designation: Designation) -> list[str]:
    """What a name is looked up by: its parts, their first letters, and a title that is no mere honorific."""
    name = designation.name
    forms = sorted(map(plain_title, name.parts | full_forms(name.given or name.family) - {""}))
    titles = [plain_title(designation.title)] if has_office(designation) else []
    return [*forms, *(form[:STEM] + "-" for form in forms), *titles]

"""The mentions of a text, the entities that they have been put in so far, and the steps taken."""

from collections.abc import Iterable, Iterator

from anaphora.core.document import Document
from anaphora.core.steps import Move, Row, Step
from anaphora.grammar.agreement import clash
from anaphora.grammar.discourse import Discourse
from anaphora.grammar.markable import Markable
from anaphora.grammar.selection import Selection, class_of
from anaphora.resolvers.classical.classes import class_links
from anaphora.resolvers.classical.excerpts import excerpt
from anaphora.resolvers.classical.forest import Forest


class State(Discourse):
    """A discourse that an algorithm is working through. With `record`, it keeps each step for `explain`."""

    def __init__(
        self, document: Document, selection: Selection | None = None, *, record: bool = False
    ) -> None:
        super().__init__(document)
        self.selection = selection
        self.forest = Forest(self.tree, self.sentences)
        self.antecedents: list[int | None] = [None] * len(self.markables)
        self.probabilities: dict[int, float] = {}
        self.decided: set[Markable] = set()
        self.recording = record
        self.steps: list[Step] = []

    def form_classes(self) -> None:
        """Join the same names, aliases, appositives and repeated heads."""
        for markable, earlier in class_links(self.tree, self.markables):
            self.antecedents[markable.index] = earlier.index
            first, second = sorted((self._root(markable.index), self._root(earlier.index)))
            self.entities[second] = first
            learns_sex = earlier.profile.sex and not markable.profile.sex
            if learns_sex and not clash(markable.profile, earlier.profile):
                markable.profile = earlier.profile  # Powell is a man, since Colin Powell is
        for index, parent in enumerate(self.entities):
            self.entities[index] = self.entities[parent]

    def mismatch(self, pronoun: Markable, candidate: Markable) -> str | None:
        """Why a candidate fails agreement or selection, if it does."""
        if candidate.pleonastic:
            return "pleonastic"
        if candidate.is_anaphor and candidate not in self.decided:
            return "has no referent yet"
        return clash(pronoun.profile, candidate.profile) or self.unselected(pronoun, candidate)

    def unselected(self, pronoun: Markable, candidate: Markable) -> str | None:
        """Why the pronoun's predicate cannot take a candidate, if selection is on and it cannot."""
        forbidden = self.selection and self.selection.forbidden(self.tree, pronoun.head)
        if not forbidden:
            return None
        noun = self.referent(candidate) if candidate.pronoun else candidate
        noun_class = class_of(self.tree, noun.mention)
        return f"selection: {noun_class}" if noun_class in forbidden else None

    def bans(self, pronoun: Markable) -> Iterator[tuple[Markable, str]]:
        """The mentions of its sentence that binding keeps a pronoun from, each with the reason."""
        for other in self.sentences[pronoun.sentence]:
            if other.is_reflexive:
                continue
            ban = self.binding.ban(pronoun.head, other.head, bool(other.pronoun))
            if ban:
                yield other, f"binding: {ban}"

    def banned(self, pronoun: Markable) -> dict[int, str]:
        """The entities that binding keeps a pronoun from."""
        return {self.entity(other): reason for other, reason in self.bans(pronoun)}

    def choose_first(self, pronoun: Markable, candidates: Iterable[Markable]) -> None:
        """Resolve a pronoun to the first candidate that passes agreement and binding."""
        banned = self.banned(pronoun)
        rows: list[Row] = []
        for candidate in candidates:
            obstacle = self.mismatch(pronoun, candidate) or banned.get(self.entity(candidate))
            if self.recording:
                rows.append({"candidate": candidate.mention, "outcome": obstacle or "chosen"})
            if not obstacle:
                self.decide(pronoun, candidate, rows)
                return
        self.decide(pronoun, None, rows)

    def decide(
        self,
        anaphor: Markable,
        antecedent: Markable | None,
        rows: Iterable[Row] = (),
        *,
        probability: float | None = None,
        reason: str = "no-candidate",
        in_full: bool = False,
        walk: tuple[Move, ...] = (),
    ) -> None:
        """Put a mention in its antecedent's entity, or abstain for a reason.

        `in_full` is for rows whose number does not grow with the sentence, so that none need be left out.
        """
        self.decided.add(anaphor)
        if antecedent:
            self.entities[anaphor.index] = self.entity(antecedent)
            self.antecedents[anaphor.index] = antecedent.index
            if probability is not None:
                self.probabilities[anaphor.index] = round(probability, 4)
        if self.recording:
            chosen = (antecedent.mention,) if antecedent else ()
            why_not = None if antecedent else reason
            table = tuple(rows) if in_full else self._table(anaphor.sentence, rows)
            step = Step(
                "anaphor",
                anaphor.sentence,
                anaphor.mention,
                chosen,
                why_not,
                table,
                self.probabilities.get(anaphor.index),
                anaphor.pleonastic,
                walk,
            )
            self.steps.append(step)

    def note(self, kind: str, sentence: int, rows: Iterable[Row], after: Markable | None = None) -> None:
        """Record a table for `explain`. Give `rows` as a generator, so that they cost nothing unasked."""
        if self.recording:
            table = self._table(sentence, rows)
            self.steps.append(Step(kind, sentence, after.mention if after else None, rows=table))

    def length_of(self, sentence: int) -> int:
        return len(self.tree.document.sentences[sentence].tokens)

    def _table(self, sentence: int, rows: Iterable[Row]) -> tuple[Row, ...]:
        return excerpt(rows, self.length_of(sentence))

    def _root(self, index: int) -> int:
        """While classes form, `entities` points each mention at an earlier one. Follow it to the end."""
        while self.entities[index] != index:
            parent = self.entities[index]
            self.entities[index] = self.entities[parent]
            index = parent
        return index

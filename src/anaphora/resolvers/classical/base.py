"""What the classical algorithms share: their mentions, their abstentions, and reflexives."""

import os
from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import partial
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from anaphora.analysis import analysed
from anaphora.core.document import Document, Mention, Span
from anaphora.core.errors import AnaphoraError, InputError
from anaphora.core.progress import Progress
from anaphora.core.steps import Row, Step
from anaphora.grammar.markable import Markable
from anaphora.grammar.nouns import NounClass
from anaphora.grammar.selection import Selection, SelectionTable, Slot
from anaphora.resolvers.assembly import assemble
from anaphora.resolvers.base import Resolver
from anaphora.resolvers.classical.salience import salience
from anaphora.resolvers.classical.state import State
from anaphora.resolvers.decisions import Decision
from anaphora.result import Resolution
from anaphora.text.files import read_text

SentencesBack = Annotated[int, Meta(ge=0)]  # how far a search goes

LONGEST_SENTENCE = 1000  # words; binding compares each pronoun with every mention of its sentence


@dataclass(kw_only=True, eq=False)
class ClassicalResolver(Resolver):
    """Works from syntax alone, once the network has parsed the text and typed its noun phrases."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self._selection: Selection | None = None

    @abstractmethod
    def run(self, state: State) -> None:
        """Decide every pronoun."""

    def left_open(self, state: State, markable: Markable) -> bool:
        """Whether a mention is a pronoun for the algorithm itself. Any other pronoun is decided here."""
        if markable.mention.form != "pronoun":
            return False
        if markable.pleonastic:
            state.decide(markable, None, reason="pleonastic")
        elif not markable.is_anaphor:
            state.decide(markable, None, reason="out-of-scope")
        elif markable.is_reflexive:
            bind(state, markable, partial(salience, state))
        else:
            return True
        return False

    def decided(self, document: Document, *, record: bool = False) -> State:
        """An analysed document with its pronouns decided."""
        state = State(document, self._selection, record=record)
        self.run(state)
        return state

    def linked(self, ready: Document, given: tuple[Mention, ...] | None = None) -> Resolution:
        """The result for an analysed document, without the network. `given` are the caller's own mentions."""
        state = self.decided(ready)
        decisions = [
            Decision(entity, antecedent, state.probabilities.get(i))
            for i, (entity, antecedent) in enumerate(zip(state.entities, state.antecedents, strict=True))
        ]
        mentions = [markable.mention for markable in state.markables]
        singletons = set()
        if self.singletons:
            singletons = {markable.index for markable in state.markables if not markable.pleonastic}
        seeds = self._seeds(state.tree, state.markables)
        seeds.add_author()
        own, decisions = decisions, seeds.corrected(decisions)
        entities, links = assemble(
            state.tree, mentions, decisions, singletons=singletons, identities=seeds.identities
        )
        shown = replace(ready, mentions=given)
        settings = {option.name: getattr(self, option.name) for option in fields(self)}
        replay = partial(self._steps, ready, _overruled(mentions, own, decisions) if seeds else {})
        return Resolution(shown, entities, links, self.name, replay=replay, settings=settings)

    def _resolve(self, document: Document, workers: int, progress: Progress | None) -> Resolution:
        for number, sentence in enumerate(document.sentences, 1):
            if len(sentence.tokens) > LONGEST_SENTENCE:
                raise AnaphoraError(
                    f"sentence {number} has {len(sentence.tokens):,} words, and {self.name} takes"
                    f" {LONGEST_SENTENCE:,} at most: split it, or use neural"
                )
        ready = analysed(
            document,
            network=self.network,
            keep_possessive=self.scheme is not None,
            workers=workers,
            progress=progress,
        )
        return self.linked(ready, document.mentions)

    def _steps(self, document: Document, overruled: Mapping[Span, tuple[Mention, ...]]) -> Iterator[Step]:
        for step in self.decided(document, record=True).steps:
            if step.kind == "anaphor" and step.mention and step.mention.span in overruled:
                yield Step(step.kind, step.sentence, step.mention, overruled[step.mention.span], "known")
            else:
                yield step


def _overruled(
    mentions: Sequence[Mention], own: Sequence[Decision], final: Sequence[Decision]
) -> dict[Span, tuple[Mention, ...]]:
    """The antecedent, or none, of each mention for which what is known went against the algorithm."""
    return {
        mention.span: () if after.antecedent is None else (mentions[after.antecedent],)
        for mention, before, after in zip(mentions, own, final, strict=True)
        if before.antecedent != after.antecedent
    }


@dataclass(kw_only=True, eq=False)
class RuleBasedResolver(ClassicalResolver):
    """`selection` is True for the default restrictions, or a table or JSON file that extends them."""

    selection: bool | SelectionTable | str | os.PathLike[str] = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.selection is True:
            self._selection = Selection()
        elif self.selection is not False:
            self._selection = Selection(_checked(self.selection))


def bind(state: State, reflexive: Markable, weight: Callable[[Markable], float]) -> None:
    """Resolve a reflexive or reciprocal to the most salient mention that can bind it."""
    neighbours = state.sentences[reflexive.sentence]
    binders = [other for other in neighbours if state.binding.binds(other.head, reflexive.head)]
    binders = binders or _nearest_subject(state, reflexive)
    agreeing = [binder for binder in binders if not state.mismatch(reflexive, binder)]

    def merit(binder: Markable) -> tuple[float, int]:
        return weight(binder), -abs(binder.head - reflexive.head)

    best = max(agreeing, key=merit, default=None)
    rows: Iterable[Row] = (
        {
            "binder": binder.mention,
            "salience": weight(binder),
            "outcome": outcome(state.mismatch(reflexive, binder), binder is best),
        }
        for binder in binders
    )
    state.decide(reflexive, best, rows)


def _nearest_subject(state: State, reflexive: Markable) -> list[Markable]:
    """For a reflexive that the tree gives no binder, since its clause has no subject or was misparsed.

    That is the last agreeing subject before it, where a noun with a clause on it counts as one. Without any,
    it is the first after it, as in *Having washed himself, John left*.
    """
    tree = state.tree

    def could_bind(other: Markable) -> bool:
        is_subject = other.role in ("subject", "existential")
        has_clause = reflexive.head in other.words and bool(tree.dependents(other.head, "acl", "acl:relcl"))
        return (is_subject or has_clause) and not other.is_reflexive and not state.mismatch(reflexive, other)

    subjects = sorted(filter(could_bind, state.sentences[reflexive.sentence]), key=lambda other: other.head)
    return [subject for subject in subjects if subject.head < reflexive.head][-1:] or subjects[:1]


def outcome(obstacle: str | None, is_chosen: bool) -> str:
    """What an explanation says became of a candidate."""
    if is_chosen:
        return "chosen"
    return obstacle or "outranked"


def _checked(table: SelectionTable | str | os.PathLike[str]) -> SelectionTable:
    """A user's selectional restrictions: a mapping, or a JSON file that holds one."""
    shape = dict[str, dict[Slot, list[NounClass]]]
    try:
        if isinstance(table, Mapping):
            return msgspec.convert(table, shape)
        return msgspec.json.decode(read_text(Path(table)), type=shape)
    except msgspec.DecodeError as error:
        cause = f'{error}; a selection table is like {{"eat": {{"object": ["place"]}}}}'
        if isinstance(table, Mapping):
            raise AnaphoraError(cause) from None
        raise InputError(str(table), cause) from None

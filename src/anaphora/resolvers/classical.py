"""What the classical algorithms share: their mentions, their abstentions, and reflexives."""

import os
from abc import abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from anaphora.decoding.decisions import Decision
from anaphora.discourse import Discourse, Markable
from anaphora.discourse.salience import salience
from anaphora.document import Document
from anaphora.errors import AnaphoraError
from anaphora.explanation import Row, Step
from anaphora.grammar.selection import Selection, Table
from anaphora.network.analysis import analysed
from anaphora.resolution import Resolution
from anaphora.resolvers.assembly import assemble
from anaphora.resolvers.base import Progress, Resolver

Window = Annotated[int, Meta(ge=0)]

LONGEST_SENTENCE = 1000  # words; binding compares each pronoun with every mention of its sentence


@dataclass(kw_only=True, eq=False)
class ClassicalResolver(Resolver):
    """Works from syntax alone, once the network has parsed the text and typed its noun phrases."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self._selection: Selection | None = None

    @abstractmethod
    def run(self, discourse: Discourse) -> None:
        """Decide every pronoun."""

    def left_open(self, discourse: Discourse, markable: Markable) -> bool:
        """Whether a mention is a pronoun for the algorithm itself. Any other pronoun is decided here."""
        if markable.mention.form != "pronoun":
            return False
        if markable.pleonastic:
            discourse.decide(markable, None, [{"pattern": markable.pleonastic}], reason="pleonastic")
        elif not markable.is_anaphor:
            discourse.decide(markable, None, reason="out-of-scope")
        elif markable.is_reflexive:
            bind(discourse, markable, partial(salience, discourse))
        else:
            return True
        return False

    def discourse(self, document: Document, *, record: bool = False) -> Discourse:
        """An analysed document with its pronouns decided."""
        discourse = Discourse(document, self._selection, record=record)
        self.run(discourse)
        return discourse

    def _resolve(self, document: Document, workers: int, progress: Progress | None) -> Resolution:
        for number, sentence in enumerate(document.sentences, 1):
            if len(sentence.tokens) > LONGEST_SENTENCE:
                raise AnaphoraError(
                    f"sentence {number} has {len(sentence.tokens):,} words, and {self.name} takes"
                    f" {LONGEST_SENTENCE:,} at most: split it, or use neural"
                )
        keep = self.scheme is not None
        ready = analysed(
            document, network=self.network, keep_possessive=keep, workers=workers, progress=progress
        )
        discourse = self.discourse(ready)
        decisions = [
            Decision(entity, antecedent, discourse.probabilities.get(i))
            for i, (entity, antecedent) in enumerate(
                zip(discourse.entities, discourse.antecedents, strict=True)
            )
        ]
        mentions = [markable.mention for markable in discourse.markables]
        singletons = {m.index for m in discourse.markables if self.singletons and not m.pleonastic}
        entities, links = assemble(discourse.tree, mentions, decisions, singletons=singletons)
        shown = replace(ready, mentions=document.mentions)
        return Resolution(shown, entities, links, self.name, _steps=partial(self._steps, ready))

    def _steps(self, document: Document) -> list[Step]:
        return self.discourse(document, record=True).steps


@dataclass(kw_only=True, eq=False)
class RuleBasedResolver(ClassicalResolver):
    """`selection` is True for the default restrictions, or a table or JSON file that extends them."""

    selection: bool | Table | str | os.PathLike[str] = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.selection is not False:
            self._selection = Selection(None if self.selection is True else self.selection)


def bind(discourse: Discourse, reflexive: Markable, weight: Callable[[Markable], float]) -> None:
    """Resolve a reflexive or reciprocal to the most salient mention that can bind it."""
    placed = [
        m for m in discourse.sentences[reflexive.sentence] if discourse.binding.binds(m.head, reflexive.head)
    ]
    agreeing = [binder for binder in placed if not discourse.mismatch(reflexive, binder)]
    best = max(
        agreeing, key=lambda binder: (weight(binder), -abs(binder.head - reflexive.head)), default=None
    )
    rows: Iterable[Row] = (
        {
            "binder": m.mention,
            "salience": weight(m),
            "outcome": outcome(discourse.mismatch(reflexive, m), m is best),
        }
        for m in placed
    )
    discourse.decide(reflexive, best, rows)


def outcome(obstacle: str | None, is_chosen: bool) -> str:
    return "chosen" if is_chosen else obstacle or "outranked"

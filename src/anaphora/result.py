"""What a resolver returns: the findings, with a method for each thing that can be made of them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, Never

from anaphora.analysis import parsed
from anaphora.books.cast import cast_of, check_choice
from anaphora.books.chapters import Chapter, chapters_of
from anaphora.books.dialogue import dialogue_of
from anaphora.books.network import CharacterNetwork, network_of
from anaphora.centering.coherence import Coherence, coherence_of
from anaphora.centering.parameters import Parameters, Preference, Previous, Ranking, Rule1, Run, Segment, Unit
from anaphora.core.chunks import Chunk
from anaphora.core.entities import Edit
from anaphora.core.findings import Findings
from anaphora.core.records import from_record, to_record
from anaphora.network.sessions import open_network
from anaphora.options import configured
from anaphora.rewriting.chunks import chunks_of
from anaphora.rewriting.edits import Options, Style, applied, edits_of
from anaphora.views.explanations import Explanation, explanation_of
from anaphora.views.html import HtmlWriter, in_frame


class Resolution(Findings):
    """The entities of a document and the links that made them."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Resolution) and self.to_dict() == other.to_dict()

    def rewrite(
        self,
        /,
        *,
        threshold: float = Options.threshold,
        all_persons: bool = Options.all_persons,
        descriptions: bool = Options.descriptions,
        unless_named: bool = Options.unless_named,
        style: Style = Options.style,
        keep_quotations: bool = Options.keep_quotations,
        **unknown: Never,
    ) -> str:
        """The text with its third-person pronouns replaced by names.

        Args:
            threshold: The confidence that a change needs, from 0 to 1.
            all_persons: Replace *I*, *we* and *you* too.
            descriptions: Replace a phrase like *the company* by the company's name.
            unless_named: Keep a pronoun whose sentence already names its entity.
            style: `annotate` keeps each pronoun, and adds the name in brackets.
            keep_quotations: Change nothing in a quotation.
            unknown: Any other keyword raises an `AnaphoraError` that lists these.
        """
        edits = self.edits(
            threshold=threshold,
            all_persons=all_persons,
            descriptions=descriptions,
            unless_named=unless_named,
            style=style,
            keep_quotations=keep_quotations,
            **unknown,
        )
        return applied(self.text, edits)

    def edits(
        self,
        /,
        *,
        threshold: float = Options.threshold,
        all_persons: bool = Options.all_persons,
        descriptions: bool = Options.descriptions,
        unless_named: bool = Options.unless_named,
        style: Style = Options.style,
        keep_quotations: bool = Options.keep_quotations,
        **unknown: Never,
    ) -> tuple[Edit, ...]:
        """The changes that `rewrite` makes, in the order of the text. See there for the options."""
        options = dict(
            threshold=threshold,
            all_persons=all_persons,
            descriptions=descriptions,
            unless_named=unless_named,
            style=style,
            keep_quotations=keep_quotations,
            **unknown,
        )
        return edits_of(self._with_trees(), configured(Options, "rewrite", options))

    def chunks(
        self, /, size: int | None = None, *, spans: Iterable[Sequence[int]] | None = None, **rewriting: Any
    ) -> tuple[Chunk, ...]:
        """Pieces that stand alone. Each names an entity once, and keeps later pronouns where they are clear.

        Args:
            size: The most characters in a chunk, 1,000 by default. Together the chunks cover the text.
            spans: In place of `size`, the start and end in the text of each chunk. They may overlap.
            rewriting: Any options of `rewrite`.
        """
        return chunks_of(self._with_trees(), size, spans, configured(Options, "chunks", rewriting))

    def cast(self, /, type: str = "person", *, top: int | None = None) -> list[dict[str, Any]]:
        """A row for each character, from the most mentioned down: names, counts, chapters and deeds.

        Args:
            type: An entity type, `group` for several people, or `all`.
            top: How many to give, if not all.
        """
        check_choice(type, top, (entity.type for entity in self.entities))
        return cast_of(self._with_trees(), type, top)

    def quotes(self) -> list[dict[str, Any]]:
        """A row for each of the `quotations`, with its chapter, its words and the names at both ends."""
        return dialogue_of(self)

    def network(self, /, type: str = "person", *, top: int | None = None) -> CharacterNetwork:
        """Who talks to whom and who appears with whom, among those who have a name or speak.

        Args:
            type: An entity type, `group` for several people, or `all`.
            top: How many of the most mentioned to take, if not all.
        """
        check_choice(type, top, (entity.type for entity in self.entities))
        return network_of(self, type, top)

    def chapters(self) -> tuple[Chapter, ...]:
        """The chapters that the text's headings mark, or a play's scenes or acts."""
        return chapters_of(self.document)

    def explain(self) -> Explanation:
        """Why each pronoun got its antecedent, or none. The algorithm runs again, and records its steps."""
        return explanation_of(self)

    def centering(
        self,
        /,
        *,
        utterance: Unit = Parameters.utterance,
        split_vps: bool = Parameters.split_vps,
        previous: Previous = Parameters.previous,
        segment: Segment = Parameters.segment,
        bridging: bool = Parameters.bridging,
        traces: bool = Parameters.traces,
        all_persons: bool = Parameters.all_persons,
        ranking: Ranking = Parameters.ranking,
        rule1: Rule1 = Parameters.rule1,
        span: Run = Parameters.span,
        preference: Preference = Parameters.preference,
        **unknown: Never,
    ) -> Coherence:
        """Cb, Cf and the transition of each utterance, given these entities.

        Args:
            utterance: What counts as an utterance.
            split_vps: Each coordinated verb phrase is an utterance.
            previous: Whether an embedded clause counts as the utterance before the next.
            segment: The stretch of text whose first utterance has no Cb.
            bridging: A phrase like *the door* also realises what it belongs to.
            traces: Shared subjects and the gaps of relative clauses realise entities too.
            all_persons: *I* and *you* realise entities too.
            ranking: What orders the Cf.
            rule1: Which pronouns Rule 1 counts.
            span: With `triples`, `shares` also counts each run of two transitions.
            preference: Rule 2 or cheapness. It changes only what `bfp` chooses, and not this report.
            unknown: Any other keyword raises an `AnaphoraError` that lists these.
        """
        parameters = dict(
            utterance=utterance,
            split_vps=split_vps,
            previous=previous,
            segment=segment,
            bridging=bridging,
            traces=traces,
            all_persons=all_persons,
            ranking=ranking,
            rule1=rule1,
            span=span,
            preference=preference,
            **unknown,
        )
        return coherence_of(self._with_trees(), configured(Parameters, "centering", parameters))

    def to_html(self) -> str:
        """A self-contained page that shows the entities in the text."""
        return HtmlWriter()(self)

    def _repr_html_(self) -> str:
        return in_frame(self)

    def to_dict(self) -> dict[str, Any]:
        """Plain lists, strings and numbers, as `anaphora resolve` writes them."""
        return to_record(self)

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Resolution":
        """Read back what `to_dict` gave, and check its offsets against its text."""
        return cls(**vars(from_record(data)))

    def _with_trees(self) -> Findings:
        """A result from a file may have no trees, and has no resolver. The default model parses it."""
        if self.document.parsed or not self.text:
            return self
        return self._parsed

    @cached_property
    def _parsed(self) -> Findings:
        return replace(self, document=parsed(self.document, open_network()))

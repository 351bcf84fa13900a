"""What a resolver returns: the findings, with a method for each thing that can be made of them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from anaphora.analysis import parsed
from anaphora.centering.coherence import Coherence, coherence_of
from anaphora.centering.parameters import Parameters
from anaphora.core.entities import Edit
from anaphora.core.findings import Findings
from anaphora.core.records import from_record, to_record
from anaphora.network.sessions import open_network
from anaphora.options import configured
from anaphora.rewriting.edits import Options, applied, edits_of
from anaphora.views.explanations import Explanation, explanation_of
from anaphora.views.html import HtmlWriter, in_frame


class Resolution(Findings):
    """The entities of a document and the links that made them."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Resolution) and self.to_dict() == other.to_dict()

    def rewrite(self, **options: Any) -> str:
        """The text with its third-person pronouns replaced by names. The options are those of `edits`."""
        return applied(self.text, self.edits(**options))

    def edits(self, **options: Any) -> tuple[Edit, ...]:
        """The changes of `rewrite`. Options: `threshold`, `all_persons`, `descriptions`, `unless_named`."""
        return edits_of(self._with_trees(), configured(Options, "rewrite", options))

    def explain(self) -> Explanation:
        """Why each pronoun got its antecedent, or none. The algorithm runs again, and records its steps."""
        return explanation_of(self)

    def centering(self, **parameters: Any) -> Coherence:
        """Cb, Cf and the transition of each utterance, given these entities."""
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
        return replace(self, document=parsed(self.document, open_network()))

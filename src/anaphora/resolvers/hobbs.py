"""Hobbs (1978): take the first noun phrase of a walk over the trees that agrees with the pronoun."""

from dataclasses import dataclass

from anaphora.discourse import Discourse, Markable
from anaphora.discourse.proposals import proposals
from anaphora.explanation import Row
from anaphora.resolvers.classical import RuleBasedResolver, Window


@dataclass(kw_only=True, eq=False)
class Hobbs(RuleBasedResolver):
    name = "hobbs"

    window: Window = 10

    def run(self, discourse: Discourse) -> None:
        discourse.form_classes()
        for markable in discourse.markables:
            if self.left_open(discourse, markable):
                self._search(discourse, markable)

    def _search(self, discourse: Discourse, pronoun: Markable) -> None:
        rows: list[Row] = []
        for candidate, step in proposals(discourse, pronoun, self.window):
            obstacle = discourse.mismatch(pronoun, candidate)
            if discourse.recording:
                rows.append({"step": step, "candidate": candidate.mention, "outcome": obstacle or "chosen"})
            if not obstacle:
                return discourse.decide(pronoun, candidate, rows)
        return discourse.decide(pronoun, None, rows)

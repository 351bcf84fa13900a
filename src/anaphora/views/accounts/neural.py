"""The default algorithm: the network's probabilities, and the rules that overrule them."""

from typing import Any

from anaphora.core.steps import Step
from anaphora.views.accounts.teller import RIVALS, Grid, Teller, full
from anaphora.views.accounts.wording import obstacle, percent, quoted, sentences, series

NOTABLE = 0.05  # the probability from which a new entity is named as a rival

_RULES = {
    "cast": "What the whole book says of its characters gives {}",
    "speaker": "“I” is whoever speaks, and these words are taken to be spoken by {}",
    "addressee": "“You” is whoever is spoken to, and these words are taken to be said to {}",
    "narrator": "Outside quotations, “I” is the narrator",
    "known pronoun": "No candidate fitted, and {} was just named and is known to go by this pronoun",
    "split antecedent": "No one mention is likely, so it stands for the people just mentioned, {}",
    "cataphor": "Nothing earlier fits, and it points ahead to {}, later in its sentence",
}
_ROLES = {"subject": "subject", "existential": "subject", "object": "object", "oblique": "indirect object"}


class NeuralTeller(Teller):
    binds_reflexives = False

    def method(self) -> list[str]:
        return [
            "A neural network reads the text and gives each earlier entity a probability of being the"
            " pronoun’s (the column “network”). A second pass weighs that with agreement, distance and"
            " grammar (“final”), and the likeliest entity wins. The network has learned from examples,"
            " so it has figures and no rules to show."
        ]

    def decision(self, step: Step) -> str:
        if step.reason == "pleonastic":
            return "The network takes it to refer to nothing in particular, so no candidates were weighed."
        if step.reason in _RULES:
            rule = _RULES[step.reason].format(series([self.name(mention) for mention in step.antecedents]))
            return f"{rule} ({percent(step.probability)})." if step.probability else f"{rule}."
        *candidates, new = full(step)
        novelty = new["with grammar"]
        if not step.antecedents:
            return sentences(self._unlinked(step, candidates, novelty), self._sequel(step))
        if not candidates:
            return "Later mentions tie it to this entity."
        winner, *rivals = candidates
        mention, chance = winner["candidate"], winner["with grammar"]
        place = ", ".join(filter(None, [self.other_words(mention), self._place(step, winner)]))
        parts = [
            f"The likeliest is {self.name(mention)} at {percent(chance)} ({place}).",
            self._rivals(step, rivals) or "No other entity comes close.",
        ]
        if novelty >= NOTABLE:
            parts.append(f"Something new gets {percent(novelty)}.")
        if novelty > chance:
            parts.append("That is not enough, since a missed link costs more than a wrong one.")
        return sentences(*parts)

    def candidates(self, step: Step) -> Grid | None:
        if step.reason not in (None, "new-entity"):  # a rule decided, whatever the figures were
            return None
        *candidates, new = full(step)
        rows = [
            [
                self.label(row["candidate"]),
                self._place(step, row),
                percent(row["network"]),
                percent(row["with grammar"]),
                self._against(step, row),
            ]
            for row in candidates
        ]
        rows.append(["something new", "", percent(new["network"]), percent(new["with grammar"]), ""])
        header = ["candidate", "where", "network", "final", "against it"]
        columns = len(header) if any(row[-1] for row in rows) else -1
        return Grid(
            header[:columns], [row[:columns] for row in rows], 0 if step.antecedents else len(candidates)
        )

    def _unlinked(self, step: Step, candidates: list[Any], novelty: float) -> str:
        if not candidates:
            return "The network finds nothing earlier that it could refer to."
        best = candidates[0]
        if best["with grammar"] > novelty:
            return (
                f"Its likeliest candidate is {quoted(best['candidate'].text)}, at"
                f" {percent(best['with grammar'])}, but that is not kept as a mention of anything."
            )
        return sentences(
            f"Something new is likeliest, at {percent(novelty)}.", self._rivals(step, candidates)
        )

    def _sequel(self, step: Step) -> str:
        """For a pronoun that opens an entity."""
        entity = self.entities.get(step.mention.span) if step.mention else None
        if step.mention is None or entity is None:
            return ""
        if self.has_name(step.mention):
            return f"It is the first mention of {self.name(step.mention)}."
        return "Later pronouns link to it." if entity.count > 1 else ""

    def _rivals(self, step: Step, rows: list[Any]) -> str:
        told = []
        for row in rows[:RIVALS]:
            text = f"{self.name(row['candidate'])} at {percent(row['with grammar'])}"
            against = self._against(step, row)
            told.append(f"{text} ({against})" if against else text)
        return f"Next: {'; '.join(told)}." if told else ""

    def _against(self, step: Step, row: Any) -> str:
        codes = row["against it"].split(", ") if row["against it"] else []
        return series([obstacle(code, step.mention) for code in codes])

    def _place(self, step: Step, row: Any) -> str:
        return sentences(_ROLES.get(row["role"], ""), self.where(step, row["candidate"]))

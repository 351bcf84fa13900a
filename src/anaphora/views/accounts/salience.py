"""Lappin and Leass's weights, each as the sum of its factors."""

from collections.abc import Mapping
from typing import Any

from anaphora.core.steps import Step
from anaphora.views.accounts.teller import RIVALS, Grid, Teller, chosen_row, full, grid
from anaphora.views.accounts.wording import figure, sentences, series


class SalienceTeller(Teller):
    terms = {  # noqa: RUF012
        "carried": "half of the entity’s weight at the end of the sentence before",
        "recency": "it is mentioned in this sentence",
        "subject, object, oblique": "its role. An oblique is an indirect object, as in “gave it to Bob”",
        "existential": "it follows “there is”",
        "head": "it is not inside another noun phrase",
        "non-adverbial": "it is not in an adverbial phrase that is set off, as in “Near the van, …”",
        "parallelism": "its latest mention has the pronoun’s role. This counts for that pronoun only",
        "cataphora": "it comes after the pronoun. This too counts for that pronoun only",
    }

    def method(self) -> list[str]:
        paragraphs = [
            "Lappin and Leass (1994) give each entity a weight for its salience. A mention earns its entity"
            " the factors below, each at most once in a sentence, and every weight is halved at each new"
            f" sentence. A pronoun takes the heaviest entity of {self.reach()} that agreement and"
            " grammar allow."
        ]
        if self.settings["accumulate"]:
            paragraphs.append(
                "Here a new mention adds to what its entity carries, as in the paper. Some textbooks let it"
                " overwrite the weight, and get other figures: the option accumulate=false does that."
            )
        else:
            paragraphs.append(
                "Here a new mention overwrites its entity’s weight, as in some textbooks. In the paper, and"
                " by default, it adds to the weight."
            )
        return paragraphs

    def decision(self, step: Step) -> str:
        winner = chosen_row(step)
        if winner is None:
            return sentences(f"No entity of {self.reach()} is allowed.", self.rejections(step))
        name, total = self.name(winner["candidate"]), winner["total"]
        rivals = [row for row in full(step) if row["outcome"] == "outranked"]
        rivals.sort(key=lambda row: -row["total"])
        if not rivals:
            return sentences(
                f"The only entity allowed is {name}, with {figure(total)}.", self.rejections(step)
            )
        others = series(
            [f"{figure(row['total'])} for {self.name(row['candidate'])}" for row in rivals[:RIVALS]]
        )
        tie = "Of equals, the nearest wins." if rivals[0]["total"] == total else ""
        return sentences(
            f"The most salient is {name}, with {figure(total)} against {others}.", tie, self.rejections(step)
        )

    def candidates(self, step: Step) -> Grid:
        cells = (
            [self.name(row["candidate"]), self.outcome(step, row), _sum(_terms(row), row["total"])]
            for row in full(step)
        )
        return grid(step, ["candidate", "outcome", "weight"], cells)

    def state_title(self, step: Step) -> str:
        return f"Salience after sentence {step.sentence + 1}"

    def state(self, step: Step) -> Grid:
        cells = ([self.name(row["latest"]), _sum(row["factors"], row["weight"])] for row in full(step))
        return grid(step, ["entity", "weight"], cells)


def _terms(row: Any) -> dict[str, float]:
    return {**row["factors"], **{name: row[name] for name in ("parallelism", "cataphora") if row[name]}}


def _sum(terms: Mapping[str, float], total: float) -> str:
    parts = [f"{figure(value)} {name}" for name, value in terms.items()]
    if len(parts) == 1:
        return parts[0]
    return f"{figure(total)} = {' + '.join(parts)}".replace("+ −", "− ")

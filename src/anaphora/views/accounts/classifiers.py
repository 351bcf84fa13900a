"""The learned algorithms: a matrix of features by candidates."""

from typing import Any

from anaphora.core.pronouns import pronoun_of
from anaphora.core.steps import Step
from anaphora.views.accounts.teller import RIVALS, Grid, Teller, full
from anaphora.views.accounts.wording import percent, sentences, series

_FLAGS = {"0": "no", "1": "yes"}
_COUNTS = ("sentence distance", "hobbs distance", "sim_ante", "sim_ana")


class ClassifierTeller(Teller):
    terms = {  # noqa: RUF012
        "log-odds": "the sum of a column. 0 means 50%, and each +1 makes the odds 2.7 times better",
        "bias": "what every candidate starts with",
        "strict number, gender": "both mentions are known to have the same",
        "compatible number, gender": "they could have the same",
        "sentence distance": "how many sentences back the candidate is, up to 10",
        "hobbs distance": "how many noun phrases Hobbs’s walk proposes before it, up to 10",
        "role, form": "the candidate’s place in its clause (PP is after a preposition), and its kind",
    }

    def method(self) -> list[str]:
        return [
            f"A classifier scores each noun phrase that Hobbs’s walk proposes in {self.reach()}, and the"
            " likeliest wins, however unlikely. Each cell has a feature’s value and what it adds to the"
            " log-odds. The weights were learned from annotated text. Each candidate is scored alone, so"
            " the probabilities need not add up to 100%."
        ]

    def decision(self, step: Step) -> str:
        columns = _columns(step)
        if not columns:
            return f"There is no candidate in {self.reach()}."
        if not step.antecedents:
            best = max((column[0] for column in columns), key=lambda row: row["probability"])
            return sentences(self._none_accepted(best), self.rejections(step))
        winner, *rivals = columns
        text = self._win(step, winner[0])
        if not rivals:
            return f"{text} It is the only candidate."
        others = series(
            [
                f"{self.label(rival[0]['candidate'])} {percent(rival[0]['probability'])}"
                for rival in rivals[:RIVALS]
            ]
        )
        return sentences(
            text, f"The others get: {others}.", self._edge(winner, rivals[0]), self.rejections(step)
        )

    def candidates(self, step: Step) -> Grid:
        columns = _columns(step)
        rows = [[cells[0]["feature"], *map(_cell, cells)] for cells in zip(*columns, strict=True)]
        rows.append(["log-odds", *(_signed(sum(row["log-odds"] for row in column)) for column in columns)])
        rows.append(["probability", *(percent(column[0]["probability"]) for column in columns)])
        return Grid(["feature", *(self.label(column[0]["candidate"]) for column in columns)], rows)

    def _win(self, step: Step, winner: Any) -> str:
        return f"The likeliest is {self.label(winner['candidate'])}, at {percent(winner['probability'])}."

    def _none_accepted(self, best: Any) -> str:
        return (
            f"No candidate that is allowed passes {percent(self.settings['threshold'])}. The likeliest is"
            f" {self.label(best['candidate'])}, at {percent(best['probability'])}."
        )

    def _edge(self, winner: list[Any], rival: list[Any]) -> str:
        """The feature that does most to put the winner ahead."""
        gain, feature = max(
            (one["log-odds"] - other["log-odds"], one["feature"])
            for one, other in zip(winner, rival, strict=True)
        )
        is_ahead = winner[0]["probability"] > rival[0]["probability"]
        return f"Its lead comes most from {feature} ({_signed(gain)})." if is_ahead else ""


class PairTeller(ClassifierTeller):
    terms = ClassifierTeller.terms | {
        "sim_ante, sim_ana": "how alike they are spelt, in per cent of the candidate and of the mention",
        "alias": "they are forms of one name",
        "appositive": "the mention stands right after the candidate, as in “Sue, the driver”",
        "class match": "both are people, both are places, and so on",
    }

    def method(self) -> list[str]:
        paragraphs = [
            "As in Soon and others (2001), a classifier scores each mention with each earlier one of"
            f" {self.reach()}, and with earlier bearers of its name. The nearest that passes"
            f" {percent(self.settings['threshold'])} wins, even if a farther one scores more. Each cell has"
            " a feature’s value and what it adds to the log-odds."
        ]
        if self.settings["nearest"] == "sentence":
            paragraphs.append(
                "Unlike in the paper, a pronoun takes the likeliest of the nearest sentence in which any"
                " passes. The option nearest=mention follows the paper."
            )
        if self.settings["consistent"]:
            paragraphs.append(
                "Unlike in the paper, a candidate is passed over if its chain has another name or another"
                " gender. The option consistent=false follows the paper."
            )
        return paragraphs

    def _win(self, step: Step, winner: Any) -> str:
        threshold = percent(self.settings["threshold"])
        name, chance = self.label(winner["candidate"]), percent(winner["probability"])
        if step.mention and pronoun_of(step.mention) and self.settings["nearest"] == "sentence":
            return (
                f"In the nearest sentence where any passes {threshold}, the likeliest is {name}, at {chance}."
            )
        return f"The nearest that passes {threshold} is {name}, at {chance}."


def _columns(step: Step) -> list[list[Any]]:
    """The rows of each candidate, whose first names it."""
    columns: list[list[Any]] = []
    for row in full(step):
        if "candidate" in row:
            columns.append([])
        columns[-1].append(row)
    return columns


def _cell(row: Any) -> str:
    value = row["value"] if row["feature"] in _COUNTS else _FLAGS.get(row["value"], row["value"])
    return f"{_signed(row['log-odds'])} ({value})" if value else _signed(row["log-odds"])


def _signed(value: float) -> str:
    return f"{value:+.2f}".replace("-", "−")

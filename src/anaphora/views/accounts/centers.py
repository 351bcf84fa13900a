"""The algorithms that keep a ranked list of entities: BFP, the S-list and Left-Right Centering."""

from typing import Any

from anaphora.core.findings import Findings
from anaphora.core.steps import Step
from anaphora.views.accounts.teller import RIVALS, Grid, Teller, chosen_row, full, grid
from anaphora.views.accounts.wording import obstacle, quoted, sentences, series, short

CENTERING_TERMS = {
    "Cf": "the forward-looking centers: all the entities of an utterance, the most prominent first",
    "Cp": "the preferred center: the first of the Cf",
    "Cb": "the backward-looking center: the first entity of the previous Cf that is mentioned again",
    "continue": "the Cb stays the same, or there was none, and it is the Cp",
    "retain": "the Cb stays the same, or there was none, but it is not the Cp",
    "smooth-shift": "the Cb changes, and it is the Cp",
    "rough-shift": "the Cb changes, and it is not the Cp",
    "no-cb": "the utterance shares no entity with the one before",
    "cheap": "the Cb is the previous Cp",
    "Rule 1": "if any entity of the previous Cf is a pronoun here, the Cb must be one",
}


class AnchorTeller(Teller):
    terms = CENTERING_TERMS

    def method(self) -> list[str]:
        unit = "sentence" if self.settings["utterance"] == "sentence" else "clause"
        order = "continue, retain, smooth-shift, rough-shift"
        if self.settings["preference"] == "cheap":
            order = f"cheap transitions, and then {order}"
        ahead = (
            " With span=triples, the best transition that could follow counts too."
            if self.settings["span"] == "triples"
            else ""
        )
        return [
            "Brennan, Friedman and Pollard (1987) try every reading of an utterance’s pronouns, drop those"
            f" that grammar or Rule 1 forbids, and take the one with the best transition: {order}.{ahead}",
            "A pronoun can only be an entity of the utterance before. bfp does not search the pronoun’s own"
            f" {unit}, so it misses an antecedent there. Where no reading passes, the paper has no answer."
            " Here the pronouns that block it are left out, and the others are read without them.",
        ]

    def decision(self, step: Step) -> str:
        if step.reason == "search-limit":
            return "The utterance has too many pronouns that constrain each other, so the search gave up."
        winner = chosen_row(step)
        if winner is None:
            lack = (
                "Nothing in the utterance before fits" if step.rows else "No utterance before has an entity"
            )
            return sentences(
                f"{lack}, and bfp does not search the pronoun’s own utterance.", self.rejections(step)
            )
        name, transition = self.name(winner["candidate"]), winner["transition"]
        rivals = [row for row in full(step) if row["outcome"] == "outranked" and row["transition"]][:RIVALS]
        if not any(row["outcome"] == "outranked" for row in full(step)):
            return sentences(
                f"Only {name} is allowed, and the transition is {transition}.", self.rejections(step)
            )
        text = f"The best reading has {name}, and its transition is {transition}."
        if rivals:
            others = [f"with {self.name(row['candidate'])} it would be {row['transition']}" for row in rivals]
            text = f"{text[:-1]}; {series(others)}."
        is_tie = (
            any(row["transition"] == transition for row in rivals)
            and self.settings["preference"] == "rule2"
            and self.settings["span"] == "pairs"
        )
        tie = "Between equals, the more prominent pronoun takes the more prominent entity." if is_tie else ""
        return sentences(text, tie, self.rejections(step))

    def candidates(self, step: Step) -> None:
        """The table of the utterance's readings has them."""

    def state_title(self, step: Step) -> str:
        return "Readings" if any(row.get("pronouns") for row in step.rows) else "Centers"

    def state(self, step: Step) -> Grid:
        header = ["reading", "Cb", "Cp", "Cf", "transition", "outcome"]
        cells = [
            [
                self._reading(row),
                self.name(row["cb"]),
                self.name(row["cp"]),
                self.names(row["cf"]),
                _transition(row),
                self._fate(row),
            ]
            for row in full(step)
        ]
        if self.state_title(step) == "Centers":
            return Grid(header[1:-1], [row[1:-1] for row in cells])
        return grid(step, header, cells)

    def _reading(self, row: Any) -> str:
        pairs = zip(row["pronouns"], row["assignment"], strict=True)
        return ", ".join(f"{short(pronoun.text)} = {self.name(entity)}" for pronoun, entity in pairs)

    def _fate(self, row: Any) -> str:
        if row["outcome"].startswith("binding"):
            return "grammar keeps two of its mentions apart"
        return obstacle(row["outcome"], None)


def _transition(row: Any) -> str:
    return f"{row['transition']} (cheap)" if row["cheap"] else row["transition"] or "none yet"


class _ListTeller(Teller):
    """For an algorithm that takes the first candidate of some list that passes."""

    searched = ""

    def decision(self, step: Step) -> str:
        winner = chosen_row(step)
        if winner is None:
            return sentences(f"Nothing in {self.searched} is allowed.", self.rejections(step))
        candidate = winner["candidate"]
        text = (
            f"The first entity in {self.searched} that agreement and grammar allow is"
            f" {self.label(candidate)}, {self.where(step, candidate)}."
        )
        return sentences(text, self.rejections(step))


class SListTeller(_ListTeller):
    searched = "the S-list"
    terms = {  # noqa: RUF012
        "old": "the hearer knows it: a pronoun, a name, or something mentioned before",
        "mediated": "it is introduced by way of something old, as in “her car”",
        "new": "anything else",
    }

    def method(self) -> list[str]:
        return [
            "Strube (1998) keeps one list of entities, the S-list, and updates it at every mention. Old"
            " entities come before mediated ones, and those before new ones. Between equals the later"
            " utterance comes first, and then the earlier place in it. A pronoun takes the first that"
            " agreement and grammar allow. An entity that an utterance does not mention is dropped at its"
            " end."
        ]

    def state_title(self, step: Step) -> str:
        return f"S-list after {quoted(step.mention.text)}" if step.mention else "S-list at the end"

    def state_note(self, step: Step) -> str:
        return _listing(step, [f"{self.name(row['latest'])} ({row['status'].lower()})" for row in full(step)])


class LeftRightTeller(_ListTeller):
    searched = "this utterance and the Cf lists before it"
    terms = {"Cf": CENTERING_TERMS["Cf"]}  # noqa: RUF012

    def __init__(self, findings: Findings) -> None:
        super().__init__(findings)
        self._demotes = findings.algorithm == "lrc-f"

    def method(self) -> list[str]:
        demotion = " What stands in a phrase before the subject comes last." if self._demotes else ""
        return [
            "Left-Right Centering (Tetreault 2001) searches what the pronoun’s own utterance has mentioned"
            " so far, and then the Cf of each earlier one, latest first. It takes the first entity of"
            f" {self.reach()} that agreement and grammar allow. A Cf is ranked by height in the phrase tree,"
            f" and then from left to right.{demotion}"
        ]

    def state_note(self, step: Step) -> str:
        return _listing(step, [self.name(row["entity"]) for row in full(step)])


def _listing(step: Step, entries: list[str]) -> str:
    left_out = [f"… {row['more rows']} more rows" for row in step.rows if "more rows" in row]
    return " > ".join(entries + left_out) or "It is empty."

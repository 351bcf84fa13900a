"""Hobbs's walk, move by move."""

from collections import Counter
from collections.abc import Sequence

from anaphora.core.document import Mention
from anaphora.core.steps import Constituent, Move, Step
from anaphora.views.accounts.teller import Grid, Teller, chosen_row, full, grid
from anaphora.views.accounts.wording import obstacle, quoted, sentences, series


class HobbsTeller(Teller):
    terms = {  # noqa: RUF012
        "NP, S": "a noun phrase and a clause. They are numbered in each tree, from left to right",
        "X": "the NP or S that the walk has climbed to",
        "path": "the way up to X, which Hobbs calls p",
        "breadth first": "level by level from the top, and from left to right within a level",
    }

    def method(self) -> list[str]:
        walk = (
            "Hobbs (1978) walks the phrase tree up from the pronoun, and then the trees of earlier"
            " sentences. The walk proposes noun phrases, and the first that agrees with the pronoun in"
            f" person, number and gender wins. Here it covers {self.reach()}. The steps have Hobbs’s numbers."
        )
        if self.settings["selection"]:
            return [walk, "The verb must also be able to take the proposal: a castle cannot be moved."]
        return [
            walk,
            "Hobbs’s own examples also use what a verb can take: a castle cannot be moved. That is off here,"
            " and the option selection=true turns it on.",
        ]

    def decision(self, step: Step) -> str:
        winner = chosen_row(step)
        if winner:
            candidate = winner["candidate"]
            text = (
                f"The first noun phrase of the walk that agrees is {self.label(candidate)}, which step"
                f" {winner['step']} finds {self.where(step, candidate)}."
            )
        else:
            text = f"The walk through {self.reach()} proposes no noun phrase that agrees."
        return sentences(text, self.rejections(step))

    def candidates(self, step: Step) -> Grid | None:
        if step.walk:
            return None
        cells = (
            [str(row["step"]), self.label(row["candidate"]), self.outcome(step, row)] for row in full(step)
        )
        return grid(step, ["step", "proposal", "outcome"], cells)


def node_labels(tree: Sequence[Constituent]) -> list[str]:
    """Each NP and S gets a number, so that the moves can name it."""
    counts: Counter[str] = Counter()
    labels = []
    for node in tree:
        counts[node.label] += 1
        labels.append(f"{node.label}{counts[node.label]}" if node.label in ("NP", "S") else node.label)
    return labels


def move_text(move: Move, labels: Sequence[str], pronoun: Mention) -> str:
    """What one step does, and what comes of it. `labels` are those of its tree."""

    def named(node: int) -> str:
        mention = move.tree[node].mention
        return f"{labels[node]} {quoted(mention.text)}" if mention else labels[node]

    path = " → ".join(labels[node] for node in move.path)
    x = labels[move.path[-1]] if move.path else ""
    match move.step:
        case 1:
            return f"Start at the pronoun’s own phrase, {named(move.path[0])}."
        case 2:
            return f"Climb to the first NP or S: {path}. X is {x}."
        case 5:
            return f"That is not the top of the sentence, so climb to the next NP or S: {path}. X is {x}."
        case 3:
            action = f"Search below {x}, left of the path, for an NP with an NP or S between it and {x}."
        case 4:
            action = f"No NP or S is left above, so search sentence {move.sentence + 1}, breadth first."
        case 6 if move.skipped:
            return f"{named(move.skipped[0])} is not proposed: the path runs through its noun’s complement."
        case 6:
            action = f"{x} is an NP, and the path only adds to its noun, so propose it."
        case 7:
            action = f"Search below {x}, left of the path, breadth first."
        case _:
            action = f"Search below {x}, right of the path, without entering any NP or S."
    found = [
        f"{named(node)} {'agrees, and is chosen' if outcome == 'chosen' else obstacle(outcome, pronoun)}."
        for node, outcome in move.proposals
    ]
    if move.skipped:
        found.insert(0, f"Too near, so skipped: {series([named(node) for node in move.skipped])}.")
    return sentences(action, *found or ["There is none."])

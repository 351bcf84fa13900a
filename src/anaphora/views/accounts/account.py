"""A step in a reader's words: the one form that the terminal, the viewer and the playground show."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from anaphora.core.document import Span
from anaphora.core.findings import Findings
from anaphora.core.steps import Step
from anaphora.rewriting.edits import Options, fates_of
from anaphora.rewriting.names import Wording
from anaphora.rewriting.reasons import IN_WORDS, Reason
from anaphora.views.accounts.centers import AnchorTeller, LeftRightTeller, SListTeller
from anaphora.views.accounts.classifiers import ClassifierTeller, PairTeller
from anaphora.views.accounts.hobbs import HobbsTeller, move_text, node_labels
from anaphora.views.accounts.neural import NeuralTeller
from anaphora.views.accounts.salience import SalienceTeller
from anaphora.views.accounts.teller import Grid, Teller
from anaphora.views.accounts.wording import quoted

TELLERS: dict[str, type[Teller]] = {
    "neural": NeuralTeller,
    "hobbs": HobbsTeller,
    "lappin-leass": SalienceTeller,
    "bfp": AnchorTeller,
    "s-list": SListTeller,
    "lrc": LeftRightTeller,
    "lrc-f": LeftRightTeller,
    "naive-bayes": ClassifierTeller,
    "log-linear": ClassifierTeller,
    "mention-pair": PairTeller,
}


class Account(NamedTuple):
    """`title` gives the answer, `why` the reason, and `rewriting` what a rewrite does with the pronoun.

    `moves` has a sentence for each move of `step.walk`.
    """

    step: Step
    title: str
    why: str
    rewriting: str
    table: Grid | None = None
    moves: tuple[str, ...] = ()


def accounts_of(
    findings: Findings, teller: Teller, steps: Iterable[Step], *, in_brief: bool = False
) -> Iterator[Account]:
    """`in_brief` leaves out the tables and the moves."""
    fates = fates_of(findings, Options())
    for step in steps:
        table, moves = (None, ()) if in_brief else (teller.table(step), tuple(_moves(step)))
        yield Account(step, teller.title(step), teller.why(step), _rewriting(step, fates), table, moves)


def _moves(step: Step) -> Iterator[str]:
    labels: dict[int, list[str]] = {}
    for move in step.walk:
        assert step.mention
        if move.sentence not in labels:
            labels[move.sentence] = node_labels(move.tree)
        yield move_text(move, labels[move.sentence], step.mention)


def _rewriting(step: Step, fates: dict[Span, Wording | Reason]) -> str:
    """With the default options. A pronoun in no entity stays for the reason that it has no link."""
    if step.kind != "anaphor" or step.mention is None or step.mention.form != "pronoun":
        return ""
    fate = fates.get(step.mention.span)
    if isinstance(fate, Wording):
        return f"A rewrite puts {quoted(fate.text)}."
    return f"A rewrite leaves it: {IN_WORDS[fate]}." if fate else ""

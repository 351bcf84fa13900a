"""An explanation for people to read: in the terminal, as plain data, and as parts of a page.

All three show the same `Account` of each step. A page needs only these:

- `notes_of(result)`: for each pronoun's span, linked or not, its account without tables. Show `title`,
  `why` and `rewriting` as text. It is quick enough for a novel.
- `method_html(explanation)`: how the algorithm works, and its terms.
- `cards_of(explanation)`: a fragment for each step, whole with its sentence, table, trees and moves.
  The page names `explanation` among its assets, whose script traces a move when it is chosen.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath
from textwrap import fill, indent
from typing import Any

from msgspec.structs import replace

from anaphora.core.document import Mention, Span
from anaphora.core.errors import AnaphoraError
from anaphora.core.findings import Findings
from anaphora.core.steps import Move, Step, Value, plain
from anaphora.views.accounts.account import TELLERS, Account, accounts_of
from anaphora.views.drawing import bracketed, outlined, walk_drawn
from anaphora.views.safety import one_line
from anaphora.views.tables import Table, as_text
from anaphora.views.templates import rendered

WIDTH = 100  # of a paragraph in the terminal
CONTEXT = 400  # characters of a sentence that a card shows on each side of its pronoun


@dataclass(frozen=True, repr=False)
class Explanation:
    """Print it to read it. `sentences` are the texts that the steps count, and start at `offsets`.

    `method` says how the algorithm works, `terms` defines its words, and `accounts` tell of its steps.
    """

    algorithm: str
    sentences: tuple[str, ...]
    offsets: tuple[int, ...]
    method: tuple[str, ...]
    terms: Mapping[str, str]
    accounts: tuple[Account, ...]

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        return tuple(account.step for account in self.accounts)

    def __repr__(self) -> str:
        return "\n".join(_paragraphs(self)) if self.accounts else "No pronouns.\n"

    def to_html(self) -> str:
        """A self-contained page with every step."""
        return _page_head(self.algorithm) + _section(self, self.algorithm)

    def to_dict(self) -> dict[str, Any]:
        """Plain data. A mention is its `start`, `end` and `text`, which in a row stops at 400 characters."""
        trees = {move.sentence: move.tree for step in self.steps for move in step.walk}
        return {
            "algorithm": self.algorithm,
            "method": list(self.method),
            "terms": dict(self.terms),
            "sentences": list(self.sentences),
            "trees": [{"sentence": number, "tree": bracketed(trees[number])} for number in sorted(trees)],
            "steps": list(map(_record, self.accounts)),
        }


def explanation_of(findings: Findings) -> Explanation:
    if findings.replay is None or findings.algorithm is None:
        raise AnaphoraError("a result that was read back holds no reasons: resolve its text again")
    document, teller = findings.document, TELLERS[findings.algorithm](findings)
    sentences = [document.mention(sentence.tokens) for sentence in document.sentences]
    return Explanation(
        findings.algorithm,
        tuple(sentence.text for sentence in sentences),
        tuple(sentence.start for sentence in sentences),
        tuple(teller.method()),
        teller.terms,
        tuple(accounts_of(findings, teller, findings.replay())),
    )


def notes_of(findings: Findings) -> dict[Span, Account]:
    """Each decision in brief, by its mention. A result that was read back has none."""
    if findings.replay is None or findings.algorithm is None:
        return {}
    decisions = (step for step in findings.replay() if step.kind == "anaphor")
    accounts = accounts_of(findings, TELLERS[findings.algorithm](findings), decisions, in_brief=True)
    return {account.step.mention.span: account for account in accounts if account.step.mention}


class ExplanationWriter:
    """Turns results into one page, with a section for each."""

    def __init__(self) -> None:
        self._is_open = False

    def __call__(self, result: Findings) -> str:
        explanation = explanation_of(result)
        head = "" if self._is_open else _page_head(explanation.algorithm)
        self._is_open = True
        name = "" if result.id is None else f"{PurePath(str(result.id)).name}: "
        return head + _section(explanation, name + explanation.algorithm)


def _page_head(algorithm: str) -> str:
    return rendered("head.html", title=f"{algorithm}, step by step", assets=["base", "explanation"])


def _section(explanation: Explanation, heading: str) -> str:
    method, cards = method_html(explanation), cards_of(explanation)
    return rendered("explanation.html", heading=heading, method=method, cards=cards)


def method_html(explanation: Explanation) -> str:
    return rendered("method.html", paragraphs=explanation.method, terms=explanation.terms)


def cards_of(explanation: Explanation) -> Iterator[str]:
    """One for each of `explanation.accounts`, in their order."""
    for account in explanation.accounts:
        step = account.step
        sentence = _around(
            explanation.sentences[step.sentence], explanation.offsets[step.sentence], step.mention
        )
        yield rendered("account.html", account=account, sentence=sentence, trees=walk_drawn(step.walk))


def _around(sentence: str, offset: int, mention: Mention | None) -> tuple[str, str, str]:
    """A sentence before a mention, the mention, and the rest. An endless one is cut."""
    start, end = (mention.start - offset, mention.end - offset) if mention else (0, 0)
    before = "…" + sentence[start - CONTEXT : start] if start > CONTEXT else sentence[:start]
    after = sentence[end : end + CONTEXT] + "…" if len(sentence) - end > CONTEXT else sentence[end:]
    return before, sentence[start:end], after


def _record(account: Account) -> dict[str, Any]:
    step = account.step
    walk = zip(step.walk, account.moves, strict=True)
    return {
        "kind": step.kind,
        "sentence": step.sentence,
        "mention": plain(step.mention),
        "antecedents": plain(step.antecedents),
        "reason": step.reason,
        "pattern": step.pattern,
        "probability": step.probability,
        "title": account.title,
        "why": account.why,
        "rewriting": account.rewriting,
        "rows": [{name: plain(_cut(value)) for name, value in row.items()} for row in step.rows],
        "walk": [{"step": move.step, "sentence": move.sentence, "text": text} for move, text in walk],
    }


def _cut(value: Value) -> Value:
    """Phrases nest, so in an endless sentence their whole texts would outgrow it many times."""
    if isinstance(value, tuple):
        return tuple(map(_cut_mention, value))
    return _cut_mention(value) if isinstance(value, Mention) else value


def _cut_mention(mention: Mention) -> Mention:
    return replace(mention, text=f"{mention.text[:CONTEXT]}…") if len(mention.text) > CONTEXT else mention


def _paragraphs(explanation: Explanation) -> Iterator[str]:
    for paragraph in explanation.method:
        yield wrapped(paragraph)
    if explanation.terms:
        yield terms_text(explanation.terms)
    sentence = None
    shown: set[int] = set()  # the sentences whose trees have been printed
    for account in explanation.accounts:
        if account.step.sentence != sentence:
            sentence = account.step.sentence
            yield wrapped(f"{sentence + 1}. {explanation.sentences[sentence]}", hanging="   ")
        yield from _new_trees(account.step.walk, shown)
        yield _account_text(account)


def _new_trees(walk: Sequence[Move], shown: set[int]) -> Iterator[str]:
    for move in walk:
        if move.sentence not in shown:
            shown.add(move.sentence)
            yield f"  The tree of sentence {move.sentence + 1}\n{indent(outlined(move.tree), '    ')}"


def _account_text(account: Account) -> str:
    lines = [f"  {one_line(account.title)}\n"]
    if account.why:
        lines.append(wrapped(f"{account.why} {account.rewriting}", "    "))
    for move, text in zip(account.step.walk, account.moves, strict=True):
        lines.append(wrapped(f"Step {move.step}. {text}", "      ", hanging=" " * len("Step 1. ")))
    if account.table:
        header, rows, _ = account.table
        lines.append(indent(as_text([Table([header, *rows], labels=len(header))]), "      "))
    return "".join(lines)


def terms_text(terms: Mapping[str, str]) -> str:
    return "".join(wrapped(f"{term}: {meaning}.", "  ", hanging="  ") for term, meaning in terms.items())


def wrapped(text: str, margin: str = "", *, hanging: str = "") -> str:
    """A paragraph for the terminal, with its last line end."""
    line = one_line(text)
    if line and len(margin + line) <= WIDTH:
        return f"{margin}{line}\n"
    lines = fill(
        line,
        WIDTH,
        break_on_hyphens=False,
        break_long_words=False,
        initial_indent=margin,
        subsequent_indent=margin + hanging,
    )
    return f"{lines}\n"

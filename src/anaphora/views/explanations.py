"""An explanation for people to read: each sentence, and under it the steps that it led to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from textwrap import indent, shorten
from typing import Any

from anaphora.core.document import Mention
from anaphora.core.errors import AnaphoraError
from anaphora.core.findings import Findings
from anaphora.core.steps import Row, Step, Value, plain
from anaphora.views.safety import one_line
from anaphora.views.tables import Table, as_text

LONGEST = 48  # characters of a mention in a table

REASONS = {
    "pleonastic": "it refers to nothing",
    "out-of-scope": "this algorithm takes only third-person pronouns",
    "no-candidate": "no candidate passed",
    "search-limit": "the utterance has too many pronouns that constrain each other",
    "new-entity": "a new entity is likelier than any candidate",
}


@dataclass(frozen=True, repr=False)
class Explanation:
    """Print it to read it. `sentences` are the texts that the steps count."""

    algorithm: str
    sentences: tuple[str, ...]
    steps: tuple[Step, ...]

    def __repr__(self) -> str:
        return explanation_text(self)

    def to_dict(self) -> dict[str, Any]:
        """Plain data. A mention is its `start`, `end` and `text`."""
        steps = [
            {
                "kind": step.kind,
                "sentence": step.sentence,
                "mention": plain(step.mention),
                "antecedents": plain(step.antecedents),
                "reason": step.reason,
                "probability": step.probability,
                "rows": [{name: plain(value) for name, value in row.items()} for row in step.rows],
            }
            for step in self.steps
        ]
        return {"algorithm": self.algorithm, "sentences": list(self.sentences), "steps": steps}


def explanation_of(findings: Findings) -> Explanation:
    if findings.replay is None or findings.algorithm is None:
        raise AnaphoraError("a result that was read back holds no reasons: resolve its text again")
    document = findings.document
    sentences = tuple(document.mention(sentence.tokens).text for sentence in document.sentences)
    return Explanation(findings.algorithm, sentences, tuple(findings.replay()))


def explanation_text(explanation: Explanation) -> str:
    return "\n".join(_lines(explanation)) if explanation.steps else "No pronouns.\n"


def cell(value: Value) -> str:
    match value:
        case Mention(text=text):
            return text if len(text) <= LONGEST else shorten(text, LONGEST, placeholder=" …")
        case tuple():
            return ", ".join(map(cell, value))
        case bool():
            return "yes" if value else "no"
        case float():
            return f"{round(value, 4):.10g}"
    return "" if value is None else str(value)


def table_of(rows: Sequence[Row]) -> Table:
    names = list(dict.fromkeys(name for row in rows for name in row))
    return Table([names, *([cell(row.get(name)) for name in names] for row in rows)], labels=len(names))


def _lines(explanation: Explanation) -> Iterator[str]:
    sentence = None
    for step in explanation.steps:
        if step.sentence != sentence:
            sentence = step.sentence
            yield f"{sentence + 1}. {one_line(explanation.sentences[sentence])}\n"
        yield f"  {one_line(step_title(step))}"
        yield indent(as_text([table_of(step.rows)]), "    ") if step.rows else ""


def step_title(step: Step) -> str:
    if step.kind != "anaphor":
        title = step.kind[0].upper() + step.kind[1:]
        return f"{title} after {cell(step.mention)}" if step.mention else title
    if step.antecedents:
        title = f"{cell(step.mention)} → {' + '.join(map(cell, step.antecedents))}"
        notes = [step.reason] if step.reason else []
        if step.probability:
            notes.append(f"probability {step.probability:.2f}")
        return f"{title} ({', '.join(notes)})" if notes else title
    return f"{cell(step.mention)} is unresolved ({step.reason}): {REASONS[step.reason or 'no-candidate']}"

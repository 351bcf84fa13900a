"""An explanation for people to read: each sentence, and under it the steps that it led to."""

from collections.abc import Iterator, Sequence
from textwrap import indent, shorten

from anaphora.document import Mention
from anaphora.explanation import Explanation, Row, Step, Value
from anaphora.output.safety import one_line
from anaphora.output.tables import Table, as_text

LONGEST = 48  # characters of a mention in a table

REASONS = {
    "pleonastic": "it refers to nothing",
    "out-of-scope": "this algorithm takes only third-person pronouns",
    "no-candidate": "no candidate passed",
    "search-limit": "the utterance has too many pronouns that constrain each other",
    "new-entity": "a new entity is likelier than any candidate",
}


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
        return f"{step.kind[0].upper()}{step.kind[1:]}" + (
            f" after {cell(step.mention)}" if step.mention else ""
        )
    if step.antecedents:
        notes = [
            own for own in (step.reason, step.probability and f"probability {step.probability:.2f}") if own
        ]
        said = f" ({', '.join(notes)})" if notes else ""
        return f"{cell(step.mention)} → {' + '.join(map(cell, step.antecedents))}{said}"
    return f"{cell(step.mention)} is unresolved ({step.reason}): {REASONS[step.reason or 'no-candidate']}"

"""What the accounts of all algorithms share: names, titles, and the pronouns that no search decides."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, NamedTuple

from anaphora.core.document import Mention
from anaphora.core.entities import Entity
from anaphora.core.findings import Findings
from anaphora.core.pronouns import pronoun_of
from anaphora.core.steps import Row, Step, Value
from anaphora.views.accounts.wording import PATTERNS, figure, obstacle, quoted, series, short

RIVALS = 2  # named in a sentence; the table has the rest

_ALLOWED = (None, "chosen", "outranked", "passed over")  # the outcomes that no filter gives


class Grid(NamedTuple):
    """A table. `chosen` is the index of the row that won."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    chosen: int | None = None


class Teller:
    """Words the steps of one result. Each algorithm's subclass tells of its own search."""

    terms: ClassVar[dict[str, str]] = {}
    binds_reflexives = True

    def __init__(self, findings: Findings) -> None:
        self.document, self.settings = findings.document, findings.settings
        self.entities = {mention.span: entity for entity in findings.entities for mention in entity.mentions}
        self._names = {entity.id: name for entity in findings.entities if (name := _name_of(entity))}

    def method(self) -> list[str]:
        """Paragraphs on how the algorithm works, with the options that it was given."""
        raise NotImplementedError

    def title(self, step: Step) -> str:
        if step.mention is None or step.kind != "anaphor":
            return self.state_title(step)
        anaphor = short(step.mention.text)
        if not step.antecedents:
            return f"{anaphor} has no link"
        return f"{anaphor} → {' + '.join(map(self.name, step.antecedents))}"

    def why(self, step: Step) -> str:
        if step.kind != "anaphor":
            return self.state_note(step)
        if step.reason == "pleonastic" and step.pattern:
            return f"It refers to nothing: {PATTERNS.get(step.pattern, step.pattern)}."
        if step.reason == "known":
            verdict = (
                f"says that this is {self.names(step.antecedents)}"
                if step.antecedents
                else "rules out the algorithm’s choice"
            )
            return f"What is known beforehand, from a list, a title, an author or a definition, {verdict}."
        if step.reason == "out-of-scope":
            return "This algorithm takes only third-person personal pronouns."
        if self._is_bound(step):
            return self._binding(step)
        return self.decision(step)

    def table(self, step: Step) -> Grid | None:
        if not step.rows:
            return None
        if self._is_bound(step):
            cells = (
                [self.label(row["binder"]), figure(row["salience"]), self.outcome(step, row)]
                for row in full(step)
            )
            return grid(step, ["candidate", "salience", "outcome"], cells)
        return self.candidates(step) if step.kind == "anaphor" else self.state(step)

    def decision(self, step: Step) -> str:
        """Why the search ended as it did."""
        raise NotImplementedError

    def candidates(self, step: Step) -> Grid | None:
        cells = (
            [self.label(row["candidate"]), self.where(step, row["candidate"]), self.outcome(step, row)]
            for row in full(step)
        )
        return grid(step, ["candidate", "where", "outcome"], cells)

    def state_title(self, step: Step) -> str:
        """For a step that is a table of the algorithm's state, as are the next two."""
        return step.kind

    def state_note(self, step: Step) -> str:
        return ""

    def state(self, step: Step) -> Grid | None:
        return None

    def name(self, mention: Value) -> str:
        """What to call the entity of a mention. One that has only pronouns is known by the first."""
        if not isinstance(mention, Mention):
            return "none"
        entity = self.entities.get(mention.span)
        if entity and entity.id in self._names:
            return self._names[entity.id]
        if mention.form != "pronoun":
            return quoted(mention.text) if mention.form == "clause" else short(mention.text)
        first = entity.mentions[0] if entity else mention
        return f"the {quoted(first.text)} of sentence {self.document.sentence_at(first.start) + 1}"

    def has_name(self, mention: Mention) -> bool:
        entity = self.entities.get(mention.span)
        return mention.form != "pronoun" or (entity is not None and entity.id in self._names)

    def names(self, mentions: Value) -> str:
        return ", ".join(map(self.name, mentions)) if isinstance(mentions, tuple) and mentions else "none"

    def label(self, mention: Value) -> str:
        """A candidate: its entity's name, and its own words where they are others."""
        name = self.name(mention)
        words = self.other_words(mention)
        return f"{name} ({words})" if words else name

    def other_words(self, mention: Value) -> str:
        """A mention's own words, unless they and its entity's name show at a glance that they are one."""
        if not isinstance(mention, Mention):
            return ""
        if self.has_name(mention):
            name, words = self.name(mention).lower().strip("“”… "), " ".join(mention.text.lower().split())
            is_plain = mention.form != "pronoun" and name in words
        else:
            entity = self.entities.get(mention.span)
            is_plain = entity is None or entity.mentions[0].span == mention.span
        return "" if is_plain else quoted(mention.text)

    def where(self, step: Step, mention: Value) -> str:
        if not isinstance(mention, Mention):
            return ""
        back = step.sentence - self.document.sentence_at(mention.start)
        if back > 1:
            return f"{back} sentences back"
        return {0: "in this sentence", 1: "in the sentence before"}.get(back, "in a later sentence")

    def outcome(self, step: Step, row: Row) -> str:
        return obstacle(str(row["outcome"]), step.mention)

    def rejections(self, step: Step, key: str = "candidate") -> str:
        """A sentence on the first few candidates that a filter ruled out, or nothing."""
        failed = [row for row in full(step) if row.get("outcome") not in _ALLOWED]
        failed.sort(key=lambda row: -row.get("total", 0))  # where they have weights, the heaviest first
        told = list(dict.fromkeys(f"{self.name(row[key])} {self.outcome(step, row)}" for row in failed))
        if not told:
            return ""
        more = f"; and {len(told) - RIVALS} more" if len(told) > RIVALS else ""
        return f"Ruled out: {'; '.join(told[:RIVALS])}{more}."

    def reach(self) -> str:
        """How far back the algorithm looks."""
        window = self.settings["window"]
        return {0: "this sentence", 1: "this sentence and the one before"}.get(
            window, f"this sentence and the {window} before"
        )

    def _is_bound(self, step: Step) -> bool:
        """Whether a step is that of a reflexive, which all the classical algorithms bind in one way."""
        pronoun = pronoun_of(step.mention) if step.kind == "anaphor" and step.mention else None
        return self.binds_reflexives and pronoun is not None and pronoun.reflexive

    def _binding(self, step: Step) -> str:
        if not step.rows:
            return "A reflexive needs an antecedent in its own clause, and the parse shows none there."
        rule = "A reflexive takes the most salient mention of its own clause that agrees with it"
        agreeing = [row for row in full(step) if row["outcome"] in ("chosen", "outranked")]
        if len(agreeing) > 1:
            rule += ": " + series(
                [f"{self.name(row['binder'])} has {figure(row['salience'])}" for row in agreeing]
            )
        elif agreeing:
            rule += f", and {self.name(agreeing[0]['binder'])} is the only one"
        return f"{rule}. {self.rejections(step, 'binder')}".strip()


def _name_of(entity: Entity) -> str | None:
    """None for an entity that has only a pronoun to go by. A clause is put in quotation marks."""
    if any(
        mention.form == "pronoun" and mention.text.lower() == entity.name.lower()
        for mention in entity.mentions
    ):
        return None
    is_clause = {mention.form for mention in entity.mentions} - {"pronoun"} == {"clause"}
    return quoted(entity.name) if is_clause else short(entity.name)


def full(step: Step) -> list[Any]:
    """A step's rows, less those that only count what an excerpt leaves out."""
    return [row for row in step.rows if "more rows" not in row]


def chosen_row(step: Step) -> Any:
    return next((row for row in step.rows if row.get("outcome") == "chosen"), None)


def grid(step: Step, header: Sequence[str], cells: Iterable[Sequence[str]]) -> Grid:
    """`cells` has a row for each of `full(step)`. Those that count the others are put back."""
    given = iter(cells)
    blank = [""] * (len(header) - 1)
    rows = [
        [f"… {row['more rows']} more rows", *blank] if "more rows" in row else next(given)
        for row in step.rows
    ]
    chosen = next((place for place, row in enumerate(step.rows) if row.get("outcome") == "chosen"), None)
    return Grid(header, rows, chosen)

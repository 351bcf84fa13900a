"""Lay out the records of `score` and `evaluate` as tables. Figures are shown as percentages."""

from collections.abc import Iterator, Mapping
from typing import Any

from anaphora.evaluation.coreference import TITLES
from anaphora.evaluation.pronouns import STUCKARDT_CLASSES
from anaphora.evaluation.working import working_blocks
from anaphora.views.tables import Block, Table

Record = Mapping[str, Any]

FORMS_ACROSS = 9  # columns of Byron's report in one table


def score_blocks(record: Record) -> Iterator[Block]:
    if "metrics" in record:
        yield _grid("", {TITLES[name]: figures for name, figures in record["metrics"].items()})
    if "muc_working" in record:
        yield from working_blocks(record["muc_working"])
    if gap := record.get("gap"):
        yield _grid("GAP", {name: figures for name, figures in gap.items() if name != "bias"})
        yield f"Feminine over masculine F1: {gap['bias']:.3f}"
    if "pronouns" in record:
        yield from _pronoun_blocks(record["pronouns"])
    yield record["signature"]


def evaluation_blocks(record: Record, *, pronouns: bool) -> Iterator[Block]:
    systems = record["systems"]
    sections = {title: rows for system in systems.values() for title, rows in system["figures"].items()}
    for title, names in sections.items():
        columns = [system["figures"].get(title, {}) for system in systems.values()]
        rows = [[name, *(_estimate(column.get(name)) for column in columns)] for name in names]
        yield Table([[title, *systems], *rows])
    for pair in record["pairs"]:
        yield f"{' and '.join(pair['systems'])} agree on {pair['agreement']:.1%} of the {pair['on']}."
        tests = [
            [f"{title}: {name}", f"{p:.3f}"]
            for title, p_values in pair["p"].items()
            for name, p in p_values.items()
        ]
        yield Table([["Paired test", "p"], *tests])
    for name, system in systems.items():
        if pronouns and "byron" in system:
            yield f"Pronouns: {name}"
            yield from _pronoun_blocks(system)
        for error in system.get("errors", ()):
            chosen, expected = _quoted(error["chosen"]), _quoted(error["expected"])
            place = f"{error['document']}:{error['pronoun'][0]}"
            yield f"{place}: {error['context']} → {name} chose {chosen}; the key has {expected}"
    yield "In brackets: 95% bootstrap intervals over documents."
    yield record["signature"]


def _pronoun_blocks(record: Record) -> Iterator[Block]:
    yield _grid("Confusion matrix", {"third person": record["confusion"]})
    yield _grid("Stuckardt", record["stuckardt"])
    byron = record["byron"]
    corpus = byron["corpus"]
    yield (
        f"Byron's report. Documents: {corpus['documents']}. Words: {corpus['words']}. "
        f"Genres: {', '.join(corpus['genres']) or 'not given'}. "
        f"Covered forms: {', '.join(byron['covered forms'])}. Exclusions: {byron['exclusions']}."
    )
    columns = [*byron["forms"].items(), ("total", byron["total"])]
    for first in range(0, len(columns), FORMS_ACROSS):
        grid = _grid("", dict(columns[first : first + FORMS_ACROSS]))
        yield Table(list(zip(*grid.rows, strict=True)))


def _grid(corner: str, rows: Mapping[str, Mapping[str, float]]) -> Table:
    first_row = next(iter(rows.values()))
    header = map(_heading, first_row)
    return Table([[corner, *header], *([name, *map(_figure, row.values())] for name, row in rows.items())])


def _heading(name: str) -> str:
    if name in STUCKARDT_CLASSES:
        return name
    return name.replace("_", " ").replace("f1", "F1")


def _quoted(texts: list[str]) -> str:
    return ", ".join(f"“{text}”" for text in texts) or "nothing"


def _figure(value: float) -> str:
    return str(value) if isinstance(value, int) else f"{100 * value:.2f}"


def _estimate(figure: Record | None) -> str:
    if figure is None:
        return ""
    value, (low, high) = f"{100 * figure['value']:.1f}", figure["interval"]
    return f"{value} [{100 * low:.1f}, {100 * high:.1f}]" if low < high else value  # one document has none

"""The playground's page, and the fragments that it shows for a text."""

from collections.abc import Container, Iterator, Sequence
from typing import Any, NamedTuple

from anaphora.analysis import analysed
from anaphora.core.document import Mention, Span
from anaphora.core.entities import Edit
from anaphora.core.progress import Progress
from anaphora.core.steps import Row
from anaphora.integrations.server.comparison import compared
from anaphora.integrations.server.limits import LONGEST_PLAYED
from anaphora.integrations.server.requests import Play, Resolvers
from anaphora.resolvers import ALGORITHMS
from anaphora.resolvers.classical.state import State
from anaphora.result import Resolution
from anaphora.rewriting.edits import applied
from anaphora.views.drawing import drawn
from anaphora.views.explanations import cell, step_title, table_of
from anaphora.views.html import section
from anaphora.views.templates import rendered

_RACE = "Sue drives an Alfa Romeo. She drives too fast. Mary races her on weekends."
EXAMPLES = {
    "Car": "John saw a beautiful Integra at the dealership. He showed it to Bob. He bought it.",
    "Race": f"{_RACE} She goes to Laguna Seca.",
    "Race, two pronouns": f"{_RACE} She often beats her.",
    "Shop": "Bob opened a new bike shop last week. John took a look at the road bikes in his shop."
    " He ended up buying one.",
    "Camelot": "The castle in Camelot remained the residence of the king until 536"
    " when he moved it to London.",
}
CHOSEN = ("neural", "hobbs", "lappin-leass", "bfp")
MOST_PROPOSALS = 20  # shown for one pronoun, before its answer


class Frame(NamedTuple):
    """One step to show: a fragment, the sentences whose trees go under it, and the mentions to mark there."""

    html: str
    trees: Sequence[int] = ()
    marks: dict[str, Span] | None = None


def page() -> str:
    return rendered(
        "playground.html", examples=EXAMPLES, algorithms=ALGORITHMS, chosen=CHOSEN, limit=LONGEST_PLAYED
    )


def answer(resolvers: Resolvers, request: Play, progress: Progress | None) -> dict[str, Any]:
    neural = resolvers.get("neural")(request.text, progress=progress)
    results = {"neural": neural}
    for name in dict.fromkeys(("hobbs", "lappin-leass", "bfp", *request.algorithms)):
        results[name] = results.get(name) or resolvers.get(name)(request.text, progress=progress)
    walks = {
        "hobbs": _walk(results["hobbs"]),
        "salience": _steps(results["lappin-leass"], ("anaphor", "salience")),
        "centering": _steps(results["bfp"], ("anchors",)),
    }
    edits = neural.edits()
    return {
        "rewritten": applied(neural.text, edits),
        "changes": _changes(neural, edits),
        "view": section(neural),
        "comparison": _comparison({name: results[name] for name in request.algorithms}, neural),
        "frames": {name: [frame._asdict() for frame in frames] for name, frames in walks.items()},
        "trees": list(_trees(results["hobbs"])),
    }


def _changes(result: Resolution, edits: Sequence[Edit]) -> str:
    """The rewritten text, with each edit marked."""
    ends = [0, *(edit.end for edit in edits)]
    pieces = [(result.text[end : edit.start], edit) for end, edit in zip(ends, edits, strict=False)]
    return rendered("changes.html", pieces=pieces, rest=result.text[ends[-1] :])


def _comparison(results: dict[str, Resolution], neural: Resolution) -> str:
    pronouns = list(compared(results, neural))
    disputed = sum(len(pronoun.camps) > 1 for pronoun in pronouns)
    return rendered("comparison.html", algorithms=list(results), pronouns=pronouns, disputed=disputed)


def _walk(result: Resolution) -> Iterator[Frame]:
    for step in result.explain().steps:
        assert step.mention
        marks = {"pronoun": step.mention.span}
        for count, row in enumerate(step.rows[:MOST_PROPOSALS], 1):
            candidate = row.get("candidate")
            if isinstance(candidate, Mention):
                title = f"{cell(step.mention)}: step {row['step']} proposes {cell(candidate)}"
                sentences = sorted({result.document.sentence_at(candidate.start), step.sentence})
                yield Frame(_step(title, step.rows[:count]), sentences, marks | {"proposal": candidate.span})
        yield Frame(_step(step_title(step)), [step.sentence], marks)


def _steps(result: Resolution, kinds: Container[str]) -> Iterator[Frame]:
    explanation = result.explain()
    for step in explanation.steps:
        if step.kind in kinds:
            sentence = f"{step.sentence + 1}. {explanation.sentences[step.sentence]}"
            yield Frame(_step(step_title(step), step.rows, sentence))


def _step(title: str, rows: Sequence[Row] = (), sentence: str = "") -> str:
    return rendered("step.html", sentence=sentence, title=title, rows=table_of(rows).rows if rows else None)


def _trees(result: Resolution) -> Iterator[str]:
    state = State(analysed(result.document, network=None))
    for sentence in range(len(state.sentences)):
        parse = state.forest[sentence]
        spans = {phrase: markable.mention.span for phrase, markable in parse.mention_at.items()}
        yield drawn(parse.root, result.document.tokens, spans)

"""The playground's page, and the fragments that it shows for a text."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from anaphora.analysis import analysed
from anaphora.core.document import Document
from anaphora.core.entities import Edit
from anaphora.core.progress import Progress
from anaphora.core.pronouns import pronoun_of
from anaphora.integrations.server.comparison import compared
from anaphora.integrations.server.limits import LONGEST_PLAYED
from anaphora.integrations.server.requests import Play, Resolvers
from anaphora.resolvers import ALGORITHMS
from anaphora.resolvers.classical.base import ClassicalResolver
from anaphora.result import Resolution
from anaphora.rewriting.edits import applied
from anaphora.text.spans import overlaps
from anaphora.views.explanations import cards_of, method_html, notes_of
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


def page() -> str:
    return rendered(
        "playground.html", examples=EXAMPLES, algorithms=ALGORITHMS, chosen=CHOSEN, limit=LONGEST_PLAYED
    )


def answer(resolvers: Resolvers, request: Play, progress: Progress | None) -> dict[str, Any]:
    results = _results(resolvers, request, progress)
    neural = results["neural"]
    edits = neural.edits()
    return {
        "rewritten": applied(neural.text, edits),
        "changes": _changes(neural, edits),
        "view": section(neural),
        "comparison": _comparison({name: results[name] for name in request.algorithms}, neural),
        "walks": {name: _walk(result) for name, result in results.items()},
    }


def _results(resolvers: Resolvers, request: Play, progress: Progress | None) -> dict[str, Resolution]:
    """The classical algorithms share one parse, and each part of the page one record of the neural steps."""
    neural = resolvers.get("neural")(request.text, progress=progress)
    assert neural.replay
    steps = list(neural.replay())
    results = {"neural": replace(neural, replay=lambda: steps)}
    ready = None
    for name in dict.fromkeys(request.algorithms):
        resolver = resolvers.get(name)
        if isinstance(resolver, ClassicalResolver):
            ready = ready or analysed(Document(request.text), network=resolver.network, progress=progress)
            results[name] = resolver.linked(ready)
    return results


def _changes(result: Resolution, edits: Sequence[Edit]) -> str:
    """The rewritten text with each edit marked, and why any third-person pronoun has stayed."""
    ends = [0, *(edit.end for edit in edits)]
    pieces = [(result.text[end : edit.start], edit) for end, edit in zip(ends, edits, strict=False)]
    edited = [(edit.start, edit.end) for edit in edits]
    stayed = []
    for span, note in notes_of(result).items():
        pronoun = note.step.mention and pronoun_of(note.step.mention)
        if pronoun and pronoun.person == 3 and not overlaps(edited, span):
            stayed.append(note)
    return rendered("changes.html", pieces=pieces, rest=result.text[ends[-1] :], stayed=stayed)


def _comparison(results: dict[str, Resolution], neural: Resolution) -> str:
    pronouns = list(compared(results, neural))
    disputed = sum(len(pronoun.camps) > 1 for pronoun in pronouns)
    return rendered("comparison.html", algorithms=list(results), pronouns=pronouns, disputed=disputed)


def _walk(result: Resolution) -> dict[str, Any]:
    """`decisions` gives the number of a pronoun's card by where the pronoun starts."""
    explanation = result.explain()
    return {
        "method": method_html(explanation),
        "cards": list(cards_of(explanation)),
        "decisions": {
            step.mention.start: number
            for number, step in enumerate(explanation.steps)
            if step.kind == "anaphor" and step.mention
        },
    }

"""The playground's page, and the fragments that it shows for a text."""

from collections.abc import Container, Iterator, Sequence
from typing import Any, NamedTuple

from anaphora.analysis import analysed
from anaphora.core.document import Mention, Span
from anaphora.core.pronouns import pronoun_of
from anaphora.integrations.server.requests import Play, Resolvers
from anaphora.resolvers import ALGORITHMS
from anaphora.resolvers.classical.state import State
from anaphora.result import Resolution
from anaphora.views.drawing import drawn
from anaphora.views.explanations import cell, step_title, table_of
from anaphora.views.html import asset, opening, section, text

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
    marks: dict[str, str] | None = None


def page() -> str:
    examples = (
        f'<button type="button" data-example="{text(own)}">{name}</button>' for name, own in EXAMPLES.items()
    )
    boxes = (
        f'<label><input type="checkbox" name="algorithm" value="{name}"'
        f"{' checked' * (name in CHOSEN)}> {name}</label>"
        for name in ALGORITHMS
    )
    body = asset("playground.html").format(examples="".join(examples), algorithms=" ".join(boxes))
    return opening("anaphora", "viewer", "playground") + body


def answer(resolvers: Resolvers, request: Play) -> dict[str, Any]:
    neural = resolvers.get("neural")(request.text)
    results = {"neural": neural}
    for name in dict.fromkeys(("hobbs", "lappin-leass", "bfp", *request.algorithms)):
        results[name] = results.get(name) or resolvers.get(name)(request.text)
    frames = {
        "hobbs": _walk(results["hobbs"]),
        "salience": _steps(results["lappin-leass"], ("anaphor", "salience")),
        "centering": _steps(results["bfp"], ("anchors",)),
    }
    return {
        "rewritten": neural.rewrite(),
        "view": section(neural),
        "comparison": _comparison({name: results[name] for name in request.algorithms}, neural),
        "frames": {name: [frame._asdict() for frame in own] for name, own in frames.items()},
        "trees": list(_trees(results["hobbs"])),
    }


def table(rows: Sequence[Sequence[str]], marked: Container[int] = ()) -> str:
    lines = (
        ('<tr class="differs">' if i in marked else "<tr>")
        + "".join(f"<t{'d' if i else 'h'}>{text(own)}" for own in row)
        for i, row in enumerate(rows)
    )
    return f"<table>{''.join(lines)}</table>"


def _comparison(results: dict[str, Resolution], parsed: Resolution) -> str:
    """Two algorithms agree on a pronoun if its entity starts at the same head word in both."""
    answers = [_first_mentions(result) for result in results.values()]
    document, rows, differing = parsed.document, [["Sentence", "Pronoun", *results, ""]], set()
    for word, token in enumerate(document.tokens):
        pronoun = pronoun_of(mention := document.mention(range(word, word + 1)))
        if pronoun and pronoun.person == 3:
            own = [found.get(mention.span) for found in answers]
            differs = len({first and first.head for first in own}) > 1
            differing.update([len(rows)] * differs)
            place = str(document.sentence_at(token.start) + 1)
            rows.append(
                [place, token.text, *(cell(first) or "—" for first in own), "they disagree" * differs]
            )
    return table(rows, differing) if len(rows) > 1 else "No third-person pronouns."


def _first_mentions(result: Resolution) -> dict[Span, Mention]:
    """For each linked mention, its entity's first name or description."""
    linked = {link.anaphor.span for link in result.links}
    firsts: dict[Span, Mention] = {}
    for entity in result.entities:
        first = next((own for own in entity.mentions if own.form != "pronoun"), entity.mentions[0])
        firsts |= {own.span: first for own in entity.mentions if own.span in linked}
    return firsts


def _walk(result: Resolution) -> Iterator[Frame]:
    for step in result.explain().steps:
        assert step.mention
        marks = {"pronoun": "{}-{}".format(*step.mention.span)}
        for i, row in enumerate(step.rows[:MOST_PROPOSALS]):
            if isinstance(candidate := row.get("candidate"), Mention):
                title = f"{cell(step.mention)}: step {row['step']} proposes {cell(candidate)}"
                sentences = sorted({result.document.sentence_at(candidate.start), step.sentence})
                html = f"<p><b>{text(title)}</b></p>{table(table_of(step.rows[: i + 1]).rows)}"
                yield Frame(html, sentences, marks | {"proposal": "{}-{}".format(*candidate.span)})
        yield Frame(f"<p><b>{text(step_title(step))}</b></p>", [step.sentence], marks)


def _steps(result: Resolution, kinds: Container[str]) -> Iterator[Frame]:
    explanation = result.explain()
    for step in (own for own in explanation.steps if own.kind in kinds):
        sentence = f"<p>{step.sentence + 1}. {text(explanation.sentences[step.sentence])}</p>"
        rows = table(table_of(step.rows).rows) if step.rows else ""
        yield Frame(f"{sentence}<p><b>{text(step_title(step))}</b></p>{rows}")


def _trees(result: Resolution) -> Iterator[str]:
    state = State(analysed(result.document, network=None))
    for sentence in range(len(state.sentences)):
        parse = state.forest[sentence]
        spans = {phrase: markable.mention.span for phrase, markable in parse.mention_at.items()}
        yield drawn(parse.root, result.document.tokens, spans)

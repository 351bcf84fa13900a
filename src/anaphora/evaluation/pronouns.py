"""What became of each pronoun, and the metrics that count those outcomes."""

from collections import Counter
from collections.abc import Hashable, Iterable
from itertools import pairwise
from typing import Literal, NamedTuple

from anaphora.core.document import Mention, Span, in_order
from anaphora.core.pronouns import PRONOUNS, pronoun_of
from anaphora.evaluation.confusion import Confusion, Score, ratio
from anaphora.evaluation.matching import Comparison
from anaphora.grammar.mentions import DEMONSTRATIVES

# Stuckardt (2001): the chosen antecedent is in the same key entity, in another, in none, or missing.
Verdict = Literal["++", "+-", "+?", "+_"]
VERDICTS: tuple[Verdict, ...] = ("++", "+-", "+?", "+_")


class Outcome(NamedTuple):
    """One pronoun of the text. `entity` is its whole entity in the key, or empty if it is no key mention."""

    token: int
    form: str
    entity: tuple[Mention, ...]
    previous: Mention | None  # its entity's latest earlier mention
    is_split: bool
    chosen: tuple[Mention, ...]
    choice: Hashable  # equal for two systems that chose the same key entity, or else the same spans
    immediate: Verdict
    anchor: Verdict

    @property
    def is_third_person(self) -> bool:
        return self.form in PRONOUNS and PRONOUNS[self.form].person == 3

    @property
    def is_right(self) -> bool:
        return self.immediate == "++"


def outcomes(comparison: Comparison) -> list[Outcome]:
    """The personal pronouns, and the demonstratives that are key mentions. Singletons always count here."""
    matching = comparison.matching(singletons=True)
    entity_of = {
        matching.responses[r].mention.span: matching.keys[k].entity for r, k in matching.partners.items()
    }
    keys = {item.mention.span: item.entity for item in matching.keys}
    chains = [tuple(sorted(entity.mentions, key=in_order)) for entity in comparison.key.entities]
    previous = {later.span: earlier for chain in chains for earlier, later in pairwise(chain)}
    splits = {
        link.anaphor.span: {keys.get(part.span) for part in link.antecedents}
        for link in comparison.key.links
        if len(link.antecedents) > 1
    }
    links = _links(comparison)
    anchors = _anchors(links)

    def verdict(span: Span, chosen: tuple[Mention, ...]) -> Verdict:
        entities = {entity_of.get(mention.span) for mention in chosen}
        if not entities:
            return "+_"
        if None in entities:
            return "+?"
        return "++" if entities in ({keys.get(span)}, splits.get(span)) else "+-"

    found = []
    for i, token in enumerate(comparison.document.tokens):
        form, span = token.text.lower(), (token.start, token.end)
        if (form in PRONOUNS and token.text not in ("US", "IT")) or (form in DEMONSTRATIVES and span in keys):
            chosen = links.get(span, ())
            choice = frozenset(entity_of.get(mention.span, mention.span) for mention in chosen)
            entity = chains[keys[span]] if span in keys else ()
            verdicts = verdict(span, chosen), verdict(span, anchors.get(span, ()))
            found.append(
                Outcome(i, form, entity, previous.get(span), span in splits, chosen, choice, *verdicts)
            )
    return found


def _links(comparison: Comparison) -> dict[Span, tuple[Mention, ...]]:
    """The response's links. Where it only has entities, each mention points to the one before it."""
    response = comparison.response
    links = {link.anaphor.span: link.antecedents for link in response.links}
    if all(len(antecedents) > 1 for antecedents in links.values()):
        for entity in response.entities:
            for earlier, later in pairwise(sorted(entity.mentions, key=in_order)):
                if earlier.span != later.span:
                    links.setdefault(later.span, (earlier,))
    return links


def _anchors(links: dict[Span, tuple[Mention, ...]]) -> dict[Span, tuple[Mention, ...]]:
    """For each anaphor, the first mention along its links that is no pronoun."""
    anchors: dict[Span, tuple[Mention, ...]] = {}
    for span in links:
        path = []
        while span not in anchors:
            path.append(span)
            anchors[span] = ()  # which is also the answer for links that go round in a circle
            chosen = links.get(span, ())
            if len(chosen) == 1 and (chosen[0].form == "pronoun" or pronoun_of(chosen[0])):
                span = chosen[0].span
            else:
                anchors[span] = chosen
        anchors |= dict.fromkeys(path, anchors[span])
    return anchors


def confusion(found: Iterable[Outcome]) -> Confusion:
    """Over third-person pronouns: a right link, a wrong link, a missing link, and rightly no link."""
    cells = Counter(
        0 if outcome.is_right else 1 if outcome.chosen else 2 if outcome.previous else 3
        for outcome in found
        if outcome.is_third_person
    )
    return Confusion(cells[0], cells[1], cells[2], cells[3])


def stuckardt(found: Iterable[Outcome], mode: Literal["immediate", "anchor"]) -> dict[str, float]:
    """The four classes over the key's third-person pronouns, with precision, recall and F1."""
    classes = Counter(
        getattr(outcome, mode) for outcome in found if outcome.is_third_person and outcome.entity
    )
    score = Score.of(
        ratio(classes["++"], classes.total() - classes["+_"]), ratio(classes["++"], classes.total())
    )
    return {**{verdict: classes[verdict] for verdict in VERDICTS}, **score._asdict()}

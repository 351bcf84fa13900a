"""What became of each pronoun, and the metrics that count those outcomes."""

from collections import Counter
from collections.abc import Hashable, Iterable
from itertools import pairwise
from typing import Literal, NamedTuple

from anaphora.core.document import Mention, Span, Token, in_order
from anaphora.core.pronouns import NEOPRONOUNS, PRONOUNS, pronoun_of
from anaphora.evaluation.confusion import Confusion, Score, ratio
from anaphora.evaluation.matching import Comparison
from anaphora.grammar.mentions import DEMONSTRATIVES

# Stuckardt (2001): the chosen antecedent is in the same key entity, in another, in none, or missing.
StuckardtClass = Literal["++", "+-", "+?", "+_"]
STUCKARDT_CLASSES: tuple[StuckardtClass, ...] = ("++", "+-", "+?", "+_")


class Outcome(NamedTuple):
    """One pronoun of the text. `entity` is its whole entity in the key, or empty if it is no key mention."""

    token: int
    form: str
    entity: tuple[Mention, ...]
    previous: Mention | None  # its entity's latest earlier mention
    is_split: bool
    chosen: tuple[Mention, ...]
    choice: Hashable  # equal for two systems that chose the same key entity, or else the same spans
    immediate: StuckardtClass
    anchor: StuckardtClass

    @property
    def is_third_person(self) -> bool:
        return self.form in PRONOUNS and PRONOUNS[self.form].person == 3

    @property
    def is_right(self) -> bool:
        return self.immediate == "++"


def outcomes(comparison: Comparison) -> list[Outcome]:
    """The personal pronouns, and the demonstratives that are key mentions. Singletons always count here."""
    matching = comparison.matching(singletons=True)
    entity_of = matching.entities_of_responses()
    keys = matching.entities_of_keys()
    chains = [tuple(sorted(entity.mentions, key=in_order)) for entity in comparison.key.entities]
    previous = {later.span: earlier for chain in chains for earlier, later in pairwise(chain)}
    splits = {
        link.anaphor.span: {keys.get(part.span) for part in link.antecedents}
        for link in comparison.key.links
        if len(link.antecedents) > 1
    }
    links = _links(comparison)
    tokens = comparison.document.tokens
    entities = [chains[keys[span]] if span in keys else () for span in map(_span, tokens)]
    lookalikes = {
        _span(token) for token, entity in zip(tokens, entities, strict=True) if _is_lookalike(token, entity)
    }
    anchors = _anchors(links, lookalikes)

    def verdict(span: Span, chosen: tuple[Mention, ...]) -> StuckardtClass:
        chosen_entities = {entity_of.get(mention.span) for mention in chosen}
        if not chosen_entities:
            return "+_"
        if None in chosen_entities:
            return "+?"
        return "++" if chosen_entities in ({keys.get(span)}, splits.get(span)) else "+-"

    found = []
    for i, token in enumerate(tokens):
        form, span = token.text.lower(), _span(token)
        is_personal = form in PRONOUNS and token.text not in ("US", "IT") and span not in lookalikes
        if not is_personal and not (form in DEMONSTRATIVES and span in keys):
            continue
        chosen = links.get(span, ())
        found.append(
            Outcome(
                token=i,
                form=form,
                entity=entities[i],
                previous=previous.get(span),
                is_split=span in splits,
                chosen=chosen,
                choice=frozenset(entity_of.get(mention.span, mention.span) for mention in chosen),
                immediate=verdict(span, chosen),
                anchor=verdict(span, anchors.get(span, ())),
            )
        )
    return found


def _span(token: Token) -> Span:
    return token.start, token.end


def _is_lookalike(token: Token, entity: tuple[Mention, ...]) -> bool:
    """Whether a word is spelt like a neopronoun, and the key does not say that it is one.

    *Xe* is also xenon, and *em* a dash or short for *them*. A word's tags decide where it has them. Otherwise
    its key entity must hold a second form of the same pronoun.
    """
    form = token.text.lower()
    if form not in PRONOUNS or PRONOUNS[form].family not in NEOPRONOUNS:
        return False
    if token.upos or token.xpos:
        is_pronoun = token.upos == "PRON" or token.xpos in ("PRP", "PRP$")
        if not is_pronoun or token.feature("Number") == "Plur":
            return True
        if token.feature("Number") or form != "em":
            return False
    other_forms = {mention.text.lower() for mention in entity} - {form}
    return not any(PRONOUNS[other].family == PRONOUNS[form].family for other in other_forms & PRONOUNS.keys())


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


def _anchors(
    links: dict[Span, tuple[Mention, ...]], lookalikes: set[Span]
) -> dict[Span, tuple[Mention, ...]]:
    """For each anaphor, the first mention along its links that is no pronoun."""
    anchors: dict[Span, tuple[Mention, ...]] = {}
    for span in links:
        path = []
        while span not in anchors:
            path.append(span)
            anchors[span] = ()  # which is also the answer for links that go round in a circle
            chosen = links.get(span, ())
            if len(chosen) == 1 and _is_pronoun(chosen[0], lookalikes):
                span = chosen[0].span
            else:
                anchors[span] = chosen
        anchors |= dict.fromkeys(path, anchors[span])
    return anchors


def _is_pronoun(mention: Mention, lookalikes: set[Span]) -> bool:
    return mention.form == "pronoun" or (pronoun_of(mention) is not None and mention.span not in lookalikes)


def confusion(found: Iterable[Outcome]) -> Confusion:
    """Over third-person pronouns: a right link, a wrong link, a missing link, and rightly no link."""
    right = wrong = missing = rightly_none = 0
    for outcome in found:
        if not outcome.is_third_person:
            continue
        if outcome.is_right:
            right += 1
        elif outcome.chosen:
            wrong += 1
        elif outcome.previous:
            missing += 1
        else:
            rightly_none += 1
    return Confusion(right, wrong, missing, rightly_none)


def stuckardt(found: Iterable[Outcome], mode: Literal["immediate", "anchor"]) -> dict[str, float]:
    """The four classes over the key's third-person pronouns, with precision, recall and F1."""
    classes = Counter(
        getattr(outcome, mode) for outcome in found if outcome.is_third_person and outcome.entity
    )
    attempted = classes.total() - classes["+_"]
    score = Score.of(ratio(classes["++"], attempted), ratio(classes["++"], classes.total()))
    return {**{verdict: classes[verdict] for verdict in STUCKARDT_CLASSES}, **score._asdict()}

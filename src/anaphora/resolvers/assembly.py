"""From a resolver's decisions to the entities and links of its result."""

from collections import Counter, defaultdict
from collections.abc import Container, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from anaphora.document import Mention, in_order
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.mentions import entity_name
from anaphora.resolution import Entity, Link


class Decision(NamedTuple):
    """What became of one mention. An entity is known by the index of one of its mentions."""

    entity: int
    antecedent: int | None = None
    probability: float | None = None


def assemble(
    tree: Dependencies,
    mentions: Sequence[Mention],
    decisions: Sequence[Decision],
    *,
    hidden: Container[int] = (),
    singletons: Container[int] = (),
) -> tuple[tuple[Entity, ...], tuple[Link, ...]]:
    """Leave out the `hidden` mentions, and any that then stand alone unless they are among `singletons`."""
    chains: defaultdict[int, list[int]] = defaultdict(list)
    spans = set()
    for i, decision in enumerate(decisions):
        if i not in hidden and mentions[i].span not in spans:
            chains[decision.entity].append(i)
            spans.add(mentions[i].span)
    kept = [chain for chain in chains.values() if len(chain) > 1 or chain[0] in singletons]
    kept.sort(key=lambda chain: min(in_order(mentions[i]) for i in chain))

    entities, links = [], []
    for number, chain in enumerate(kept):
        type = _entity_type([mentions[i] for i in chain])
        members = {i: replace(mentions[i], type=type) for i in chain}
        ordered = tuple(sorted(members.values(), key=in_order))
        entities.append(Entity(number, entity_name(tree, ordered), type, ordered))
        opener = next((i for i in chain if decisions[i].antecedent not in members), None)
        for position, i in enumerate(chain):
            antecedent = decisions[i].antecedent
            if i == opener:
                continue
            if antecedent is None or antecedent not in members:
                antecedent = chain[position - 1]
            anaphor, target = members[i], members[antecedent]
            if antecedent == opener and position == 1 and _is_cataphor(tree, target, anaphor):
                anaphor, target = target, anaphor
            links.append(Link(anaphor, (target,), decisions[i].probability))
    return tuple(entities), tuple(sorted(links, key=lambda link: in_order(link.anaphor)))


def _entity_type(mentions: Sequence[Mention]) -> str | None:
    """The commonest type. A name or description knows better than any number of pronouns."""
    telling = [mention for mention in mentions if mention.form != "pronoun"] or mentions
    types = Counter(mention.type for mention in telling)
    return max(types, key=types.__getitem__)


def _is_cataphor(tree: Dependencies, first: Mention, second: Mention) -> bool:
    """Whether an entity opens with a pronoun that points ahead: *Before she left, Lucia ate.*"""
    sentence_at = tree.document.sentence_at
    return first.form == "pronoun" != second.form and sentence_at(first.start) == sentence_at(second.start)

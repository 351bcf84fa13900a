"""From a resolver's decisions to the entities and links of its result."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence

from msgspec.structs import replace

from anaphora.books.known import NOBODY, Identity
from anaphora.books.quotes import Quote
from anaphora.core.document import Mention, in_order
from anaphora.core.entities import Entity, Link, Quotation
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.markable import Markable
from anaphora.grammar.naming import aliases_of, entity_name, listed, short_name
from anaphora.resolvers.decisions import Decision


def assemble(
    tree: Dependencies,
    mentions: Sequence[Mention],
    decisions: Sequence[Decision],
    *,
    hidden: Container[int] = (),
    singletons: Container[int] = (),
    names: Mapping[int, str] | None = None,
    narrators: Container[int] = (),
    identities: Mapping[int, Identity] | None = None,
) -> tuple[tuple[Entity, ...], tuple[Link, ...]]:
    """Leave out the `hidden` mentions, and any that then stand alone unless they are among `singletons`.

    `names` gives some mentions' entities a name that the text does not hold, such as a speaker's. Of the
    `narrators`, an entity without a name is *I*, whatever one of its thousand mentions happens to call it.
    `identities` are those of some entities. One that the caller told of is kept even with one mention.
    """
    identities = identities or {}
    chains: defaultdict[int, list[int]] = defaultdict(list)
    spans: dict[tuple[int, int], int] = {}
    for i, decision in enumerate(decisions):
        if i not in hidden and spans.setdefault(mentions[i].span, i) == i:
            chains[decision.entity].append(i)
    shown = set(spans.values())
    splits = {
        i: decisions[i].parts for i in shown if decisions[i].parts and shown.issuperset(decisions[i].parts)
    }
    needed = splits.keys() | {part for parts in splits.values() for part in parts}
    needed |= {chain[0] for entity, chain in chains.items() if identities.get(entity, NOBODY).name}
    kept = [
        chain for chain in chains.values() if len(chain) > 1 or chain[0] in singletons or chain[0] in needed
    ]
    kept.sort(key=lambda chain: min(in_order(mentions[i]) for i in chain))

    members: dict[int, Mention] = {}
    entities: list[Entity] = []
    entity_of: dict[int, Entity] = {}
    for number, chain in enumerate(kept):
        identity = identities.get(decisions[chain[0]].entity, NOBODY)
        type = identity.type or _entity_type([mentions[i] for i in chain])
        members |= {i: replace(mentions[i], type=type) for i in chain}
        ordered = tuple(sorted((members[i] for i in chain), key=in_order))
        aliases = aliases_of(tree, ordered) or tuple(names[i] for i in chain if names and names.get(i))[:1]
        if identity.name:
            name = identity.name
            if not aliases and ordered[0].form == "pronoun":
                aliases = (name,)
        elif aliases:
            name = aliases[0]
        elif decisions[chain[0]].entity in narrators:
            name = "I"
        elif chain[0] in splits and all(mention.form == "pronoun" for mention in ordered):
            name = listed(
                [
                    entity_of[part].name if part in entity_of else mentions[part].text
                    for part in splits[chain[0]]
                ]
            )
        else:
            name = entity_name(tree, ordered)
        entities.append(Entity(number, name, type, ordered, aliases, identity.id))
        entity_of |= dict.fromkeys(chain, entities[-1])
    links = [link for chain in kept for link in _links(tree, chain, members, decisions)]
    links += [
        Link(members[i], tuple(members[part] for part in parts), decisions[i].probability)
        for i, parts in splits.items()
    ]
    return tuple(entities), tuple(sorted(links, key=lambda link: in_order(link.anaphor)))


def quotations_of(
    tree: Dependencies,
    quotes: Sequence[Quote],
    entities: Sequence[Entity],
    markables: Sequence[Markable],
    decisions: Sequence[Decision],
    roles: Mapping[Markable, str],
) -> tuple[Quotation, ...]:
    """A speaker may be told by a mention that is hidden, as the labels of a play's `roles` are."""
    if not quotes:
        return ()
    entity_at = {mention.span: entity for entity in entities for mention in entity.mentions}
    shown = (markable for markable in markables if markable.mention.span in entity_at)
    decided = {decisions[markable.index].entity: entity_at[markable.mention.span] for markable in shown}

    def entity_of(markable: Markable | None) -> Entity | None:
        if markable is None:
            return None
        return entity_at.get(markable.mention.span, decided.get(decisions[markable.index].entity))

    quotations = []
    for quote in quotes:
        start, end = tree.tokens[quote.words.start].start, tree.tokens[quote.words[-1]].end
        entity, hearer = entity_of(quote.speaker), entity_of(quote.addressee)
        addressee = hearer.id if hearer else None
        if quote.speaker is None:
            quotations.append(Quotation(start, end, addressee=addressee))
            continue
        mention = quote.speaker.mention
        name = entity.name if entity else roles.get(quote.speaker) or short_name(tree, mention)
        quotations.append(Quotation(start, end, name, mention.span, entity.id if entity else None, addressee))
    return tuple(quotations)


def _links(
    tree: Dependencies, chain: list[int], members: Mapping[int, Mention], decisions: Sequence[Decision]
) -> Iterator[Link]:
    """One link for each mention but one. A link to a hidden mention goes on to where that one points."""
    in_chain = set(chain)
    targets = {}
    for i in chain:
        target = decisions[i].antecedent
        while target is not None and target not in members:
            target = decisions[target].antecedent
        targets[i] = target if target in in_chain else None
    opener = next((i for i in chain if targets[i] is None), chain[0])
    for i in chain:
        if i != opener:
            target = targets[i]
            if target is None:
                target = opener
            anaphor, antecedent = members[i], members[target]
            if (
                (target, i) == tuple(chain[:2])
                and target == opener
                and _is_cataphor(tree, antecedent, anaphor)
            ):
                anaphor, antecedent = antecedent, anaphor
            yield Link(anaphor, (antecedent,), decisions[i].probability)


def _entity_type(mentions: Sequence[Mention]) -> str | None:
    """The commonest type. A name or description knows better than any number of pronouns."""
    telling = [mention for mention in mentions if mention.form != "pronoun"] or mentions
    types = Counter(mention.type for mention in telling if mention.type)
    return max(types, key=types.__getitem__, default=None)


def _is_cataphor(tree: Dependencies, first: Mention, second: Mention) -> bool:
    """Whether an entity opens with a pronoun that points ahead: *Before she left, Lucia ate.*"""
    sentence_at = tree.document.sentence_at
    points_ahead = first.form == "pronoun" and second.form != "pronoun"
    return points_ahead and sentence_at(first.start) == sentence_at(second.start)

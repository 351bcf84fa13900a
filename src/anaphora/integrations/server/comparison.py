"""What each algorithm chose for each pronoun, with the algorithms that agree put together."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import NamedTuple

from anaphora.core.document import Mention
from anaphora.core.findings import Findings
from anaphora.core.pronouns import pronoun_of
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.mentions import is_coordination

CONTEXT = 6  # words shown on each side of a pronoun


class Choice(NamedTuple):
    """A pronoun's antecedents. Where those are pronouns too, `meant` are the phrases that they lead to."""

    antecedents: str
    meant: str = ""


class Compared(NamedTuple):
    """A pronoun among its words. In each of the `camps`, the choices stand for the same entity."""

    start: int
    before: str
    pronoun: str
    after: str
    camps: list[dict[Choice, list[str]]]


def compared(results: Mapping[str, Findings], judge: Findings) -> Iterator[Compared]:
    """`judge` has the trees, and tells whether two phrases, such as *Apple* and *the company*, are one."""
    document = judge.document
    referents = _Referents(judge)
    links = {
        algorithm: {link.anaphor.span: link.antecedents for link in result.links}
        for algorithm, result in results.items()
    }
    for sentence in document.sentences:
        for word in sentence.tokens:
            mention = document.mention(range(word, word + 1))
            pronoun = pronoun_of(mention)
            if not pronoun or pronoun.person != 3:
                continue
            camps: dict[frozenset[Hashable], dict[Choice, list[str]]] = {}
            for algorithm, antecedents_at in links.items():
                antecedents = antecedents_at.get(mention.span, ())
                meant = _past_pronouns(antecedents, antecedents_at)
                choice = Choice(_listed(antecedents), "" if meant == list(antecedents) else _listed(meant))
                camp = camps.setdefault(frozenset(map(referents.of, meant)), {})
                camp.setdefault(choice, []).append(algorithm)
            first = max(sentence.tokens.start, word - CONTEXT)
            last = min(sentence.tokens[-1], word + CONTEXT)
            before = judge.text[document.tokens[first].start : mention.start]
            after = judge.text[mention.end : document.tokens[last].end]
            yield Compared(
                mention.start,
                before if first == sentence.tokens.start else f"… {before}",
                mention.text,
                after if last == sentence.tokens[-1] else f"{after} …",
                list(camps.values()),
            )


class _Referents:
    """Gives equal values for mentions of one thing, though algorithms may end a phrase at different words."""

    def __init__(self, judge: Findings) -> None:
        self._tree = Dependencies(judge.document)
        self._entities = {
            self._phrase(mention): entity.id
            for entity in judge.entities
            for mention in entity.mentions
            if mention.form != "pronoun"
        }

    def of(self, mention: Mention) -> Hashable:
        phrase = self._phrase(mention)
        return self._entities.get(phrase, phrase)

    def _phrase(self, mention: Mention) -> tuple[int, bool]:
        """*Sue* and *Sue and Tom* have the same head."""
        head = self._tree.head_of(mention)
        return head, is_coordination(self._tree, self._tree.words_of(mention), head)


def _past_pronouns(
    mentions: Sequence[Mention], antecedents_at: Mapping[tuple[int, int], Sequence[Mention]]
) -> list[Mention]:
    """Where one algorithm's own links lead, once they leave pronouns behind."""
    found, waiting, seen = [], list(mentions), set()
    while waiting:
        mention = waiting.pop(0)
        if mention.span in seen:
            continue
        seen.add(mention.span)
        if mention.form == "pronoun" and mention.span in antecedents_at:
            waiting[:0] = antecedents_at[mention.span]
        else:
            found.append(mention)
    return found


def _listed(mentions: Sequence[Mention]) -> str:
    return " + ".join(mention.text for mention in mentions)

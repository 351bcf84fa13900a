"""Find the party that a definition's terms stand for."""

from bisect import bisect_left
from collections.abc import Sequence

from anaphora.books.roster import bare, key_of
from anaphora.core.document import Token
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.markable import Markable
from anaphora.grammar.names import CORPORATE_SUFFIXES
from anaphora.grammar.naming import short_name, spelt
from anaphora.grammar.nouns import noun_class
from anaphora.text.definitions import Definition, person_of

REACH = 70  # words between a party and its terms, which may hold a legal form and an address

_DESCRIBING = {"a", "an", "with", "having", "whose", "located", "residing", "of"}
_AGENTS = ("person", "male", "female", "organization")


class Signatories:
    def __init__(self, tree: Dependencies, markables: Sequence[Markable]) -> None:
        self._tree = tree
        nouns = (markable for markable in markables if markable.mention.form not in ("pronoun", "clause"))
        self._nouns = sorted(nouns, key=lambda noun: (noun.words.start, -noun.words.stop))
        self._starts = [noun.words.start for noun in self._nouns]

    def party_of(self, definition: Definition, floor: int) -> Markable | None:
        """None where the wording leaves it open. The party does not start before the word `floor`."""
        words, terms = self._tree.document.covering(definition.span), definition.terms[0]
        if not words or not terms:
            return None
        if not definition.is_parenthesis:
            return self._after(words.stop, terms)
        start = words.start
        while start > max(floor, words.start - REACH) and self._tree.lower(start - 1) not in (";", ":"):
            start -= 1
        before = [noun for noun in self._within(start, words.start) if noun.head < words.start]
        return self._before(before, words.start, terms)

    def name_of(self, party: Markable) -> str:
        """With its *Inc.*, which a mention may lack."""
        return spelt(self._tree, range(party.words.start, self._name_end(party))).rstrip(",")

    def _within(self, start: int, stop: int) -> list[Markable]:
        return self._nouns[bisect_left(self._starts, start) : bisect_left(self._starts, stop)]

    def _after(self, start: int, terms: list[str]) -> Markable | None:
        """*"We" refers to Norvex and its subsidiaries*, but not *"Products" means Norvex software*."""
        for noun in reversed(self._within(start, start + 1)):
            following = self._word_after(noun)
            stands_alone = following in ("", ".", ";", ",", "(") or any(map(person_of, terms))
            if self._is_agent(noun) and stands_alone and self._can_be_an_agent(terms):
                return noun
        return None

    def _before(self, nouns: list[Markable], stop: int, terms: list[str]) -> Markable | None:
        tree = self._tree
        if tree.lower(stop - 1) == "you":
            return None
        in_sentence = [noun for noun in nouns if not self._has_full_stop(noun.head, stop)]
        agents = [noun for noun in in_sentence if self._is_agent(noun)]
        for agent in reversed(agents):
            if any(shortens(term, short_name(tree, agent.mention)) for term in terms):
                return agent
        if self._can_be_an_agent(terms):
            for agent in agents:
                is_detail = agent.words.start > 0 and tree.lower(agent.words.start - 1) in (
                    "of",
                    "in",
                    "at",
                    "a",
                    "an",
                )
                if not is_detail and (self._is_described(agent) or self._name_end(agent) >= stop):
                    return agent
        for noun in in_sentence:
            is_adjacent = stop - 1 <= noun.words.stop or tree.lower(noun.words.stop) == "("
            name = short_name(tree, noun.mention)
            if is_adjacent and noun.mention.form == "proper" and any(shortens(term, name) for term in terms):
                return noun
        return None

    def _has_full_stop(self, start: int, stop: int) -> bool:
        return any(
            self._tree.lower(word) == "." and self._tree.lower(word - 1) not in CORPORATE_SUFFIXES
            for word in range(start, stop - 1)
        )

    def _is_agent(self, noun: Markable) -> bool:
        """Whether it is the name of one firm or person."""
        name = key_of(short_name(self._tree, noun.mention))
        is_name = noun.mention.form == "proper" or self._tree.tokens[noun.head].text.isupper()
        if not is_name or "and" in name or set(name) <= CORPORATE_SUFFIXES:
            return False
        ending = self._tree.lower(self._name_end(noun) - 1).rstrip(".")
        return noun.mention.type in ("organization", "person") or ending in CORPORATE_SUFFIXES

    def _name_end(self, noun: Markable) -> int:
        """The first word after a name, its *Inc.* and any comma."""
        tree, word = self._tree, noun.head + 1
        while word < len(tree.tokens):
            text = tree.tokens[word].text
            is_inside = word in noun.words and (text[0].isupper() or text in ("&", "-"))
            if not (is_inside or text in (",", ".") or text.lower().replace(".", "") in CORPORATE_SUFFIXES):
                break
            word += 1
        return word

    def _word_after(self, noun: Markable) -> str:
        stop = noun.words.stop
        return self._tree.lower(stop) if stop < len(self._tree.tokens) else ""

    def _is_described(self, noun: Markable) -> bool:
        """*Norvex, a Delaware corporation*, *Norvex with offices at* or *Norvex and its subsidiaries*."""
        end = self._name_end(noun)
        following = [token.text.lower() for token in self._tree.tokens[end : end + 2]]
        return following == ["and", "its"] or bool(_DESCRIBING.intersection(following[:1]))

    def _can_be_an_agent(self, terms: list[str]) -> bool:
        """*Buyer* and *we* can, as can an unknown word. *Transaction* and *Parties* cannot."""
        for term in terms:
            last = term.split()[-1].lower()
            kind = noun_class(Token(0, len(last), last))
            if person_of(term) or last in CORPORATE_SUFFIXES:
                return True
            is_plural = last.endswith("s") and not last.endswith("ss")
            if kind in (*_AGENTS, None) and not is_plural:
                return True
        return False


def shortens(term: str, name: str) -> bool:
    """Whether a term is some of a name's words, or their initials."""
    short, full = key_of(term), key_of(name)
    if not short or not full:
        return False
    main = [word for word in full if word not in ("of", "and", "for", "the")]
    initials = {"".join(word[0] for word in words) for words in (full, main, bare(tuple(main)))}
    is_part = set(short) <= set(full) and not set(short) <= CORPORATE_SUFFIXES
    return is_part or (len(full) > 1 and "".join(short) in initials)

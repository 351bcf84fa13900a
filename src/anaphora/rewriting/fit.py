"""Whether a name can stand where a pronoun does, and whether the two can be the same thing."""

from collections import Counter, defaultdict
from functools import cached_property

from anaphora.core.document import ROOT, Mention
from anaphora.core.pronouns import pronoun_of
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.nouns import noun_class
from anaphora.grammar.roles import SUBJECTS
from anaphora.rewriting import inflection
from anaphora.rewriting.bound import is_said_of_itself
from anaphora.rewriting.capitals import COUNTED
from anaphora.rewriting.names import Names, Wording

LONGEST_REPLY = 50  # words: in a longer turn among several people, *you* is mostly anyone or everyone

_PARTS = ("all", "both", "each", "either", "neither", "none", "any", "some", "most", "one", "two", "many")
_DISTRIBUTING = ("each", "every", "any", "either", "neither", "no")
_AGENTS = ("person", "organization")
_THINGS = ("object", "abstract", "event", "substance", "plant", "time")


def reads_well(tree: Dependencies, mention: Mention, wording: Wording) -> bool:
    word, pronoun = tree.head_of(mention), pronoun_of(mention)
    if mention.span in wording.sources or is_said_of_itself(tree, word, wording.text):
        return False
    if pronoun is None:
        return True
    if inflection.is_possessive(tree, word):  # its Norvex logo
        return word + 1 == len(tree.tokens) or tree.tokens[word + 1].text != _without_ending(wording.text)
    if inflection.needs_singular(pronoun, wording.is_plural) and not inflection.can_agree(tree, word):
        return False
    if pronoun.number == "singular":  # its verb would no longer agree
        is_subject = tree.deprels[word] in SUBJECTS
        return not (is_subject and wording.is_plural and not wording.text[0].isupper())
    is_partitive = tree.preposition(word) == "of" and tree.lower(tree.heads[word]) in _PARTS
    return not is_partitive or (wording.is_plural and " and " not in wording.text)  # none of them


def _without_ending(name: str) -> str:
    return name.removesuffix("'s").removesuffix("’s")


class Clashes:
    """Signs that a link is wrong, however sure the network was of it."""

    def __init__(self, names: Names) -> None:
        self._names, self._tree = names, names.tree

    def found(self, mention: Mention, wording: Wording) -> bool:
        pronoun = pronoun_of(mention)
        if pronoun is None or pronoun.person == 1:
            return False
        if pronoun.person == 2:
            return self._is_anyone(mention)
        return (
            self._differs_in_number(mention, wording)
            or self._names_its_speaker(mention, wording)
            or self._is_an_unlikely_owner(mention)
            or self._may_be_each_one(mention)
        )

    def _differs_in_number(self, mention: Mention, wording: Wording) -> bool:
        """*It* for *iterators*, or *they* for *the engine*. A firm or a person can be *they*."""
        pronoun, entity = pronoun_of(mention), self._names.entities[mention.span]
        if pronoun and pronoun.family == "they":
            return not wording.is_plural and entity.type in _THINGS and wording.text[-1] != "s"
        if " and " in wording.text and any(map(self._names.joins_others, wording.sources)):
            return True
        last = wording.text.split()[-1]
        return wording.is_plural and not entity.aliases and last.islower() and last.endswith("s")

    def _names_its_speaker(self, mention: Mention, wording: Wording) -> bool:
        """Nobody says *he* or *they* of themselves."""
        word, words = self._tree.head_of(mention), self._names.words
        if not self._names.labels or words.quotations[word] or not words.speakers[word]:
            return False
        speaker = words.speaker_names[words.speakers[word] - 1]
        return any(self._names.labels.get(span) == speaker for span in wording.sources)

    def _is_anyone(self, mention: Mention) -> bool:
        """Among several people, *you* is one of them only in a question or a short reply."""
        tree, word, words = self._tree, self._tree.head_of(mention), self._names.words
        if len(words.speaker_names) <= 2 or not words.speakers[word] or words.quotations[word]:
            return False
        if self._names.entities[mention.span].type not in ("person", None):
            return True
        if tree.lower(tree.sentence_of(word)[-1]) == "?":
            return False
        start = stop = word
        speaker = words.speakers[word]
        while start > max(0, word - LONGEST_REPLY) and words.speakers[start - 1] == speaker:
            start -= 1
        while stop < min(len(tree.tokens), word + LONGEST_REPLY) and words.speakers[stop] == speaker:
            stop += 1
        return stop - start >= LONGEST_REPLY

    def _may_be_each_one(self, mention: Mention) -> bool:
        """In *Each party tells the other party that its staff are trained*, the staff are each party's."""
        tree, word = self._tree, self._tree.head_of(mention)
        if tree.lower(word) not in ("its", "it") or tree.deprels[word] not in ("nmod:poss", "nsubj"):
            return False
        for verb in tree.climb(word):
            for subject in tree.dependents(verb, *SUBJECTS):
                if subject < word and word not in tree.extent(subject):
                    opener = tree.lower(tree.extent(subject).start)
                    is_pair = opener.endswith("either") and bool(tree.dependents(subject, "conj"))
                    return (
                        opener in _DISTRIBUTING
                        and not is_pair
                        and noun_class(tree.tokens[subject]) in (*COUNTED, None)
                    )
        return False

    def _is_an_unlikely_owner(self, mention: Mention) -> bool:
        """A thing, where the text otherwise gives *its Affiliates* to people and firms."""
        term = self._term_owned_by(mention)
        if term is None or self._names.entities[mention.span].type not in _THINGS:
            return False
        owners = self._owners[term]
        agents = sum(owners[type] for type in _AGENTS)
        return agents >= 2 * (owners.total() - agents)

    def _term_owned_by(self, mention: Mention) -> str | None:
        tree, word = self._tree, self._tree.head_of(mention)
        if not inflection.is_possessive(tree, word) or tree.heads[word] == ROOT:
            return None
        owned = tree.tokens[tree.heads[word]].text
        return owned if owned.istitle() else None

    @cached_property
    def _owners(self) -> defaultdict[str, Counter[str | None]]:
        """For each noun with a capital, the types of the entities whose pronouns own it."""
        owners: defaultdict[str, Counter[str | None]] = defaultdict(Counter)
        for mention in self._names.pronouns.values():
            if term := self._term_owned_by(mention):
                owners[term][self._names.entities[mention.span].type] += 1
        return owners

"""Choose the words that name a mention's entity, so that they fit no other entity."""

from bisect import bisect_left
from collections import Counter, defaultdict
from functools import cached_property
from typing import NamedTuple

from anaphora.core.document import Mention, Span
from anaphora.core.entities import Entity, Link
from anaphora.core.findings import Findings
from anaphora.core.pronouns import PRONOUNS, pronoun_of
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.gender import first_names
from anaphora.grammar.mentions import is_coordination, is_predicate
from anaphora.grammar.naming import listed, short_name, spelt
from anaphora.grammar.noun_phrases import is_nominal
from anaphora.rewriting.inflection import is_possessive, possessive
from anaphora.rewriting.phrasing import can_name, changes, cuts
from anaphora.rewriting.trust import Trust
from anaphora.text.words import Words

NEAR = 60  # words before a pronoun in which a like description makes its name ambiguous
RIVAL = 0.2  # the share of an entity's mentions that a far namesake needs to make its name ambiguous
DEEPEST = 2  # pronouns within names within names
TRIED = 6  # names of one entity

_FUNCTION_WORDS = {"the", "a", "an", "this", "that", "of", "and", ""}


class Wording(NamedTuple):
    text: str
    is_plural: bool
    confidence: float
    sources: tuple[Span, ...]


class Names:
    def __init__(self, tree: Dependencies, result: Findings, threshold: float, all_persons: bool) -> None:
        self.tree, self.threshold, self.all_persons = tree, threshold, all_persons
        prose = tree.document.prose.text if tree.document.prose else result.text
        self.apostrophe = "’" if prose.count("’") > prose.count("'") else "'"
        self._labels = {turn.label for turn in tree.document.turns or ()}
        self.entities = {mention.span: entity for entity in result.entities for mention in entity.mentions}
        # A stored result may have mentions in what is now read as markup.
        mentions = [
            mention
            for entity in result.entities
            for mention in entity.mentions
            if mention.text and tree.words_of(mention)
        ]
        self._pronouns = {tree.head_of(mention): mention for mention in mentions if pronoun_of(mention)}
        self._entity_at = {tree.head_of(mention): self.entities[mention.span].id for mention in mentions}
        self._splits = {link.anaphor.span: link for link in result.links if len(link.antecedents) > 1}
        naming = [mention for mention in mentions if can_name(tree, mention)]
        proper = [mention for mention in naming if mention.form == "proper"]
        self._with_proper_names = {self.entities[mention.span].id for mention in proper}
        trust = Trust(result.links)
        self._ties = (
            trust.ties(proper),
            trust.ties(mention for mention in naming if not is_predicate(tree, mention)),
            trust.ties(link.anaphor for link in self._splits.values()),
        )
        self._aliases: dict[int, list[tuple[set[str], Mention]]] = {}

    def of(self, mention: Mention, at: int, depth: int = 0) -> Wording | None:
        """A name for a mention's entity to stand at the word `at`: a proper one if that is sure enough."""
        for ties in self._ties:
            tie = ties.get(mention.span)
            if tie and tie.confidence >= self.threshold and (wording := self._from(tie.source, at, depth)):
                confidence = min(tie.confidence, wording.confidence)
                return wording._replace(confidence=confidence) if confidence >= self.threshold else None
        entity = self.entities[mention.span]
        is_speaker = bool(entity.aliases) and entity.id not in self._with_proper_names  # named by the caller
        return Wording(entity.name, False, 1, ()) if is_speaker else None

    def _from(self, source: Mention, at: int, depth: int) -> Wording | None:
        if link := self._splits.get(source.span):
            return self._listed(link, at, depth)
        entity = self.entities[source.span]
        for mention in self._variants(entity, source) if source.form == "proper" else [source]:
            is_label = mention.span in self._labels  # a speaker's name is used as it is written
            for words in [self.tree.words_of(mention)] if is_label else cuts(self.tree, mention):
                if self._is_ambiguous(entity, mention, words, at):
                    continue
                if wording := self._worded(mention, words, at, depth):
                    return wording
        return None

    def _listed(self, link: Link, at: int, depth: int) -> Wording | None:
        """The names of all the antecedents of a split link: *Oscar and Priya*."""
        if depth >= DEEPEST:
            return None
        parts = []
        for antecedent in link.antecedents:
            part = self.of(antecedent, at, depth + 1)
            if part is None:
                return None
            parts.append(part)
        confidence = min(link.probability or 1, *(part.confidence for part in parts))
        sources = tuple(span for part in parts for span in part.sources)
        return Wording(listed([part.text for part in parts]), True, confidence, sources)

    def _variants(self, entity: Entity, source: Mention) -> list[Mention]:
        """The entity's names, commonest first. A rare one that is unlike the rest may be there by mistake."""
        if entity.id not in self._aliases:
            proper = [
                mention
                for mention in entity.mentions
                if mention.form == "proper" and self.tree.words_of(mention)
            ]
            texts = [short_name(self.tree, mention) for mention in proper]
            firsts = dict(zip(reversed(texts), reversed(proper), strict=True))
            self._aliases[entity.id] = [
                (_content(text), firsts[text]) for text, _ in Counter(texts).most_common(TRIED)
            ]
        aliases = self._aliases[entity.id]
        source_words = _content(short_name(self.tree, source))
        bridged = source_words.union(*(words for words, _ in aliases if words & source_words))
        related = [source if words == source_words else alias for words, alias in aliases if words & bridged]
        return list(dict.fromkeys([*related, source]))

    def _worded(self, mention: Mention, words: range, at: int, depth: int) -> Wording | None:
        """The words, with any pronoun among them replaced in turn."""
        tree, head = self.tree, self.tree.head_of(mention)
        changed = {} if mention.span in self._labels else changes(tree, mention, words)
        for word in words:
            pronoun = PRONOUNS.get(tree.lower(word))
            if pronoun is None or (tree.tokens[word].upos != "PRON" and word not in self._pronouns):
                continue
            if word == at:
                return None
            holds = pronoun.person == 3 or self._voice(word) == self._voice(at)
            if pronoun.person != 3 and holds and not self.all_persons:
                continue
            inner = self._pronouns.get(word)
            wording = (
                self.of(inner, at, depth + 1) if inner and depth < DEEPEST and not pronoun.reflexive else None
            )
            if wording:
                owns = is_possessive(tree, word)
                changed[word] = (
                    possessive(wording.text, wording.is_plural, self.apostrophe) if owns else wording.text
                )
            elif not holds:  # someone else's *my*
                return None
        token = tree.tokens[head]
        is_plural = token.xpos in ("NNS", "NNPS") or token.feature("Number") == "Plur"
        if mention.type == "person" and token.text in first_names() and tree.lower(words.start) != "the":
            is_plural = False  # Charles
        is_plural |= is_coordination(tree, words, head) and mention.type != "organization"
        return Wording(spelt(tree, words, changed), is_plural, 1, (mention.span,))

    def _is_ambiguous(self, entity: Entity, mention: Mention, words: range, at: int) -> bool:
        """Whether all of these words are also said of something else, nearby or, for a person, often."""
        tree, head = self.tree, self.tree.head_of(mention)
        content, places = _content(spelt(tree, words)), self._places[tree.lower(head)]
        is_proper = mention.form == "proper"
        if is_proper and mention.type != "person":
            near = []
        else:
            near = places[bisect_left(places, at - NEAR) : bisect_left(places, tree.sentence_of(at).stop)]
        for place in near:
            noun = tree.heads[place] if tree.deprels[place] in ("flat", "compound") and is_proper else place
            if noun in words or self._entity_at.get(noun) == entity.id or not is_nominal(tree, noun):
                continue
            if tree.dependents(noun, "cop") or tree.deprels[noun] == "appos":
                continue
            if is_proper:  # the same name again is the same entity, linked or not
                fits_both = content < _content(spelt(tree, self._name_at(noun)))
            else:
                fits_both = content <= _content(spelt(tree, tree.extent(noun)[:24]))
            if fits_both:
                return True
        rivals = self._people.get(tree.lower(head), ()) if is_proper else ()
        return any(
            rival is not entity and content < rival_content and rival.count >= RIVAL * entity.count
            for rival_content, rival in rivals
        )

    def _name_at(self, noun: int) -> list[int]:
        return sorted([noun, *self.tree.dependents(noun, "flat", "compound", "nmod:desc")])

    @cached_property
    def _places(self) -> defaultdict[str, list[int]]:
        places = defaultdict(list)
        for word, token in enumerate(self.tree.tokens):
            if token.upos in ("NOUN", "PROPN"):
                places[token.text.lower()].append(word)
        return places

    @cached_property
    def _people(self) -> dict[str, list[tuple[set[str], Entity]]]:
        """The names of the most mentioned people, by each word of them."""
        people: dict[str, list[tuple[set[str], Entity]]] = {}
        entities = {entity.id: entity for entity in self.entities.values() if entity.type == "person"}
        for entity in sorted(entities.values(), key=lambda person: -person.count):
            for alias in (name for name in entity.aliases[:TRIED] if " and " not in name):
                for word in _content(alias):
                    if len(people.setdefault(word, [])) < 4 * TRIED:
                        people[word].append((_content(alias), entity))
        return people

    @cached_property
    def words(self) -> Words:
        return Words.of(self.tree.document)

    def _voice(self, word: int) -> tuple[int, int]:
        return self.words.quotations[word], self.words.speakers[word]


def _content(name: str) -> set[str]:
    return {word.strip(".,") for word in name.lower().split()} - _FUNCTION_WORDS

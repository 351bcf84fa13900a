"""Choose the words that name a mention's entity, so that they fit no other entity."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from anaphora.core.document import Mention, Span
from anaphora.core.entities import Entity, Link
from anaphora.core.findings import Findings
from anaphora.core.pronouns import PRONOUNS, pronoun_of
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.gender import first_names
from anaphora.grammar.mentions import is_coordination, is_predicate
from anaphora.grammar.names import CORPORATE_SUFFIXES
from anaphora.grammar.naming import listed, short_name, spelt
from anaphora.grammar.noun_phrases import is_nominal
from anaphora.rewriting.capitals import Capitals
from anaphora.rewriting.confidence import Confidence, is_learned
from anaphora.rewriting.headings import RunningNames
from anaphora.rewriting.inflection import is_possessive, possessive
from anaphora.rewriting.people import familiar
from anaphora.rewriting.phrasing import can_name, can_own, changes, core, cuts
from anaphora.rewriting.quantities import is_plural
from anaphora.rewriting.trust import Tie, Trust
from anaphora.text.definitions import definitions_of
from anaphora.text.words import Words

NEAR = 60  # words before a pronoun in which a like description makes its name ambiguous
RIVAL = 0.2  # the share of an entity's mentions that a far namesake needs to make its name ambiguous
DEEPEST = 2  # pronouns within names within names
TRIED = 6  # names of one entity
BRIEF = 3  # words: a description of no more is repeated whole

_QUOTATION_MARKS = set("\"“”‘’'")
_FUNCTION_WORDS = {"the", "a", "an", "this", "that", "of", "and", ""}


class Wording(NamedTuple):
    text: str
    is_plural: bool
    confidence: float
    sources: tuple[Span, ...]
    ends_in_a_plural: bool = False  # the Court of Appeals

    def owning(self, apostrophe: str) -> str:
        return possessive(self.text, self.is_plural or self.ends_in_a_plural, apostrophe)


class _Slot(NamedTuple):
    """Where a name is to stand: at the word `at`, or `depth` names deep in the name that does."""

    at: int
    owns: bool
    is_repeat: bool
    depth: int = 0


class Names:
    def __init__(self, tree: Dependencies, result: Findings, threshold: float, all_persons: bool) -> None:
        self.tree, self.threshold, self.all_persons = tree, threshold, all_persons
        prose = tree.document.prose.text if tree.document.prose else result.text
        self.apostrophe = "’" if prose.count("’") > prose.count("'") else "'"
        self.labels = {turn.label: turn.speaker for turn in tree.document.turns or ()}
        self.entities = {mention.span: entity for entity in result.entities for mention in entity.mentions}
        # A stored result may have mentions in what is now read as markup.
        mentions = [
            mention
            for entity in result.entities
            for mention in entity.mentions
            if mention.text and tree.words_of(mention)
        ]
        self.pronouns = {tree.head_of(mention): mention for mention in mentions if pronoun_of(mention)}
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
        told = (entity for entity in result.entities if self._is_named_by_the_caller(entity))
        self._to_openers = trust.ties(entity.mentions[0] for entity in told if entity.mentions)
        self.confidence = Confidence(result.entities, result.links)
        self._capitals = Capitals(tree)
        self._aliases: dict[int, list[tuple[set[str], Mention]]] = {}
        self._running: dict[int, RunningNames] = {}

    def of(self, mention: Mention, at: int, is_repeat: bool = False) -> Wording | None:
        """A name for a mention's entity to stand at the word `at`. It is short if it has just been given."""
        return self._of(mention, _Slot(at, is_possessive(self.tree, at), is_repeat))

    def _of(self, mention: Mention, slot: _Slot) -> Wording | None:
        """A proper name, if that is sure enough."""
        ties = self.ties_of(mention)
        if len(ties) > 1 and self._is_a_later_title(ties[0].source, slot.at):
            ties = ties[1:]
        for tie in ties:
            confidence = self.confidence.of(mention, tie)
            if confidence >= self.threshold and (wording := self._from(tie.source, slot)):
                confidence = min(confidence, wording.confidence)
                return wording._replace(confidence=confidence) if confidence >= self.threshold else None
        entity = self.entities[mention.span]
        if not self._is_named_by_the_caller(entity):
            return None
        opener = self._to_openers.get(mention.span)
        confidence = opener.confidence if opener and is_learned(mention) else 1
        return Wording(entity.name, False, confidence, ()) if confidence >= self.threshold else None

    def _is_a_later_title(self, source: Mention, at: int) -> bool:
        """A thing that is named only further on may be a work that is called after it."""
        is_later = self.tree.head_of(source) >= self.tree.sentence_of(at).stop
        return is_later and source.form == "proper" and source.type in ("abstract", "object", "event")

    def _is_named_by_the_caller(self, entity: Entity) -> bool:
        """As a speaker, an author or what a title names may be."""
        return bool(entity.aliases) and entity.id not in self._with_proper_names

    def ties_of(self, mention: Mention) -> list[Tie]:
        """To a proper name, to any name and to a split antecedent, as far as there are such."""
        found = [ties[mention.span] for ties in self._ties if mention.span in ties]
        return list(dict.fromkeys(found))

    def _from(self, source: Mention, slot: _Slot) -> Wording | None:
        if link := self._splits.get(source.span):
            return self._listed(link, slot)
        entity = self.entities[source.span]
        is_person = source.form == "proper" and source.type == "person"
        # Two names of a thing that share a word may be a firm's and its product's.
        for mention in self._variants(entity, source) if is_person else [self._as_in_a_sentence(source)]:
            is_label = mention.span in self.labels  # a speaker's name is used as it is written
            for words in [self.tree.words_of(mention)] if is_label else cuts(self.tree, mention):
                if slot.owns and not is_label and not can_own(self.tree, mention, words):
                    continue
                if self._is_ambiguous(entity, mention, words, slot.at):
                    continue
                shown: Sequence[int] = words
                if slot.is_repeat and not is_label:
                    shown = self._short(entity, mention, words, slot)
                if wording := self._worded(mention, words, shown, slot):
                    return wording
        return None

    def _as_in_a_sentence(self, source: Mention) -> Mention:
        entity, tree = self.entities[source.span], self.tree
        if entity.id not in self._running:
            naming = [m for m in entity.mentions if m.text and tree.words_of(m) and can_name(tree, m)]
            self._running[entity.id] = RunningNames(tree, naming)
        return source if source.span in self.labels else self._running[entity.id].like(source)

    def _short(self, entity: Entity, mention: Mention, words: range, slot: _Slot) -> Sequence[int]:
        """Those of a name's words that a writer would repeat, unless they would fit another too."""
        if mention.form != "proper":
            kernel = core(self.tree, words, self.tree.head_of(mention))
            is_kept = len(words) <= BRIEF or self._is_ambiguous(entity, mention, kernel, slot.at)
            return words if is_kept else kernel
        is_firm = self.tree.lower(words[-1]).rstrip(".") in CORPORATE_SUFFIXES  # a plaintiff may be one
        if mention.type != "person" or is_firm or self._is_pair(mention, words):
            return words
        short = familiar(self.tree, words, entity.aliases)
        namesakes = self._people.get(self.tree.lower(short[-1]), ())
        if any(person is not entity for _, person in namesakes):
            return words
        return words if self._is_said_of_another(entity, short[-1], slot.at) else short

    def _is_said_of_another(self, entity: Entity, word: int, at: int) -> bool:
        """Whether a word of a name also stands nearby, in a name that is not the entity's."""
        tree = self.tree
        for place in self._near(word, at):
            noun = tree.heads[place] if tree.deprels[place] in ("flat", "compound") else place
            if self._entity_at.get(noun) != entity.id and place != word:
                return True
        return False

    def _near(self, word: int, at: int) -> list[int]:
        """Where a noun stands shortly before `at`, or in its sentence."""
        places = self._places[self.tree.lower(word)]
        return places[bisect_left(places, at - NEAR) : bisect_left(places, self.tree.sentence_of(at).stop)]

    def _listed(self, link: Link, slot: _Slot) -> Wording | None:
        """The names of all the antecedents of a split link: *Oscar and Priya*."""
        if slot.depth >= DEEPEST:
            return None
        parts = []
        for antecedent in link.antecedents:
            part = self._of(antecedent, slot._replace(depth=slot.depth + 1))
            if part is None:
                return None
            parts.append(part)
        confidence = min(link.probability or 1, *(part.confidence for part in parts))
        sources = tuple(span for part in parts for span in part.sources)
        names = [part.text for part in parts]
        return Wording(listed(names), True, confidence, sources) if len(set(names)) == len(names) else None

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

    def _worded(self, mention: Mention, words: range, shown: Sequence[int], slot: _Slot) -> Wording | None:
        """The `shown` ones of a name's words, with any pronoun among them replaced in turn."""
        tree = self.tree
        changed = {} if mention.span in self.labels else changes(tree, mention, words, self._capitals)
        for word in (word for word in shown if changed.get(word) != ""):
            if tree.tokens[word].text in _QUOTATION_MARKS and word in self.defining:
                changed[word] = ""
            pronoun = PRONOUNS.get(tree.lower(word))
            if pronoun is None or (tree.tokens[word].upos != "PRON" and word not in self.pronouns):
                continue
            if word == slot.at:
                return None
            holds = pronoun.person == 3 or self._voice(word) == self._voice(slot.at)
            if pronoun.person != 3 and holds and not self.all_persons:
                continue
            if self._is_named_among(word, words):  # the queen and her husband
                continue
            if pronoun.person == 2 and not holds and len(self.words.speaker_names) > 2:
                return None  # whom it was said to is a guess
            owns, wording = is_possessive(tree, word), None
            if word in self.pronouns and slot.depth < DEEPEST and not pronoun.reflexive:
                wording = self._of(self.pronouns[word], slot._replace(owns=owns, depth=slot.depth + 1))
            if wording and owns:
                changed[word] = wording.owning(self.apostrophe)
            elif wording:
                changed[word] = wording.text
            elif not holds:  # someone else's *my*
                return None
        text = spelt(tree, shown, changed)
        ends_in_a_plural = len(shown) > 1 and mention.type != "person" and is_plural(tree, shown[-1])
        return Wording(text, self._is_plural(mention, words), 1, (mention.span,), ends_in_a_plural)

    def _is_named_among(self, pronoun: int, words: range) -> bool:
        entity = self._entity_at.get(pronoun)
        before = (word for word in range(words.start, pronoun) if word not in self.pronouns)
        return entity is not None and any(self._entity_at.get(word) == entity for word in before)

    def _is_plural(self, mention: Mention, words: range) -> bool:
        tree, head = self.tree, self.tree.head_of(mention)
        if is_coordination(tree, words, head) and mention.type != "organization":
            return True
        if self._is_pair(mention, words):
            return True
        is_firm = mention.form == "proper" and mention.type == "organization"
        is_bare = tree.lower(words.start) != "the"
        if is_firm and is_bare and self.entities[mention.span].id in self._speaking_as_we:
            return False  # Galaxy Brands sells
        is_first_name = mention.type == "person" and tree.tokens[head].text in first_names()
        if is_first_name and is_bare:  # Charles
            return False
        return is_plural(tree, head)

    def joins_others(self, source: Span) -> bool:
        """Whether a name is *Ana and the bank*, whose parts are entities too, and not *Marks and Spencer*."""
        entity = self.entities[source]
        words = self.tree.document.covering(source)
        joined = (
            word for word in words if self.tree.deprels[word] == "conj" and self.tree.heads[word] in words
        )
        return any(self._entity_at.get(word, entity.id) != entity.id for word in joined)

    def _is_pair(self, mention: Mention, words: range) -> bool:
        """*Mr and Mrs Berg*"""
        is_person = mention.form == "proper" and mention.type == "person"
        return is_person and any(self.tree.lower(word) == "and" for word in words)

    def _is_ambiguous(self, entity: Entity, mention: Mention, words: Sequence[int], at: int) -> bool:
        """Whether all of these words are also said of something else, nearby or, for a person, often."""
        tree, head = self.tree, self.tree.head_of(mention)
        content = _content(spelt(tree, words))
        is_proper = mention.form == "proper"
        near = [] if is_proper and mention.type != "person" else self._near(head, at)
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
        people = self._people.get(tree.lower(head), ()) if is_proper else ()
        bearers = {person.id: person for fuller, person in people if content < fuller}
        if len(bearers) < 2:  # the only fuller name is likely the entity's own, linked or not
            return False
        return any(
            person is not entity and person.count >= RIVAL * entity.count for person in bearers.values()
        )

    def _name_at(self, noun: int) -> list[int]:
        return sorted([noun, *self.tree.dependents(noun, "flat", "compound", "nmod:desc")])

    @cached_property
    def _speaking_as_we(self) -> set[int]:
        entities = {entity.id: entity for entity in self.entities.values()}
        return {id for id, entity in entities.items() if "we" in entity.pronouns}

    @cached_property
    def defining(self) -> set[int]:
        """The words of definitions, and the one before each: *between you ("Customer")*."""
        spans = (self.tree.document.covering(found.span) for found in definitions_of(self.tree.document))
        return {word for words in spans for word in range(words.start - 1, words.stop)}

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

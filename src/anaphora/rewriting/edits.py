"""Which mentions are replaced, and the edits that do it."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal, NamedTuple

import numpy as np
from msgspec import Meta
from msgspec.structs import replace

from anaphora.core.document import Mention, Prose, Span, in_order
from anaphora.core.entities import Edit, Entity
from anaphora.core.findings import Findings
from anaphora.core.pronouns import pronoun_of
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.mentions import is_predicate
from anaphora.grammar.pleonastic import pleonastic
from anaphora.rewriting import inflection
from anaphora.rewriting.bound import is_bound
from anaphora.rewriting.capitals import opens_sentence
from anaphora.rewriting.fit import Clashes, reads_well
from anaphora.rewriting.fixed import is_fixed
from anaphora.rewriting.names import NEAR, Names, Wording
from anaphora.rewriting.reasons import Reason, lack_of_name
from anaphora.text.quoted import quoted_words
from anaphora.text.spelling import Spelling

THRESHOLD = 0.8  # docs/model-card.md has what it trades
MOST_MATES = 20  # of an entity's mentions, those looked at on each side within a sentence

Style = Literal["replace", "annotate"]

_GLUED_BEFORE = re.compile(r"(?:\w[-/.\\]|[@#$/\\=&])$")
_GLUED_AFTER = re.compile(r"[-/\\=@(]\w|\.[a-z]|\(\)|\][a-z]")


@dataclass(kw_only=True)
class Options:
    """`all_persons` adds *I*, *we* and *you*, and `descriptions` phrases like *the company*.

    With `unless_named`, a mention stays where its sentence has already named the entity. The style
    `annotate` keeps each mention, and adds the name in brackets.
    """

    threshold: Annotated[float, Meta(ge=0, le=1)] = THRESHOLD
    all_persons: bool = False
    descriptions: bool = False
    unless_named: bool = False
    style: Style = "replace"
    keep_quotations: bool = False


class _Change(NamedTuple):
    span: Span
    text: str
    confidence: float | None = None
    sources: tuple[Span, ...] = ()


def edits_of(result: Findings, options: Options, shortens: bool = True) -> tuple[Edit, ...]:
    """The findings must have trees. Without `shortens`, no name leans on a fuller one just before it."""
    if not result.entities and not options.all_persons:
        return ()
    tree = Dependencies(result.document)
    edits: list[Edit] = []
    shift = 0
    changes = sorted(_Rewriter(tree, result, options, shortens).changes(), key=lambda change: change.span)
    for (start, end), text, confidence, sources in changes:
        original = result.text[start:end]
        if text == original or (edits and edits[-1].end > start):
            continue
        new_start = start + shift
        edits.append(Edit(start, end, new_start, new_start + len(text), original, text, confidence, sources))
        shift += len(text) - len(original)
    is_calibrated = any(link.probability is not None for link in result.links)
    return tuple(edits if is_calibrated else (replace(edit, confidence=None) for edit in edits))


def fates_of(result: Findings, options: Options) -> dict[Span, Wording | Reason]:
    """For each mention of an entity, the name that a rewrite puts for it, or why it puts none."""
    if not result.entities:
        return {}
    rewriter = _Rewriter(Dependencies(result.document), result, options, shortens=True)
    for _ in rewriter.changes():
        pass
    for mention in (mention for entity in result.entities for mention in entity.mentions):
        if rewriter.fates.get(mention.span) == "nameless":
            rewriter.fates[mention.span] = lack_of_name(rewriter.names, mention)
    return rewriter.fates


def _around(mention: Mention, mentions: Sequence[Mention]) -> Sequence[Mention]:
    """The nearest others among some mentions in the order of the text."""
    place = bisect_left(mentions, in_order(mention), key=in_order)
    return [*mentions[max(0, place - MOST_MATES) : place], *mentions[place + 1 : place + 1 + MOST_MATES]]


def applied(text: str, edits: Sequence[Edit]) -> str:
    pieces: list[str] = []
    at = 0
    for edit in edits:
        pieces += text[at : edit.start], edit.replacement
        at = edit.end
    return "".join([*pieces, text[at:]])


class _Rewriter:
    def __init__(self, tree: Dependencies, result: Findings, options: Options, shortens: bool) -> None:
        self.tree, self.result, self.options, self.shortens = tree, result, options, shortens
        self.names = Names(tree, result, options.threshold, options.all_persons)
        self.clashes = Clashes(self.names)
        self.spelling = Spelling(result.text, result.document.prose or Prose.verbatim(result.text))
        self.fates: dict[Span, Wording | Reason] = {}

    def changes(self) -> Iterator[_Change]:
        for entity in self.result.entities:
            yield from self._changes_to(entity)
        if self.options.all_persons:
            yield from self._lone_speakers()

    def _changes_to(self, entity: Entity) -> Iterator[_Change]:
        tree = self.tree
        mentions = [mention for mention in entity.mentions if tree.words_of(mention)]
        wanted = []
        for mention in mentions:
            if reason := self._irreplaceable(mention):
                self.fates[mention.span] = reason
            else:
                wanted.append(mention)
        if not wanted:
            return
        by_sentence: defaultdict[int, list[Mention]] = defaultdict(list)
        for mention in mentions:
            if mention.span not in self.names.labels:
                by_sentence[self._sentence_of(mention)].append(mention)
        naming = {"proper"} if entity.aliases else {"definite", "indefinite"}
        last_written: Mention | None = None

        for mention in wanted:
            word, sentence = tree.head_of(mention), self._sentence_of(mention)
            mates = {tree.head_of(mate): mate for mate in _around(mention, by_sentence[sentence])}
            names = [mate for mate in mates.values() if mate.form in naming]
            if last_written and self._sentence_of(last_written) == sentence:
                names.append(last_written)
            if self.options.unless_named and names:
                self.fates[mention.span] = "named"
                continue
            if pronoun_of(mention) and is_bound(tree, word, mates):
                self.fates[mention.span] = "bound"
                continue
            is_repeat = any(name.start < mention.start for name in names)
            if last_written and entity.aliases:
                is_repeat |= word - tree.head_of(last_written) < NEAR
            wording = self.names.of(mention, word, is_repeat and self.shortens)
            if wording is None:
                self.fates[mention.span] = "nameless"  # `fates_of` finds out more
            elif not reads_well(tree, mention, wording):
                self.fates[mention.span] = "misfit"
            elif self.clashes.found(mention, wording):
                self.fates[mention.span] = "clash"
            else:
                last_written = mention
                changes = self._named(mention, wording)
                self.fates[mention.span] = wording if changes else "markup"
                yield from changes

    def _sentence_of(self, mention: Mention) -> int:
        return self.tree.sentence_numbers[self.tree.head_of(mention)]

    def _lone_speakers(self) -> Iterator[_Change]:
        """An *I* that is in no entity, since nothing else mentions the speaker whom its turn names."""
        words = self.names.words
        for word in np.flatnonzero((words.speakers > 0) & (words.quotations == 0)).tolist():
            speaker = words.speaker_names[words.speakers[word] - 1]
            mention = self.tree.document.mention(range(word, word + 1), word)
            pronoun = pronoun_of(mention)
            if not (speaker and pronoun and pronoun.family == "i"):
                continue
            is_alone = mention.span not in self.names.entities
            if is_alone and not (self._irreplaceable(mention) or is_bound(self.tree, word, {})):
                wording = Wording(speaker, False, 1, ())
                if reads_well(self.tree, mention, wording):
                    yield from self._named(mention, wording)

    def _irreplaceable(self, mention: Mention) -> Reason | None:
        """Why a mention stays whatever it refers to, if it does."""
        tree, word = self.tree, self.tree.head_of(mention)
        pronoun = pronoun_of(mention)
        if pronoun is None:
            if not (self.options.descriptions and self._is_plain_description(mention)):
                return "no personal pronoun"
        elif pronoun.reflexive:
            return "reflexive"
        elif pronoun.person != 3 and not self.options.all_persons:
            return "person"
        if self.options.keep_quotations and self._is_quoted[word]:
            return "quoted"
        if word in self.names.defining:
            return "defining"
        before, after = tree.document.around(mention.span, 2)
        if _GLUED_BEFORE.search(before) or _GLUED_AFTER.match(after):  # he/she, it.next()
            return "glued"
        return "fixed" if pronoun and (pleonastic(tree, word) or is_fixed(tree, word)) else None

    @cached_property
    def _is_quoted(self) -> list[bool]:
        return quoted_words(self.tree.document, self.names.words)

    def _is_plain_description(self, mention: Mention) -> bool:
        """Whether it is a phrase like *the company*, and no predicate or apposition."""
        tree, head, words = self.tree, self.tree.head_of(mention), self.tree.words_of(mention)
        if mention.form != "definite" or tree.lower(words.start) not in ("the", "this", "that"):
            return False
        is_aside = (
            is_predicate(tree, mention) or tree.deprels[head] == "appos" or tree.dependents(head, "appos")
        )
        return head == words[-1] and not is_aside

    def _named(self, mention: Mention, wording: Wording) -> list[_Change]:
        if self.options.style == "annotate":
            return self._annotated(mention, wording)
        return self._written(self._replaced(mention, wording))

    def _annotated(self, mention: Mention, wording: Wording) -> list[_Change]:
        """The mention as it is written, with any contraction, and then its name: *she's [Sue]*."""
        tree, word = self.tree, self.tree.head_of(mention)
        name, span = wording.text, mention.span
        if inflection.is_possessive(tree, word):
            name = wording.owning(self.names.apostrophe)
        clitic = inflection.clitic(tree, word)
        if clitic is not None and tree.tokens[clitic].start == mention.end:
            span = mention.start, tree.tokens[clitic].end
        if not self.spelling.is_editable(span):
            return []
        text = f"{self.result.text[slice(*span)]} {self.spelling.written(f'[{name}]', span)}"
        return [_Change(span, text, round(wording.confidence, 4), wording.sources)]

    def _replaced(self, mention: Mention, wording: Wording) -> list[_Change]:
        """The change to a mention, and those to the verbs that go with it."""
        tree, word, pronoun = self.tree, self.tree.head_of(mention), pronoun_of(mention)
        name, end = wording.text, mention.end
        model = tree.tokens[tree.words_of(mention).start].text
        if model == "I" and not opens_sentence(tree, word):
            model = "i"
        changes = []
        if pronoun and inflection.is_possessive(tree, word):
            name = wording.owning(self.names.apostrophe)
        elif pronoun:
            to_singular = inflection.needs_singular(pronoun, wording.is_plural)
            clitic = inflection.clitic(tree, word)
            if clitic is not None:
                token, verb = tree.tokens[clitic], inflection.expanded(tree, clitic)
                if to_singular and verb in ("are", "am", "have"):
                    verb = inflection.singular(verb)
                if token.start == end:
                    name, end = f"{name} {verb}", token.end
                elif tree.document.touches_next(word):  # markup lies between
                    changes.append(_Change((token.start, token.end), f" {verb}"))
                else:
                    changes.append(_Change((token.start, token.end), verb))
            verbs = inflection.agreeing_verbs(tree, word) if to_singular else ()
            for token in (tree.tokens[i] for i in verbs if i != clitic):
                text = inflection.cased_like(token.text, inflection.singular(token.text.lower()))
                changes.append(_Change((token.start, token.end), text))
            if pronoun.family == "we":
                reflexive = "themselves" if wording.is_plural else "itself"
                for token in (tree.tokens[i] for i in inflection.reflexives_of(tree, word)):
                    text = inflection.cased_like(token.text, reflexive)
                    changes.append(_Change((token.start, token.end), text))
        name = inflection.cased_like(model, name)
        return [*changes, _Change((mention.start, end), name, round(wording.confidence, 4), wording.sources)]

    def _written(self, changes: list[_Change]) -> list[_Change]:
        """Changes that go together, in the source's notation. If one would harm markup, none is made."""
        if not all(self.spelling.is_editable(change.span) for change in changes):
            return []
        return [change._replace(text=self.spelling.written(change.text, change.span)) for change in changes]

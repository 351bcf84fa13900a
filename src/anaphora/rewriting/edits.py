"""Which mentions are replaced, and the edits that do it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal, NamedTuple

import numpy as np
from msgspec import Meta
from msgspec.structs import replace

from anaphora.core.document import Mention, Prose, Span
from anaphora.core.entities import Edit
from anaphora.core.findings import Findings
from anaphora.core.pronouns import pronoun_of
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.mentions import is_predicate
from anaphora.grammar.pleonastic import pleonastic
from anaphora.rewriting import inflection
from anaphora.rewriting.names import Names, Wording
from anaphora.rewriting.phrasing import opens_sentence
from anaphora.rewriting.quoted import quoted_words
from anaphora.text.spelling import Spelling

THRESHOLD = 0.73  # docs/model-card.md has what it trades

Style = Literal["replace", "annotate"]

_EITHER = {"he", "she", "him", "her", "his"}
_GLUED_BEFORE = re.compile(r"(?:\w[-/.\\]|[@#$/\\=&])$")
_GLUED_AFTER = re.compile(r"[-/\\=@(]\w|\.[a-z]|\(\)")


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


def edits_of(result: Findings, options: Options) -> tuple[Edit, ...]:
    """The findings must have trees."""
    if not result.links and not options.all_persons:
        return ()
    tree = Dependencies(result.document)
    edits: list[Edit] = []
    shift = 0
    changes = sorted(_Rewriter(tree, result, options).changes(), key=lambda change: change.span)
    for (start, end), text, confidence, sources in changes:
        original = result.text[start:end]
        if text == original or (edits and edits[-1].end > start):
            continue
        new_start = start + shift
        edits.append(Edit(start, end, new_start, new_start + len(text), original, text, confidence, sources))
        shift += len(text) - len(original)
    is_calibrated = any(link.probability is not None for link in result.links)
    return tuple(edits if is_calibrated else (replace(edit, confidence=None) for edit in edits))


def applied(text: str, edits: Sequence[Edit]) -> str:
    pieces: list[str] = []
    at = 0
    for edit in edits:
        pieces += text[at : edit.start], edit.replacement
        at = edit.end
    return "".join([*pieces, text[at:]])


class _Rewriter:
    def __init__(self, tree: Dependencies, result: Findings, options: Options) -> None:
        self.tree, self.result, self.options = tree, result, options
        self.names = Names(tree, result, options.threshold, options.all_persons)
        self.spelling = Spelling(result.text, result.document.prose or Prose.verbatim(result.text))

    def changes(self) -> Iterator[_Change]:
        tree = self.tree
        for entity in self.result.entities:
            mentions = [mention for mention in entity.mentions if tree.words_of(mention)]
            naming = {"proper"} if entity.aliases else {"definite", "indefinite"}
            named = {self._sentence_of(mention) for mention in mentions if mention.form in naming}
            for mention in filter(self._is_replaceable, mentions):
                if self.options.unless_named and self._sentence_of(mention) in named:
                    continue
                wording = self.names.of(mention, tree.head_of(mention))
                if wording and mention.span not in wording.sources:
                    named.add(self._sentence_of(mention))
                    yield from self._named(mention, wording)

        if self.options.all_persons:
            yield from self._lone_speakers()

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
            if mention.span not in self.names.entities and self._is_replaceable(mention):
                yield from self._named(mention, Wording(speaker, False, 1, ()))

    def _is_replaceable(self, mention: Mention) -> bool:
        tree, word = self.tree, self.tree.head_of(mention)
        pronoun = pronoun_of(mention)
        if pronoun is None:
            is_wanted = self.options.descriptions and self._is_plain_description(mention)
        else:
            is_wanted = not pronoun.reflexive and (pronoun.person == 3 or self.options.all_persons)
        if not is_wanted or (self.options.keep_quotations and self._is_quoted[word]):
            return False
        before, after = tree.document.around(mention.span, 2)
        if _GLUED_BEFORE.search(before) or _GLUED_AFTER.match(after):  # he/she, it.next()
            return False
        return pronoun is None or not (pleonastic(tree, word) or self._is_fixed(word))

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

    def _is_fixed(self, word: int) -> bool:
        """Whether only a pronoun can stand here: *didn't he?*, *you fools*, *he or she*, *he who*."""
        tree = self.tree
        sentence = tree.sentence_of(word)
        before = [tree.lower(i) for i in range(word - 3, word) if i in sentence]
        after = [tree.lower(i) for i in range(word + 1, word + 3) if i in sentence]
        verbs = [i for i in range(max(1, word - 2), word) if tree.tokens[i].upos in ("AUX", "VERB")]
        is_tag = (
            bool(verbs)
            and tree.tokens[verbs[0] - 1].text == ","
            and after[:1] in (["?"], ["not"])
            and "?" in after
        )
        is_either = tree.lower(word) in _EITHER and (
            (after[:1] == ["or"] and after[-1] in _EITHER)
            or (before[-1:] == ["or"] and before[-2:][0] in _EITHER)
        )
        is_determiner = tree.deprels[word] in ("det", "fixed") and not inflection.is_neopronoun(tree, word)
        return is_tag or is_either or is_determiner or after[:1] == ["who"]

    def _named(self, mention: Mention, wording: Wording) -> list[_Change]:
        if self.options.style == "annotate":
            return self._annotated(mention, wording)
        return self._written(self._replaced(mention, wording))

    def _annotated(self, mention: Mention, wording: Wording) -> list[_Change]:
        """The mention as it is written, with any contraction, and then its name: *she's [Sue]*."""
        tree, word = self.tree, self.tree.head_of(mention)
        name, span = wording.text, mention.span
        if inflection.is_possessive(tree, word):
            name = inflection.possessive(name, wording.is_plural, self.names.apostrophe)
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
            name = inflection.possessive(name, wording.is_plural, self.names.apostrophe)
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
        name = inflection.cased_like(model, name)
        return [*changes, _Change((mention.start, end), name, round(wording.confidence, 4), wording.sources)]

    def _written(self, changes: list[_Change]) -> list[_Change]:
        """Changes that go together, in the source's notation. If one would harm markup, none is made."""
        if not all(self.spelling.is_editable(change.span) for change in changes):
            return []
        return [change._replace(text=self.spelling.written(change.text, change.span)) for change in changes]

"""Which mentions are replaced, and the edits that do it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple

import numpy as np
from msgspec import Meta
from msgspec.structs import replace

from anaphora.core.document import Mention, Span
from anaphora.core.entities import Edit
from anaphora.core.findings import Findings
from anaphora.core.pronouns import pronoun_of
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.mentions import is_predicate
from anaphora.grammar.pleonastic import pleonastic
from anaphora.rewriting import inflection
from anaphora.rewriting.names import Names, Wording
from anaphora.rewriting.phrasing import opens_sentence

THRESHOLD = 0.73  # docs/model-card.md has what it trades

_GLUED_BEFORE = re.compile(r"(?:\w[-/.\\]|[@#$/\\=&])$")
_GLUED_AFTER = re.compile(r"[-/\\=@(]\w|\.[a-z]|\(\)")


@dataclass(kw_only=True)
class Options:
    """`all_persons` adds *I*, *we* and *you*, and `descriptions` phrases like *the company*.

    With `unless_named`, a mention stays where its sentence has already named the entity.
    """

    threshold: Annotated[float, Meta(ge=0, le=1)] = THRESHOLD
    all_persons: bool = False
    descriptions: bool = False
    unless_named: bool = False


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

    def changes(self) -> Iterator[_Change]:
        tree = self.tree
        for entity in self.result.entities:
            mentions = [mention for mention in entity.mentions if tree.words_of(mention)]
            naming = {"proper"} if entity.aliases else {"definite", "indefinite"}
            named = {
                tree.sentence_numbers[tree.head_of(mention)] for mention in mentions if mention.form in naming
            }
            for mention in filter(self._is_replaceable, mentions):
                word = tree.head_of(mention)
                if self.options.unless_named and tree.sentence_numbers[word] in named:
                    continue
                wording = self.names.of(mention, word)
                if wording and mention.span not in wording.sources:
                    named.add(tree.sentence_numbers[word])
                    yield from self._replaced(mention, wording)

        if self.options.all_persons:
            yield from self._lone_speakers()

    def _lone_speakers(self) -> Iterator[_Change]:
        """An *I* that is in no entity, since nothing else mentions the speaker whom the caller named."""
        words = self.names.words
        for word in np.flatnonzero((words.speakers > 0) & (words.quotations == 0)).tolist():
            mention = self.tree.document.mention(range(word, word + 1), word)
            pronoun = pronoun_of(mention)
            if (
                pronoun
                and pronoun.family == "i"
                and mention.span not in self.names.entities
                and self._is_replaceable(mention)
            ):
                yield from self._replaced(
                    mention, Wording(words.speaker_names[words.speakers[word] - 1], False, 1, ())
                )

    def _is_replaceable(self, mention: Mention) -> bool:
        tree, word, text = self.tree, self.tree.head_of(mention), self.result.text
        if _GLUED_BEFORE.search(text[max(0, mention.start - 2) : mention.start]) or _GLUED_AFTER.match(
            text, mention.end
        ):
            return False  # he/she, it.next()
        pronoun = pronoun_of(mention)
        if pronoun is None:
            words = tree.words_of(mention)
            is_plain = (
                mention.form == "definite"
                and tree.lower(words.start) in ("the", "this", "that")
                and word == words[-1]
            )
            is_aside = (
                is_predicate(tree, mention) or tree.deprels[word] == "appos" or tree.dependents(word, "appos")
            )
            return (
                self.options.descriptions
                and is_plain
                and not is_aside
                and text[slice(*mention.span)].count("*") == 0
            )
        if pronoun.reflexive or (pronoun.person != 3 and not self.options.all_persons):
            return False
        return not (pleonastic(tree, word) or self._is_fixed(word))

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
        pair = {"he", "she", "him", "her", "his"}
        is_either = tree.lower(word) in pair and (
            (after[:1] == ["or"] and after[-1] in pair) or (before[-1:] == ["or"] and before[-2:][0] in pair)
        )
        return is_tag or is_either or tree.deprels[word] in ("det", "fixed") or after[:1] == ["who"]

    def _replaced(self, mention: Mention, wording: Wording) -> Iterator[_Change]:
        tree, word, pronoun = self.tree, self.tree.head_of(mention), pronoun_of(mention)
        name, end = wording.text, mention.end
        model = mention.text.split()[0]
        if model == "I" and not opens_sentence(tree, word):
            model = "i"
        if pronoun and inflection.is_possessive(tree, word):
            name = inflection.possessive(name, wording.is_plural, self.names.apostrophe)
        elif pronoun:
            to_singular = inflection.needs_singular(pronoun, wording.is_plural)
            verbs = list(inflection.agreeing_verbs(tree, word)) if to_singular else []
            if (clitic := inflection.clitic(tree, word)) is not None:
                verb = inflection.expanded(tree, clitic)
                verb = inflection.singular(verb) if to_singular and verb in ("are", "am", "have") else verb
                if tree.tokens[clitic].start == end:
                    name, end = f"{name} {verb}", tree.tokens[clitic].end
                else:  # markup or a space lies between
                    token = tree.tokens[clitic]
                    space = "" if self.result.text[token.start - 1].isspace() else " "
                    yield _Change((token.start, token.end), space + verb)
            for token in (tree.tokens[i] for i in verbs if i != clitic):
                text = inflection.cased_like(token.text, inflection.singular(token.text.lower()))
                yield _Change((token.start, token.end), text)
        yield _Change(
            (mention.start, end),
            inflection.cased_like(model, name),
            round(wording.confidence, 4),
            wording.sources,
        )

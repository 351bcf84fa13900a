"""Keep what belongs to a heading or a list out of a name: its number, its words and its capitals."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from anaphora.core.document import Mention, Token
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.gender import is_title
from anaphora.grammar.nouns import noun_class
from anaphora.rewriting.capitals import opens_sentence

LONGEST_HEADING = 8  # words
SHORT = 4  # letters: a word in capitals of no more may be an acronym

_LETTER = re.compile(r"[A-Za-z]\.")
_SECTION_NUMBER = re.compile(r"\d+(?:\.\d+)+\.?|\d+\.")
_LINE_BREAK = re.compile(r"[\n\r\f]")
_DETERMINERS = ("The", "This", "These", "A", "An", "Our", "Your")


def without_heading(tree: Dependencies, mention: Mention, words: range, head: int) -> range:
    """*Norvex* from *1.2 Norvex* or *B. Norvex*, and *The buyer* from *Payment The buyer*."""
    if len(words) > 1 and _is_list_label(tree, mention, words):
        words = words[1:]
    words = _without_capitals(tree, words, head)
    if not _opens_line(tree, words.start) and not opens_sentence(tree, words.start):
        return words
    for word in reversed(range(words.start + 1, min(head, words.start + LONGEST_HEADING, words[-1]) + 1)):
        before, token = tree.tokens[word - 1], tree.tokens[word]
        if not (token.text[0].isupper() and before.text[0].isalpha() and before.upos in ("NOUN", "PROPN")):
            continue
        is_new_sentence = token.text in _DETERMINERS and token.upos in ("DET", "PRON") and word < head
        is_new_line = _opens_line(tree, word) and _is_short_line(tree, words.start, word)
        if is_new_sentence or is_new_line:
            return range(word, words.stop)
    return words


def _without_capitals(tree: Dependencies, words: range, head: int) -> range:
    """*Buyer* from *8.1 INDEMNITY Buyer*. *NASA* in *NASA Administrator* is no common word."""
    start = words.start
    while start < words[-1] and not any(map(str.islower, tree.tokens[start].text)):
        start += 1
    if start == words.start or start > head or not tree.tokens[start].text.istitle():
        return words
    last = tree.tokens[start - 1]
    is_word = (
        len(last.text) > SHORT and noun_class(Token(last.start, last.end, last.text.lower())) is not None
    )
    return range(start, words.stop) if is_word else words


def _is_list_label(tree: Dependencies, mention: Mention, words: range) -> bool:
    """Before a person's surname, a letter is an initial. Before a unit, a number is a measure."""
    first, second = tree.tokens[words.start], tree.tokens[words.start + 1]
    if not (opens_sentence(tree, words.start) or _opens_line(tree, words.start)):
        return False
    if _SECTION_NUMBER.fullmatch(first.text):
        is_measure = tree.deprels[words.start] == "nummod" and tree.deprels[words.start + 1] == "compound"
        return second.text[0].isupper() and (not is_measure or second.text.istitle())
    if not _LETTER.fullmatch(first.text) or _LETTER.fullmatch(second.text):
        return False
    is_set_apart = second.start - first.end > 1 and not _opens_line(tree, words.start + 1)
    return mention.type != "person" or second.text.isupper() or first.text.islower() or is_set_apart


def _opens_line(tree: Dependencies, word: int) -> bool:
    if word == 0:
        return True
    return bool(_LINE_BREAK.search(tree.document.text, tree.tokens[word - 1].end, tree.tokens[word].start))


def _is_short_line(tree: Dependencies, first: int, stop: int) -> bool:
    """Whether some words fill a line, but for its number. A wrapped line would be longer.

    Markup shows its headings in other ways, and breaks its lines anywhere. No heading ends in *Dr.*
    """
    prose = tree.document.prose
    if (prose and prose.notation != "plain") or is_title(tree.tokens[stop - 1].text):
        return False
    while not _opens_line(tree, first) and not tree.tokens[first - 1].text.strip(".()").isalpha():
        first -= 1
    is_line = _opens_line(tree, first) and not any(_opens_line(tree, i) for i in range(first + 1, stop))
    return is_line and stop - first <= LONGEST_HEADING


class RunningNames:
    """How one entity's names are written in sentences, as opposed to titles and clauses in capitals."""

    def __init__(self, tree: Dependencies, mentions: Sequence[Mention]) -> None:
        self._tree, self._mentions = tree, mentions

    def like(self, mention: Mention) -> Mention:
        """*The Agreement* for *THE AGREEMENT*, and *Norvex* for the one *Warranty Norvex* among many."""
        tree, words = self._tree, self._tree.words_of(mention)
        key = self._key(mention)
        if self._is_displayed(mention):
            running = self._running.get(key, mention)
            return running if mention.text.isupper() or running.text.endswith(mention.text) else mention
        opens = opens_sentence(tree, words.start) or _opens_line(tree, words.start)
        if opens and mention.form == "proper" and self._counts[key] == 1:
            for rest in (key[start:] for start in range(1, len(key))):
                if self._counts[rest] > 1 and rest in self._running:
                    return self._running[rest]
        return mention

    def _key(self, mention: Mention) -> tuple[str, ...]:
        tree = self._tree
        words = tree.words_of(mention)[: 2 * LONGEST_HEADING]
        return tuple(tree.lower(word) for word in words if tree.tokens[word].upos not in ("DET", "PART"))

    def _is_displayed(self, mention: Mention) -> bool:
        """Whether it is in capitals, or on a line that is no sentence."""
        tree = self._tree
        sentence = tree.sentence_of(tree.head_of(mention))
        if mention.text.isupper() and len(tree.words_of(mention)) > 1:
            return True
        is_short = len(sentence) <= 2 * LONGEST_HEADING
        return is_short and not any(tree.tokens[word].upos in ("VERB", "AUX") for word in sentence)

    @cached_property
    def _counts(self) -> Counter[tuple[str, ...]]:
        return Counter(map(self._key, self._mentions))

    @cached_property
    def _running(self) -> dict[tuple[str, ...], Mention]:
        """The first mention in a sentence, for each wording."""
        running = (mention for mention in reversed(self._mentions) if not self._is_displayed(mention))
        return {self._key(mention): mention for mention in running}

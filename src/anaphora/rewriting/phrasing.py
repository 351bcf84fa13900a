"""A mention's words as they read when they come up again: *A van* becomes *the van*."""

from collections.abc import Iterator

from anaphora.core.document import Mention
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.mentions import is_coordination
from anaphora.grammar.naming import short_words
from anaphora.grammar.nouns import is_capitalised
from anaphora.text.plain import CODE

LONGEST = 12  # words

_QUANTIFIERS = frozenset(
    ("no", "every", "each", "any", "either", "neither", "which", "what", "whose", "whatever", "such")
)
_NO_NAMES = {
    *("one", "ones", "all", "both", "none", "some", "many", "most", "few", "several", "much"),
    *("other", "others", "this", "that", "these", "those", "what", "who", "whoever", "each", "lot", "lots"),
    *("someone", "somebody", "something", "anyone", "anybody", "anything"),
    *("everyone", "everybody", "everything", "noone", "nobody", "nothing"),
}
_DEFINITE = {
    "a": "the",
    "an": "the",
    "some": "the",
    "another": "the other",
    "one": "the",
    "several": "the",
    "many": "the",
}
_ADVERBS = frozenset(
    ("even", "only", "just", "also", "about", "around", "nearly", "almost", "especially", "not", "both")
)


def can_name(tree: Dependencies, mention: Mention) -> bool:
    """*Everyone* and *no student* bind a pronoun without naming anything, and a clause is no name."""
    if mention.form == "proper":
        return True
    head = tree.head_of(mention)
    if mention.form not in ("definite", "indefinite") or tree.tokens[head].upos == "PRON":
        return False
    determiners = {tree.lower(i) for i in tree.dependents(head, "det", "det:predet", "nmod:poss")}
    is_bare_number = tree.tokens[head].upos == "NUM" and "the" not in determiners
    return not (determiners & _QUANTIFIERS or tree.lower(head) in _NO_NAMES or is_bare_number)


def cuts(tree: Dependencies, mention: Mention) -> Iterator[range]:
    """The words that could stand for a mention: without its prepositional phrases first, and then with."""
    words, head = short_words(tree, mention), tree.head_of(mention)
    while words.start < head and (
        tree.lower(words.start) in _ADVERBS or tree.tokens[words.start].text in ",-–—"
    ):
        words = words[1:]
    stops = [words.stop]
    if not is_coordination(tree, words, head):
        phrases = [
            i for i in words if i > head and tree.tokens[i].upos == "ADP" and tree.tokens[i].text.islower()
        ]
        loose = [i for i in phrases if tree.lower(i) != "of" and tree.tokens[i - 1].text != "-"]
        # A title such as Centers for Disease Control keeps its phrases.
        is_title = mention.form == "proper" and mention.type not in ("person", "place")
        if loose and not is_title:
            stops = [loose[0], words.stop]
        if stops[0] - words.start > LONGEST:
            stops = phrases[:1]
    for stop in stops:
        run = _balanced(tree, range(words.start, stop), head)
        if len(run) <= LONGEST:
            yield run


def changes(tree: Dependencies, mention: Mention, words: range) -> dict[int, str]:
    """What each word becomes in the middle of a later sentence, where it does not stay as it is."""
    head, changed = tree.head_of(mention), {}
    first = tree.tokens[words.start]
    if _owes_its_capital(tree, words.start):
        changed[words.start] = first.text.lower()
    last = tree.tokens[words[-1]].text
    ends_sentence = words[-1] == tree.sentence_of(head)[-1] or tree.lower(words[-1] - 1) == "&"
    if len(last) == 2 and last.endswith(".") and ends_sentence:  # AT&T. or Plan B., read as an initial
        changed[words[-1]] = last[0]
    for noun in (head, *(i for i in tree.dependents(head, "conj") if i in words)):
        modifiers = [i for i in tree.dependents(noun) if tree.deprels[i] not in ("cc", "punct", "case")]
        start = max(words.start, min([noun, *modifiers]))
        if (
            start < noun
            and tree.lower(start) in _DEFINITE
            and (tree.deprels[start] != "amod" or noun == head)
        ):
            is_few = tree.lower(start) == "a" and tree.lower(start + 1) in ("lot", "little")
            changed[start] = "the" if is_few else _DEFINITE[tree.lower(start)]
        elif noun == head and mention.form == "indefinite" and _wants_an_article(tree, words, head):
            changed[words.start] = f"the {changed.get(words.start, first.text)}"
    return changed


def _wants_an_article(tree: Dependencies, words: range, head: int) -> bool:
    """*Sue bought apples* speaks of certain ones, and *Dogs bark* and *water* of a kind."""
    if any(
        tree.tokens[i].upos == "DET" or tree.lower(i) in ("more", "most", "other", "few")
        for i in range(words.start, head)
    ):
        return False
    if tree.tokens[head].xpos != "NNS" and tree.tokens[head].feature("Number") != "Plur":
        return False
    verbs = [i for word in tree.climb(head) for i in (word, *tree.dependents(word, "aux", "aux:pass", "cop"))]
    tense = next(
        (tree.tokens[i].xpos for i in verbs if tree.tokens[i].xpos in ("VBD", "VBP", "VBZ", "MD")), None
    )
    return tense == "VBD" or bool(tree.dependents(head, "nummod"))


def opens_sentence(tree: Dependencies, word: int) -> bool:
    """Also the sentence of a quotation, or one after a colon."""
    return word == tree.sentence_of(word).start or tree.tokens[word - 1].text[-1] in "\"“‘'`(:.!?"


def _owes_its_capital(tree: Dependencies, word: int) -> bool:
    """Whether a word has a capital only because of where it stands."""
    token = tree.tokens[word]
    if token.upos == "PROPN" or token.text == "I" or not token.text.istitle() or CODE.match(token.text):
        return False
    if token.upos in ("DET", "PRON", "NUM"):
        return opens_sentence(tree, word) or token.upos != "DET"
    return opens_sentence(tree, word) and not is_capitalised(token.text)


def _balanced(tree: Dependencies, words: range, head: int) -> range:
    """Without a quotation mark whose partner was cut off."""
    marks = [i for i in words if tree.tokens[i].text in ('"', "“", "”", "‘", "``", "''", "(", ")")]
    if len(marks) % 2 == 0:
        return words
    if marks[0] == words.start and words.start < head:
        return words[1:]
    if marks[-1] > head:
        return range(words.start, marks[-1])
    if words.stop < len(tree.tokens) and tree.tokens[words.stop].text in ('"', "”", "’", ")"):
        return range(words.start, words.stop + 1)
    return words

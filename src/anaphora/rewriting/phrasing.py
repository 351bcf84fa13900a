"""A mention's words as they read when they come up again: *A van* becomes *the van*."""

import re
from collections import Counter
from collections.abc import Iterator

from anaphora.core.document import ROOT, Mention, Token
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.mentions import DEMONSTRATIVES, is_coordination, without_possessive
from anaphora.grammar.naming import short_words
from anaphora.grammar.nouns import is_capitalised, noun_class
from anaphora.grammar.roles import SUBJECTS
from anaphora.rewriting.capitals import COUNTED, Capitals, opens_sentence
from anaphora.rewriting.headings import without_heading
from anaphora.rewriting.people import has_partner, person_name
from anaphora.rewriting.quantities import AMOUNTS, first_after_quantity, is_plural, quantity_of
from anaphora.rewriting.slips import is_fluent, slips_in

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
    (
        *("even", "only", "just", "also", "especially", "not", "both", "maybe", "perhaps"),
        *("about", "around", "nearly", "almost"),
    )
)
_FORMS_OF_ADDRESS = ("sir", "madam", "ma'am", "ma’am", "miss", "mister", "dear")
_NOMINAL = ("NOUN", "PROPN", "PRON", "NUM", "SYM", "X")
_OF_THEIR_SENTENCE = ("following", "only")  # adjectives that are untrue anywhere else
_ARTICLED = (*COUNTED, "object", "vehicle", "building")
_PEOPLES = ("ish", "ese", "ch")
_CLOSING = ('"', "”", "’", "''", ")")
_STRAY = re.compile(r"[,b-z]")
_DEBRIS = re.compile(r"[{};?!…]|\.\.+|__+|--+|\*\*+|\d*\*\d+")


def can_name(tree: Dependencies, mention: Mention) -> bool:
    """*Everyone* and *no student* bind a pronoun without naming anything, and a clause is no name."""
    head = tree.head_of(mention)
    if len(tree.words_of(mention)) == 1 and tree.lower(head) in _FORMS_OF_ADDRESS:
        return False
    if mention.form == "proper":
        return True
    if mention.form not in ("definite", "indefinite") or tree.tokens[head].upos == "PRON":
        return False
    if tree.preposition(head) == "as" and mention.form == "indefinite":  # his time as a student
        return False
    determiners = {tree.lower(i) for i in tree.dependents(head, "det", "det:predet", "nmod:poss")}
    for owner in tree.dependents(head, "nmod:poss"):  # each party's rights
        determiners.update(tree.lower(i) for i in (owner, *tree.dependents(owner, "det")))
    determiners.add(tree.lower(tree.words_of(mention).start))
    start = tree.words_of(mention).start
    if start and tree.lower(start - 1) in ("neither", "either") and mention.form == "indefinite":
        return False  # neither party nor its staff
    if "all" in determiners and mention.form == "indefinite" and not is_plural(tree, head):
        return False
    is_bare_number = tree.tokens[head].upos == "NUM" and "the" not in determiners
    is_amount = bool(quantity_of(tree, mention)) and tree.lower(head) in AMOUNTS
    return not (determiners & _QUANTIFIERS or tree.lower(head) in _NO_NAMES or is_bare_number or is_amount)


def cuts(tree: Dependencies, mention: Mention) -> Iterator[range]:
    """The whole phrases that could stand for a mention: without its prepositional phrases, and then with."""
    head = tree.head_of(mention)
    words = person_name(tree, mention) or short_words(tree, mention)
    if mention.type == "person" and mention.form == "proper" and has_partner(tree, mention, words):
        words = without_possessive(tree, tree.words_of(mention))
        if not all(tree.tokens[word].upos in ("PROPN", "CCONJ") for word in words):
            return
    words = without_heading(tree, mention, words, head)
    if head not in words:
        yield words
        return
    if words.start > 1 and _is_joined_to_the_last(tree, words.start):  # well-known poets
        words = range(words.start - 2, words.stop)
    slips = slips_in(tree, words)
    while words.start < head and (words.start in slips or _is_loose_start(tree, words.start)):
        words = words[1:]
    stops = [words.stop]
    if not is_coordination(tree, words, head):
        phrases = [i for i in words if i > head and _opens_phrase(tree, i)]
        loose = [i for i in phrases if tree.lower(i) != "of"]
        # A title such as Centers for Disease Control keeps its phrases.
        is_title = mention.form == "proper" and mention.type not in ("person", "place")
        if is_title:
            loose = [i for i in loose if tree.tokens[words[-1]].text.islower()]
        if loose:
            stops = [loose[0], words.stop]
        if stops[0] - words.start > LONGEST:
            stops = phrases[:1]
    for stop in stops:
        run = _balanced(tree, _whole(tree, range(words.start, stop), head), head)
        if len(run) <= LONGEST and _is_clean(tree, run):
            yield run


def _is_joined_to_the_last(tree: Dependencies, word: int) -> bool:
    """Whether a modifier is the second half of a word with a hyphen."""
    touches = tree.document.touches_next
    has_hyphen = tree.lower(word - 1) == "-" and touches(word - 2) and touches(word - 1)
    return has_hyphen and tree.deprels[word] == "amod" and tree.lower(word - 2).isalpha()


def _is_loose_start(tree: Dependencies, word: int) -> bool:
    """Whether the first word of a mention belongs to the sentence around it."""
    token = tree.tokens[word]
    if tree.lower(word + 1) == "-":
        return False
    is_grammatical = token.upos in ("CCONJ", "SCONJ", "INTJ") or tree.deprels[word] == "case"
    is_grammatical |= token.upos == "ADV" and tree.tokens[tree.heads[word]].upos in (*_NOMINAL, "VERB")
    is_grammatical &= token.upos != "ADV" or tree.deprels[tree.heads[word]] != "amod"  # a newly built shed
    is_word_of_a_title = token.text.istitle() and not opens_sentence(tree, word)
    return tree.lower(word) in _ADVERBS or token.text in ",-–—" or (is_grammatical and not is_word_of_a_title)


def _opens_phrase(tree: Dependencies, word: int) -> bool:
    """Whether a word is a preposition, and no part of a word like *in-batch* or *mother-in-law*."""
    token = tree.tokens[word]
    is_hyphenated = tree.lower(word - 1) == "-" or (
        word + 1 < len(tree.tokens) and tree.lower(word + 1) == "-"
    )
    return (
        (token.upos == "ADP" or tree.deprels[word] == "case") and _is_plain_word(token) and not is_hyphenated
    )


def _is_plain_word(token: Token) -> bool:
    return token.text.isalpha() and token.text.islower()


def _whole(tree: Dependencies, words: range, head: int) -> range:
    """Without the last words, for as long as they are the start of a phrase that was cut off."""
    while words[-1] > head:
        last = words[-1]
        token = tree.tokens[last]
        if token.text in _CLOSING or token.text[0].isupper():
            break
        if not token.text.strip("_+#%*") and tree.document.touches_next(last - 1):  # C++
            break
        is_attached = tree.heads[last] in words or tree.heads[last] == ROOT
        is_part_of_a_word = tree.deprels[last] in ("flat", "goeswith") or tree.lower(last - 1) == "-"
        if is_attached and (token.upos in _NOMINAL or is_part_of_a_word):
            break
        words = words[:-1]
    return words


def _is_clean(tree: Dependencies, words: range) -> bool:
    """Whether some words are of one sentence, and hold no stray bracket, blank or break."""
    if tree.sentence_numbers[words.start] != tree.sentence_numbers[words[-1]]:
        return False
    if words.start and tree.lower(words.start - 1) == "]":
        is_after_a_letter = len(tree.lower(words.start - 2)) == 1 and tree.lower(words.start - 2).isalpha()
        is_rest = is_after_a_letter and tree.tokens[words.start].text.islower()
        if is_rest or tree.document.touches_next(words.start - 1):
            return False  # [C]ourts
    slips = slips_in(tree, words)
    kept = [word for word in words if word not in slips]
    if not is_fluent(tree, kept):
        return False
    if slips and any(_STRAY.fullmatch(tree.tokens[word].text) for word in kept):
        return False  # a list whose other commas went with a filler, or the start of a word
    if any(tree.tokens[word].text in ("any", "each", "every") for word in words[1:]):
        return False  # persons of any race
    if tree.tokens[words[-1]].text in (*DEMONSTRATIVES, "and", "or", "what"):  # samples of that
        return False
    marks = [word for word in words if tree.tokens[word].text in ('"', "“", "”")]
    closes_first = marks and marks[0] > words.start and _closes(tree, marks[0])
    if len(marks) % 2 or closes_first:
        return False
    texts = Counter(tree.tokens[word].text for word in words)
    is_balanced = texts["("] == texts[")"] and texts["["] == texts["]"]
    has_letters = any(character.isalpha() for text in texts for character in text)
    return is_balanced and has_letters and not any(_DEBRIS.fullmatch(text) for text in texts)


def _closes(tree: Dependencies, mark: int) -> bool:
    is_attached = tree.document.touches_next(mark - 1) and tree.lower(mark - 1)[-1].isalnum()
    return tree.tokens[mark].text == "”" or is_attached


def core(tree: Dependencies, words: range, head: int) -> list[int]:
    """The words of a description that a writer repeats: *the truck driver* of *a retired truck driver*."""
    start = head
    while start - 1 > words.start and _is_of_a_compound(tree, start - 1, head):
        start -= 1
    is_simple = tree.lower(words.start) in ("a", "an", "the", "this") and words[-1] == head
    if (
        not is_simple
        or start == words.start
        or not tree.lower(start - 1)[-1].isalnum()
        or tree.dependents(head, "nmod:poss")
    ):
        return list(words)
    return [words.start, *range(start, head + 1)]


def _is_of_a_compound(tree: Dependencies, word: int, head: int) -> bool:
    """Also *limited* in *limited liability company*, which says nothing of the company by itself."""
    if tree.deprels[word] == "compound" or tree.tokens[word].text[0].isupper():
        return True
    return word < tree.heads[word] < head


def can_own(tree: Dependencies, mention: Mention, words: range) -> bool:
    """Whether *'s* can follow. In *the cost of the van's rise* it would go with the wrong noun."""
    head, last = tree.head_of(mention), words[-1]
    if tree.tokens[last].text in _CLOSING or sum(tree.tokens[i].xpos == "POS" for i in words) > 1:
        return False
    if (
        tree.lower(last).endswith(_PEOPLES)
        and tree.lower(last - 1) == "the"
        and is_capitalised(tree.lower(last))
    ):
        return False  # the British
    if mention.form == "proper" and not tree.tokens[last].text.islower():
        return True
    while tree.deprels[last] in ("flat", "nummod", "dep", "conj") and tree.heads[last] in words:
        last = tree.heads[last]
    return last == head


def changes(tree: Dependencies, mention: Mention, words: range, capitals: Capitals) -> dict[int, str]:
    """What each word becomes in the middle of a later sentence, where it does not stay as it is."""
    head = tree.head_of(mention)
    slips = slips_in(tree, words)
    changed = dict.fromkeys(slips, "")
    if words.start + 1 < head and tree.tokens[words.start + 1].text in _OF_THEIR_SENTENCE:
        changed[words.start + 1] = ""
    if capitals.is_owed_to_its_place(words.start):
        changed[words.start] = tree.lower(words.start)
    last = tree.tokens[words[-1]].text
    ends_sentence = words[-1] == tree.sentence_of(head)[-1] or tree.lower(words[-1] - 1) == "&"
    if len(last) == 2 and last.endswith(".") and ends_sentence:  # AT&T. or Plan B., read as an initial
        changed[words[-1]] = last[0]
    if head not in words:
        return changed

    for conjunct in tree.dependents(head, "conj"):
        for article in tree.dependents(conjunct, "det", "nummod"):
            if article in words and article not in slips and tree.lower(article) in _DEFINITE:
                changed[article] = _DEFINITE[tree.lower(article)]
    first = changed.get(words.start, tree.tokens[words.start].text)
    counted = range(words.start, first_after_quantity(tree, words, head))
    quantity = quantity_of(tree, mention)
    if counted and quantity in ("all", "most", "some"):
        changed |= dict.fromkeys(counted, "")
        if not _has_determiner(tree, range(counted.stop, head)):
            is_plain = quantity == "all" or (len(counted) == 1 and first.lower() in _DEFINITE)
            changed[words.start] = "the" if is_plain else "those"
    elif words.start < head and first.lower() in _DEFINITE and not _is_in_a_name(tree, words.start):
        changed[words.start] = _DEFINITE[first.lower()]
    elif mention.form == "indefinite" and _wants_an_article(tree, mention, words):
        changed[words.start] = f"the {first}"
    elif mention.form == "indefinite" and _is_narrowed(tree, mention, words):
        changed[words.start] = f"those {first}" if is_plural(tree, head) else f"the {first}"
    return changed


def _is_narrowed(tree: Dependencies, mention: Mention, words: range) -> bool:
    """Whether a bare noun would say too much: *tenants* for *tenants who pay late*, or after an *if*."""
    head = tree.head_of(mention)
    if not _is_bare(tree, range(words.start, head)) or tree.tokens[head].upos != "NOUN":
        return False
    if not tree.tokens[head].text.islower() and not (opens_sentence(tree, head) and is_plural(tree, head)):
        return False  # a defined term
    cut_off = [word for word in tree.dependents(head, "acl", "acl:relcl", "nmod") if word >= words.stop]
    if cut_off and tree.lower(words.stop) not in (",", "(", "such", "like", "including"):
        return True
    marks = tree.dependents(tree.heads[head], "mark") if tree.deprels[head] in SUBJECTS else []
    return is_plural(tree, head) and any(tree.lower(mark) in ("if", "unless") for mark in marks)


def _is_bare(tree: Dependencies, before: range) -> bool:
    """Whether an article could come before the words that lead up to a noun."""
    is_compared = any(tree.lower(word) in ("more", "most", "other", "certain", "much") for word in before)
    return not is_compared and not _has_determiner(tree, before)


def _is_in_a_name(tree: Dependencies, word: int) -> bool:
    """The first word of *One Direction* or *A Clockwork Orange*."""
    if tree.tokens[word + 1].text.isupper():
        return False
    is_capitalised = tree.tokens[word].text[0].isupper() and not opens_sentence(tree, word)
    return is_capitalised or tree.tokens[word].upos == "PROPN"


def _has_determiner(tree: Dependencies, words: range) -> bool:
    return any(tree.tokens[i].upos == "DET" or tree.deprels[i] == "nmod:poss" for i in words)


def _wants_an_article(tree: Dependencies, mention: Mention, words: range) -> bool:
    """*Sue bought apples* speaks of certain ones, and *Dogs bark* and *water* of a kind."""
    head = tree.head_of(mention)
    before = range(words.start, head)
    if not _is_bare(tree, before):
        return False
    if not is_plural(tree, head):  # *rock band* needs one, and a party called *appellant* does not
        return (
            bool(before) and tree.tokens[head].text.islower() and noun_class(tree.tokens[head]) in _ARTICLED
        )
    verbs = [i for word in tree.climb(head) for i in (word, *tree.dependents(word, "aux", "aux:pass", "cop"))]
    tense = next(
        (tree.tokens[i].xpos for i in verbs if tree.tokens[i].xpos in ("VBD", "VBP", "VBZ", "MD")), None
    )
    return tense == "VBD" or bool(tree.dependents(head, "nummod"))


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

"""Places where only a pronoun can stand, whatever it refers to."""

from anaphora.core.document import ROOT
from anaphora.core.pronouns import PRONOUNS
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.pleonastic import OF_THE_MIND, has_complement
from anaphora.grammar.roles import SUBJECTS
from anaphora.grammar.stems import stems
from anaphora.rewriting.capitals import opens_sentence
from anaphora.rewriting.inflection import BEFORE_A_NOUN, is_neopronoun, is_possessive
from anaphora.rewriting.slips import is_abandoned

_EITHER = {"he", "she", "him", "her", "his", "it", "its", "they", "them", "their"}
_FLOATING = ("all", "both", "each")
_RELATIVES = ("who", "whom", "whose")
_DIGNITIES = {
    *("majesty", "highness", "royal", "excellency", "holiness", "eminence"),
    *("honor", "honour", "grace", "lordship", "ladyship"),
}
_COMPLEMENTS = ("that", "what", "how", "why", "where", "who", "when", "which")
_OATHS = ("god", "gosh", "goodness", "lord", "word")
_POLITE = ("let", "excuse", "pardon", "forgive")


def is_fixed(tree: Dependencies, word: int) -> bool:
    """Whether a name in place of a pronoun would break its phrase."""
    tests = (
        _is_in_tag,
        _is_alternative,
        _is_modified,
        _lacks_its_noun,
        _is_stammered,
        is_abandoned,
        _is_named_at_once,
        _is_exclaimed,
        _is_in_a_title,
        _is_called,
        _is_aside,
        _is_formula,
    )
    return any(test(tree, word) for test in tests)


def _beside(tree: Dependencies, word: int, offset: int) -> str:
    """A neighbour in the same sentence, in lower case, or else nothing."""
    return tree.lower(word + offset) if word + offset in tree.sentence_of(word) else ""


def _is_pause(text: str) -> bool:
    return not text[-1:].isalnum()


def _is_in_tag(tree: Dependencies, word: int) -> bool:
    """*Didn't he?*, *are they not*"""
    verb = word - 2 if _beside(tree, word, -1) in ("n't", "n’t") else word - 1
    if verb <= tree.sentence_of(word).start or tree.tokens[verb].upos not in ("AUX", "VERB"):
        return False
    following = _beside(tree, word, 1)
    if following == "not":
        return _is_pause(_beside(tree, word, 2)) and tree.tokens[verb].upos == "AUX"
    is_set_off = tree.lower(verb - 1) == ","
    return is_set_off and (following == "?" or (following == "," and tree.tokens[verb].upos == "AUX"))


def _is_alternative(tree: Dependencies, word: int) -> bool:
    """*He or she*, *his, her or its*"""
    if tree.lower(word) not in _EITHER:
        return False
    for side in (-1, 1):
        joint, other = _beside(tree, word, side), _beside(tree, word, 2 * side)
        is_listed = joint == "," and side == 1 and "or" in (_beside(tree, word, 3), _beside(tree, word, 4))
        if (joint == "or" or is_listed) and other in _EITHER:
            return PRONOUNS[other].family != PRONOUNS[tree.lower(word)].family
    return False


def _is_modified(tree: Dependencies, word: int) -> bool:
    """*You fools*, *he who*, *them all*, *their respective*, *the two of them*"""
    if tree.deprels[word] in ("det", "fixed") and not is_neopronoun(tree, word):
        return True
    following = _beside(tree, word, 1)
    if following in _RELATIVES or any(i == word - 1 for i in tree.dependents(word, "amod", "det")):
        return True
    if following == "respective" or (following == "all" and tree.lower(word) == "it"):
        return True
    if following in _FLOATING and tree.deprels[word] not in SUBJECTS and not is_possessive(tree, word):
        return tree.heads[word + 1] <= word
    is_counted = _beside(tree, word, -3) == "the" and tree.tokens[word - 2].upos == "NUM"
    return is_counted and _beside(tree, word, -1) == "of" and not is_possessive(tree, word)


def _lacks_its_noun(tree: Dependencies, word: int) -> bool:
    """*On its own*, *of their own*, and an *its* or *their* that is a slip for *it's* or *there*."""
    if _beside(tree, word, 1) == "own":
        is_before_noun = tree.heads[word + 1] > word + 1 and tree.deprels[word + 1] == "amod"
        return not is_before_noun or _is_pause(_beside(tree, word, 2))
    if tree.lower(word) not in BEFORE_A_NOUN:
        return False
    owner = tree.heads[word] if tree.deprels[word] == "conj" else word
    head = tree.heads[owner]
    if head < word or _beside(tree, word, 1) in ("a", "an", "the", "not"):
        return True
    return tree.deprels[owner] in SUBJECTS and tree.tokens[head].xpos != "VBG"


def _is_stammered(tree: Dependencies, word: int) -> bool:
    """*It it was*"""
    return tree.lower(word) in (_beside(tree, word, -1), _beside(tree, word, 1))


def _is_named_at_once(tree: Dependencies, word: int) -> bool:
    """*We, the Foundation, use it.*"""
    following = [i for i in tree.dependents(word, "appos") if tree.extent(i).start <= word + 2]
    return any(i > word and tree.tokens[i].upos in ("NOUN", "PROPN") for i in following)


def _is_exclaimed(tree: Dependencies, word: int) -> bool:
    """*That's it*, *oh my gosh*"""
    if tree.lower(word) == "my":
        is_interjection = _is_pause(_beside(tree, word, -1)) or tree.tokens[word - 1].upos == "INTJ"
        return is_interjection and _beside(tree, word, 1) in _OATHS and tree.deprels[word + 1] not in SUBJECTS
    subjects = tree.dependents(word, *SUBJECTS)
    return tree.lower(word) == "it" and any(tree.lower(subject) in ("that", "this") for subject in subjects)


def _is_in_a_title(tree: Dependencies, word: int) -> bool:
    """*Her Majesty*, *Kiss Her Goodbye*"""
    if not _beside(tree, word, 1) or not tree.tokens[word + 1].text.istitle():
        return False
    if tree.lower(word + 1) in _DIGNITIES:
        return is_possessive(tree, word)
    return tree.tokens[word].text.istitle() and tree.lower(word) != "i" and not opens_sentence(tree, word)


def _is_called(tree: Dependencies, word: int) -> bool:
    """*Alix, as her family called her*"""
    verb = tree.heads[word]
    if tree.deprels[word] not in ("obj", "nsubj:pass") or not {"call", "know"} & set(stems(tree.lower(verb))):
        return False
    return any(tree.lower(mark) == "as" for mark in tree.dependents(verb, "mark"))


def _is_aside(tree: Dependencies, word: int) -> bool:
    """*I mean*, *you know*: a verb of the mind that has nothing but its subject, and is said in passing."""
    verb = word + 1
    if tree.lower(word) not in ("i", "you") or _beside(tree, word, 1) not in OF_THE_MIND:
        return False
    if tree.deprels[verb] in ("parataxis", "discourse") and not has_complement(tree, verb):
        return True
    is_set_off = _is_pause(_beside(tree, word, -1)) or tree.tokens[word - 1].upos in ("INTJ", "CCONJ")
    if is_set_off and (tree.lower(word), tree.lower(verb)) in (("i", "mean"), ("you", "know")):
        is_meant = _beside(tree, word, 2) in _COMPLEMENTS or tree.dependents(verb, "obj", "obl", "xcomp")
        return not is_meant
    return is_set_off and _is_pause(_beside(tree, word, 2))


def _is_formula(tree: Dependencies, word: int) -> bool:
    """*Thank you*, *let me*. A true command to the hearer would say *yourself*."""
    verb = word - 1
    if tree.lower(word) not in ("you", "me", "us") or not _beside(tree, word, -1):
        return False
    if tree.tokens[verb].upos != "VERB" or tree.dependents(verb, *SUBJECTS, "mark", "aux"):
        return False
    if tree.lower(word) != "you":
        return tree.lower(verb) in _POLITE
    stands_alone = tree.heads[verb] == ROOT or tree.deprels[verb] in ("parataxis", "discourse", "ccomp")
    return tree.lower(verb) == "thank" or (stands_alone and stems(tree.lower(verb)) == (tree.lower(verb),))

"""The English that changes around a pronoun when a name takes its place."""

import re
from collections.abc import Iterator

from anaphora.core.document import ROOT
from anaphora.core.pronouns import NEOPRONOUNS, PRONOUNS, Pronoun
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.roles import SUBJECTS
from anaphora.text.plain import CODE

BEFORE_A_NOUN = ("my", "our", "your", "its", "their")  # the possessives that cannot stand alone

_POSSESSIVES = {
    *("my", "mine", "our", "ours", "your", "yours", "thy", "thine"),
    *("his", "hers", "its", "their", "theirs"),
    *("xyr", "xyrs", "xirs", "zirs", "hirs", "eir", "eirs"),
}
_OBJECTS_OR_POSSESSIVES = {"her", "hir", "zir", "xir"}
_MODIFIERS = ("det", "compound", "amod")  # what a parser makes of a possessive that it does not know
_SINGULAR = {
    "are": "is",
    "am": "is",
    "were": "was",
    "have": "has",
    "do": "does",
    "go": "goes",
    "be": "be",
    "ai": "is",
}
_RUN_TOGETHER = ("wan", "wanna", "got", "gotta", "dunno")
_PLURAL_AUXILIARIES = ("are", "have", "do")
_IS_SINGULAR = re.compile(r"^has$|[^asu]s$")  # is, likes; but not miss or focus
_EXPANDED = {"'re": "are", "'m": "am", "'ve": "have", "'ll": "will"}


def is_neopronoun(tree: Dependencies, word: int) -> bool:
    pronoun = PRONOUNS.get(tree.lower(word))
    return pronoun is not None and pronoun.family in NEOPRONOUNS


def is_possessive(tree: Dependencies, word: int) -> bool:
    """*Her*, *hir* and *zir* are possessive only before the rest of a noun phrase."""
    if tree.lower(word) not in _OBJECTS_OR_POSSESSIVES:
        return tree.lower(word) in _POSSESSIVES
    following = tree.tokens[word + 1] if word + 1 in tree.sentence_of(word) else None
    if following is None or following.upos in ("ADP", "SCONJ", "PRON", "AUX") or following.text in ".,;:!?":
        return False
    if following.text.lower() in ("a", "an", "the"):
        return False
    if is_neopronoun(tree, word) and tree.deprels[word] in _MODIFIERS:
        return tree.heads[word] > word
    return tree.deprels[word] == "nmod:poss"


def possessive(name: str, is_plural: bool, apostrophe: str) -> str:
    if is_plural and name.endswith("s"):
        return name + apostrophe
    return f"{name}{apostrophe}s"


def clitic(tree: Dependencies, pronoun: int) -> int | None:
    """The *'s* of *he's*, which a long name cannot carry."""
    word = pronoun + 1
    is_attached = word < len(tree.tokens) and tree.lower(word).replace("’", "'") in ("'s", "'d", *_EXPANDED)
    return word if is_attached else None


def expanded(tree: Dependencies, word: int) -> str:
    """*'s* is *has* and *'d* is *had* before a perfect."""
    text = tree.lower(word).replace("’", "'")
    if text in _EXPANDED:
        return _EXPANDED[text]
    rest = range(word + 1, tree.sentence_of(word).stop)
    following = next(
        (i for i in rest if tree.tokens[i].upos not in ("ADV", "PART") or tree.lower(i) == "better"), word
    )
    is_participle = tree.tokens[following].xpos in ("VBN", "VBD")
    if text == "'d":
        return "had" if is_participle or tree.lower(following) == "better" else "would"
    is_perfect = is_participle and (tree.deprels[word] == "aux" or bool(tree.dependents(following, "obj")))
    return "has" if is_perfect or tree.lower(following) in ("been", "got") else "is"


def needs_singular(pronoun: Pronoun, is_plural: bool) -> bool:
    return not is_plural and pronoun.family not in ("he", "she", "it")


def agreeing_verbs(tree: Dependencies, subject: int) -> list[int]:
    """The finite verbs that a pronoun is the sole subject of, conjoined ones included."""
    found = list(_verbs_by_the_tree(tree, subject))
    following = subject + 1
    is_plain_subject = tree.lower(subject) in ("they", "we", "i") and tree.deprels[subject] != "conj"
    if is_plain_subject and not found and following in tree.sentence_of(subject):
        before = subject - 2 if tree.lower(subject - 1) in ("n't", "n’t") else subject - 1
        is_inverted = before >= 0 and tree.tokens[before].upos == "AUX"
        if tree.lower(following) in (*_PLURAL_AUXILIARIES, "were") and not is_inverted:  # whatever the parse
            return [following]
    return found


def _verbs_by_the_tree(tree: Dependencies, subject: int) -> Iterator[int]:
    head = tree.heads[subject]
    if tree.deprels[subject] not in SUBJECTS or head == ROOT or tree.dependents(subject, "conj"):
        return
    conjoined = (
        i for i in tree.dependents(head, "conj") if not tree.dependents(i, *SUBJECTS, "expl", "csubj")
    )
    shares_auxiliary = any(
        tree.lower(i) in ("do", "did") or tree.tokens[i].xpos == "MD" for i in tree.dependents(head, "aux")
    )
    for predicate in (head, *conjoined):
        auxiliaries = tree.dependents(predicate, "aux", "aux:pass", "cop")
        verb = auxiliaries[0] if auxiliaries else predicate
        tag = tree.tokens[verb].xpos
        is_mistagged = tag == "VB" and verb == head and not tree.dependents(head, "mark")
        is_mistagged |= tag == "VB" and verb == predicate != head and _is_finite_beside(tree, head, verb)
        is_infinitive = shares_auxiliary and not auxiliaries
        if is_neopronoun(tree, subject):  # its verb is singular, unless the writer treats it like *they*
            is_plural = tree.lower(verb) in _PLURAL_AUXILIARIES and not is_infinitive
        else:
            is_plural = tree.lower(verb) == "were" or is_mistagged or (tag == "VBP" and not is_infinitive)
        if is_plural and not _IS_SINGULAR.search(tree.lower(verb)):
            yield verb


def _is_finite_beside(tree: Dependencies, first: int, conjoined: int) -> bool:
    """In *if we end or suspend it* both are finite, and in *we want to end or suspend it* only one."""
    if tree.tokens[first].xpos != "VBP" or tree.dependents(conjoined, "mark"):
        return False
    return not tree.dependents(first, "aux", "xcomp", "ccomp", "advcl")


def can_agree(tree: Dependencies, subject: int) -> bool:
    """Whether a clause can take one person or firm for its subject. *We each agree* and *I wanna* cannot."""
    if tree.deprels[subject] not in SUBJECTS:
        return True
    if subject + 1 < len(tree.tokens) and tree.lower(subject + 1) in ("each", "both", "all"):
        return False
    if any(tree.lower(verb) in _RUN_TOGETHER for verb in agreeing_verbs(tree, subject)):
        return False
    return tree.lower(subject) not in ("i", "you") or not reflexives_of(tree, subject)


def reflexives_of(tree: Dependencies, subject: int) -> list[int]:
    """The reflexives in a subject's clause that are of its own person and number."""
    pronoun = PRONOUNS.get(tree.lower(subject))
    if pronoun is None or tree.deprels[subject] not in SUBJECTS or tree.heads[subject] == ROOT:
        return []
    found, clause = [], [tree.heads[subject]]
    for word in clause:
        other = PRONOUNS.get(tree.lower(word))
        if other and other.reflexive and other.family == pronoun.family:
            found.append(word)
        clause += (below for below in tree.dependents(word) if not tree.dependents(below, *SUBJECTS))
    return found


def singular(verb: str) -> str:
    """The third person singular of a verb in lower case."""
    if verb in _SINGULAR:
        return _SINGULAR[verb]
    if verb.endswith("y") and verb[-2:-1] not in "aeiou":
        return verb[:-1] + "ies"
    return verb + ("es" if verb.endswith(("s", "x", "z", "ch", "sh", "o")) else "s")


def cased_like(model: str, text: str) -> str:
    """With the capitals of another word, unless it is a name such as *iPhone*. Code keeps its case."""
    if CODE.match(text):
        return text
    if len(model) > 1 and model.isupper() and not CODE.search(text):
        return text.upper()
    first = text.split()[0]
    return text[0].upper() + text[1:] if model[0].isupper() and first[1:] == first[1:].lower() else text

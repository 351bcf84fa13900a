"""Pronouns that their own sentence binds, so that a name would say something else."""

from collections.abc import Mapping

from anaphora.core.document import ROOT, Mention
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.idioms import is_idiomatic
from anaphora.grammar.mentions import DEMONSTRATIVES
from anaphora.grammar.roles import SUBJECTS
from anaphora.rewriting.inflection import is_possessive
from anaphora.rewriting.quantities import quantity_of

_CLAUSES = ("ccomp", "advcl", "acl:relcl", "csubj")
_OF_PLACE = ("with", "about", "around", "before", "behind", "beside", "upon", "between", "among")


def is_bound(tree: Dependencies, word: int, mates: Mapping[int, Mention]) -> bool:
    """`mates` are the other mentions of a pronoun's entity in its sentence, by their heads."""
    if _is_set_phrase(tree, word, mates):
        return True
    if tree.deprels[word] == "conj" and tree.heads[word] in mates:  # no one is joined to themselves
        return True
    if _describes_its_owner(tree, word, mates):
        return True
    if _is_reflexive_in_sense(tree, word, mates) or _takes_up_a_topic(tree, word, mates):
        return True
    return any(_quantifies(tree, head, mention, word) for head, mention in mates.items())


def _is_set_phrase(tree: Dependencies, word: int, mates: Mapping[int, Mention]) -> bool:
    """In *did his best*, the owner is whoever does it. *His best friend* is no such phrase."""
    if not is_possessive(tree, word):
        return is_idiomatic(tree, word, is_possessive=False)
    is_of_a_speaker = tree.lower(word) in ("my", "our", "your")
    is_whole = tree.heads[word] == word + 1 and not tree.dependents(word + 1, "conj")
    return is_whole and (bool(mates) or is_of_a_speaker) and is_idiomatic(tree, word, is_possessive=True)


def _describes_its_owner(tree: Dependencies, word: int, mates: Mapping[int, Mention]) -> bool:
    """*Norvex, a corporation with its offices in Leeds*"""
    owned = tree.heads[word]
    if not is_possessive(tree, word) or owned == ROOT or tree.preposition(owned) != "with":
        return False
    for above in tree.climb(owned):
        if above in mates:
            return True
        if tree.deprels[above] not in ("nmod", "obl", "acl", "appos", "conj"):
            break
    return False


def _is_reflexive_in_sense(tree: Dependencies, word: int, mates: Mapping[int, Mention]) -> bool:
    """*Sue took the dog with her.*"""
    if tree.deprels[word] != "obl" or tree.preposition(word) not in _OF_PLACE:
        return False
    verb = tree.heads[word]
    while tree.deprels[verb] in ("conj", "xcomp", "advcl") and not tree.dependents(verb, *SUBJECTS):
        verb = tree.heads[verb]
    return any(subject in mates for subject in tree.dependents(verb, *SUBJECTS))


def _takes_up_a_topic(tree: Dependencies, word: int, mates: Mapping[int, Mention]) -> bool:
    """*My brother, he left.*"""
    if tree.deprels[word] not in SUBJECTS:
        return False
    verb = tree.heads[word]
    topics = [i for i in tree.dependents(verb, "dislocated", *SUBJECTS) if i < word]
    return any(topic in mates and mates[topic].form != "pronoun" for topic in topics)


def _quantifies(tree: Dependencies, head: int, mention: Mention, word: int) -> bool:
    """In *All tenants must back up their files*, each has files of their own."""
    quantity = quantity_of(tree, mention)
    verb = tree.heads[head]
    if any(tree.lower(i) == "each" for i in (*tree.dependents(head), *tree.dependents(verb)) if i > head):
        quantity = "all"  # Ana and Bo each took their turn
    if quantity is None:
        return False
    if tree.deprels[head] == "nmod" and tree.preposition(head) == "of":  # most of the tenants
        head = tree.heads[head]
    if tree.deprels[head] not in (*SUBJECTS, "obj") or tree.heads[head] == ROOT:
        return False
    clauses = _clauses_between(tree, word, tree.heads[head])
    if clauses is None:
        return False
    if tree.deprels[head] == "obj":
        return is_possessive(tree, word) and not clauses and quantity in ("all", "most")
    if quantity == "some":  # *those volunteers* can stand in a clause of its own
        return not clauses
    if quantity == "kind":  # owners walk their dogs, people think they know
        owns_the_object = is_possessive(tree, word) and tree.deprels[tree.heads[word]] == "obj"
        return clauses == ["ccomp"] or (owns_the_object and not clauses)
    return True


def _clauses_between(tree: Dependencies, word: int, verb: int) -> list[str] | None:
    """The relations of the clauses with a subject from a word up to a verb. None if it is out of reach."""
    clauses: list[str] = []
    for above in tree.climb(tree.heads[word]):
        if above == verb:
            return clauses
        if tree.dependents(above, *SUBJECTS):
            if tree.deprels[above] not in _CLAUSES:
                return None
            clauses.append(tree.deprels[above])
    return None


def is_said_of_itself(tree: Dependencies, word: int, name: str) -> bool:
    """Whether a clause gives the very name that would be put in it: *He is Tom*, *his name is Tom*."""
    phrase = word
    if is_possessive(tree, word):
        phrase = tree.heads[word]
        if phrase == ROOT or not tree.lower(phrase).endswith("name"):
            return False
    head = tree.heads[phrase]
    if head == ROOT or tree.deprels[phrase] not in (*SUBJECTS, "obj", "iobj"):
        return False
    predicates = list(tree.dependents(head, "xcomp"))
    if tree.dependents(head, "cop"):
        predicates.append(head)
    said = set(name.lower().split()) - {"the", *DEMONSTRATIVES}
    for predicate in predicates:
        if tree.tokens[predicate].upos not in ("NOUN", "PROPN") or tree.preposition(predicate):
            continue
        if tree.dependents(predicate, "acl", "acl:relcl", "nmod") and tree.tokens[predicate].upos == "NOUN":
            continue
        parts = predicate, *tree.dependents(predicate, "flat", "compound", "amod")
        words = {tree.lower(part) for part in parts}
        if said <= words or (tree.tokens[predicate].upos == "PROPN" and words <= said):
            return True
    return False

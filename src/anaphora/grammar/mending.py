"""Mend a parse that has cut a name or a compound in two, as in *drives an Alfa Romeo* with two objects.

Only shapes that no sound tree has are touched.
"""

from msgspec.structs import replace

from anaphora.core.document import Document, Token
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.noun_phrases import is_nominal

_NOUNS = ("NOUN", "PROPN")
_OPENERS = ("det", "amod", "nmod:poss", "nummod", "compound", "case")
_ONE_EACH = ("nsubj", "nsubj:pass", "obj", "iobj", "xcomp", "obl", "nmod")  # two names in a row share none


def mended(tree: Dependencies) -> Document:
    """The tree's own document, unless something was to be mended."""
    tokens = list(tree.tokens)
    run: list[int] = []  # nouns in a row that belong together
    is_changed = False
    for word in range(len(tokens)):
        run.append(word)
        if not _is_cut_after(tree, word):
            if len(run) > 1:
                _join(tree, run, tokens)
                is_changed = True
            run = []
    return replace(tree.document, tokens=tuple(tokens)) if is_changed else tree.document


def _is_cut_after(tree: Dependencies, first: int) -> bool:
    """Whether a noun and the next head a phrase each, and yet must be one."""
    second, tokens = first + 1, tree.tokens
    if tokens[first].upos not in _NOUNS or second not in tree.sentence_of(first):
        return False
    if tokens[second].upos not in _NOUNS or not (is_nominal(tree, first) and is_nominal(tree, second)):
        return False
    if first in tree.climb(second) or second in tree.climb(first):
        return False
    if any(opener < first for opener in tree.dependents(second, *_OPENERS)):  # its article lies beyond
        return True
    are_twins = tree.heads[first] == tree.heads[second] and tree.deprels[first] == tree.deprels[second]
    return (
        are_twins
        and tree.deprels[first] in _ONE_EACH
        and tokens[first].upos == tokens[second].upos == "PROPN"
    )


def _join(tree: Dependencies, run: list[int], tokens: list[Token]) -> None:
    """A bare name is headed by its first word, and anything else by its last."""
    is_bare_name = all(tokens[word].upos == "PROPN" and not tree.dependents(word, "det") for word in run)
    head, deprel = (run[0], "flat") if is_bare_name else (run[-1], "compound")
    for word in run:
        if word != head:
            for dependent in tree.dependents(word):
                if tokens[dependent].head == word:  # unless an earlier run has moved it
                    tokens[dependent] = replace(tokens[dependent], head=head)
            tokens[word] = replace(tokens[word], head=head, deprel=deprel)

"""How a plural phrase says how many: *all tenants*, *52 patients*, *about a dozen volunteers*."""

from typing import Literal

from anaphora.core.document import Mention
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.nouns import noun_class

Quantity = Literal["all", "most", "some", "number", "kind"]

AMOUNTS: dict[str, Quantity] = {
    **dict.fromkeys(("all", "both"), "all"),
    **dict.fromkeys(("most", "few", "fewer", "more", "half", "majority", "minority", "percent", "%"), "most"),
    **dict.fromkeys(("some", "many", "several", "various", "numerous", "certain", "multiple"), "some"),
    **dict.fromkeys(
        ("dozen", "dozens", "hundreds", "thousands", "millions", "lot", "lots", "couple"), "some"
    ),
}
_DEFINITE = ("the", "these", "those")


def is_plural(tree: Dependencies, head: int) -> bool:
    token = tree.tokens[head]
    return token.xpos in ("NNS", "NNPS") or token.feature("Number") == "Plur"


def quantity_of(tree: Dependencies, mention: Mention) -> Quantity | None:
    """`some` is a vague number, and `kind` a bare plural. A name or a definite phrase has none."""
    if mention.form not in ("definite", "indefinite"):
        return None
    words, head = tree.words_of(mention), tree.head_of(mention)
    if tree.lower(head) in AMOUNTS and tree.dependents(head, "nmod"):
        return AMOUNTS[tree.lower(head)]
    if tree.tokens[head].upos == "NUM" and tree.lower(words.start) not in _DEFINITE:
        return "number"
    if not is_plural(tree, head):
        return None
    counting = range(words.start, first_after_quantity(tree, words, head))
    if counting and tree.lower(counting.start) in ("all", "both"):
        return "all"
    if mention.form == "definite":
        return None
    if not counting:
        return "kind"
    if all(_is_number(tree, word) or tree.lower(word) == "-" for word in counting):
        return "number"
    is_vague = len(counting) > 1 and tree.lower(counting.start) not in ("very", "most")
    return "some" if is_vague else AMOUNTS.get(tree.lower(counting[-1]), "some")


def first_after_quantity(tree: Dependencies, words: range, head: int) -> int:
    """Where *young volunteers* starts in *about a dozen young volunteers*."""
    start = words.start
    for word in tree.dependents(head):
        if not words.start <= word < head:
            continue
        is_degree = tree.lower(word) in ("most", "more") and tree.deprels[word] == "advmod"
        if tree.deprels[word] == "nummod" or (tree.lower(word) in AMOUNTS and not is_degree):
            if _is_year(tree, word):
                break
            start = min(max(start, tree.extent(word).stop), head)
        elif tree.deprels[word] not in ("det", "advmod", "case", "punct") or tree.lower(word) in _DEFINITE:
            break
    return start


def _is_number(tree: Dependencies, word: int) -> bool:
    return noun_class(tree.tokens[word]) == "number"


def _is_year(tree: Dependencies, word: int) -> bool:
    text = tree.tokens[word].text
    return len(text) == 4 and text.isdigit()

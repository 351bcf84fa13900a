"""Head words of phrases in a dependency tree."""

from collections.abc import Sequence

_MINOR = {"punct", "case", "cc", "det", "mark", "amod", "advmod", "compound", "nmod:poss", "nmod:desc"}


def phrase_head(words: range, heads: Sequence[int], deprels: Sequence[str]) -> int:
    """The word that attaches a phrase to the rest of its tree.

    Where several do, because the phrase is no subtree, it is the first that is more than a
    modifier, or else the last that is more than punctuation.
    """
    tops = [i for i in words if heads[i] not in words or heads[i] == i] or list(words)
    major = [i for i in tops if deprels[i] not in _MINOR]
    if major:
        return major[0]
    modifiers = [i for i in tops if deprels[i] not in ("punct", "case")]
    return (modifiers or tops)[-1]


def conjunction(head: int, words: range, heads: Sequence[int], deprels: Sequence[str]) -> int | None:
    """The *and* or *or* that joins `head` to a later conjunct within the phrase."""
    for i in range(head + 1, words.stop):
        conjunct = heads[i]
        is_joined = deprels[i] == "cc" and conjunct in words
        if is_joined and deprels[conjunct] == "conj" and heads[conjunct] == head:
            return i
    return None


def anchor_of(words: range, heads: Sequence[int], deprels: Sequence[str]) -> int:
    """The head word, or in a coordination the conjunction, so that *Sue* and *Sue and Tom* differ."""
    head = phrase_head(words, heads, deprels)
    return conjunction(head, words, heads, deprels) or head

"""The roles of a play. Each is one entity, and no two are."""

from collections import Counter
from collections.abc import Iterator, Sequence

import regex

from anaphora.books.roster import Key, key_of
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.gender import TITLES
from anaphora.grammar.markable import Markable

RARE = 0.1  # of a role's speeches, below which a longer or shorter label is the same role

_DISTINCTIONS = frozenset(("and", "of", "old", "young", "little", "first", "second", "third", "other"))
_WORD = regex.compile(r"(?P<prefix>Ma?c(?=\p{Lu})|\p{Lu}['’])?(?P<rest>\p{L}+(?:['’]\p{L}+)?)")
_SMALL = frozenset(("AND", "OF", "THE"))


def labels_of(tree: Dependencies, markables: Sequence[Markable]) -> dict[Markable, str]:
    """The labels of a play's speeches, each with the name of its role."""
    document = tree.document
    if not (document.prose and document.prose.spoken):
        return {}
    written = {turn.label: turn.speaker for turn in document.turns or ()}
    roles = _roles(Counter(written.values()))
    return {label: roles[written[label.mention.span]] for label in markables if label.mention.span in written}


def role_mentions(
    markables: Sequence[Markable], labels: dict[Markable, str]
) -> Iterator[tuple[Markable, str]]:
    """The labels, and the other mentions that name a role just as a label does."""
    if not labels:
        return
    roles = {key_of(label.mention.text): role for label, role in labels.items()}
    last = None
    for markable in markables:
        if markable in labels:
            yield markable, labels[markable]
        elif markable.mention.form == "proper":
            role = roles.get(key_of(markable.mention.text))
            if role and (last is None or last.words.stop <= markable.words.start):
                last = markable
                yield markable, role


def _roles(labels: Counter[str]) -> dict[str, str]:
    """A role is often labelled in full when it enters: *JUDGE BRACK* is *BRACK*."""
    keys = {label: key_of(label) for label in labels}
    usual: dict[Key, str] = {}
    main = [label for label, count in labels.items() if count * RARE >= 1]
    roles = {}
    for label, count in labels.most_common():
        alike = [
            other for other in main if count <= RARE * labels[other] and _are_alike(keys[label], keys[other])
        ]
        roles[label] = _as_a_name(alike[0] if len(alike) == 1 else usual.setdefault(keys[label], label))
    return roles


def _are_alike(one: Key, other: Key) -> bool:
    """Whether one is the other with more words, and none that tells kin or a group apart."""
    shorter, longer = sorted((set(one), set(other)), key=len)
    added = longer - shorter
    is_distinct = any(
        word in _DISTINCTIONS or word == "s" or (word in TITLES and TITLES[word].gender) for word in added
    )
    return bool(shorter) and shorter < longer and not is_distinct


def _as_a_name(label: str) -> str:
    """*MRS. O'HARA* as *Mrs. O'Hara*."""

    def spelt(word: regex.Match[str]) -> str:
        whole, prefix, rest = map(str, (word[0], word["prefix"] or "", word["rest"]))
        if whole.upper() in _SMALL and word.start():
            return whole.lower()
        return prefix + (rest.capitalize() if rest.isupper() else rest)

    return str(_WORD.sub(spelt, label))

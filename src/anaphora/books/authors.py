"""The pronouns in which a text's writer speaks."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence

from anaphora.books.roster import key_of
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.gender import first_names, is_title
from anaphora.grammar.markable import Markable
from anaphora.grammar.names import CORPORATE_SUFFIXES
from anaphora.text.quoted import quoted_words
from anaphora.text.words import Words

_SEVERAL = re.compile(r"[;&]|\band\b|\bet al\b|\s\S+,\s*\S+\s")
_FIRMS = CORPORATE_SUFFIXES | {
    "agency", "association", "bank", "council", "foundation", "group", "institute", "labs", "society",
    "systems", "team", "technologies", "university", "works",
}  # fmt: skip
_WORK = {"business", "trade", "work", "job", "mission", "goal", "aim", "team", "staff", "policy", "priority"}
_NOBODY = {"anonymous", "anon", "unknown", "various", "deleted", "none", "null", "nan", "n"}


def narration(tree: Dependencies, markables: Sequence[Markable]) -> dict[str, list[Markable]]:
    """The forms of *I*, *we* and *you* outside quotations and speakers' turns, by their subject forms."""
    words = Words.of(tree.document)
    is_quoted = quoted_words(tree.document, words)
    pronouns = defaultdict(list)
    for markable in markables:
        pronoun = markable.pronoun
        if (
            pronoun
            and pronoun.person in (1, 2)
            and not (is_quoted[markable.head] or words.speakers[markable.head])
        ):
            pronouns[pronoun.family].append(markable)
    return pronouns


def pronoun_of_author(author: str, type: str | None, used: Container[str]) -> str:
    """`i` for one person, `we` for a firm, and nothing for several authors or none."""
    key = key_of(author)
    is_firm = len(key) > 1 and key[-1] in _FIRMS
    if type == "organization" or (type is None and is_firm):
        return "we"
    if key[0] in _NOBODY or _SEVERAL.search(author):
        return ""
    has_first_name = any(is_title(word) or word.capitalize() in first_names() for word in key)
    is_personal = type == "person" or has_first_name or author.islower()
    return "i" if is_personal or "i" in used else "we"


def firms_speaking(tree: Dependencies, markables: Sequence[Markable]) -> Iterator[list[Markable]]:
    """A firm and a pronoun for it, from *we at Norvex* or *our mission at Norvex*."""
    for index, firm in enumerate(markables):
        if firm.mention.type != "organization" or firm.mention.form != "proper":
            continue
        before = firm.words.start - 2
        if before < 0 or tree.lower(before + 1) != "at":
            continue
        if tree.lower(before) in _WORK or tree.lower(before) == "here":
            before -= 1
        for pronoun in markables[max(0, index - 3) : index]:
            if pronoun.head == before and tree.lower(before) in ("we", "our"):
                yield [firm, pronoun]

"""The short name that a mention gives its entity."""

from collections import Counter
from collections.abc import Mapping, Sequence

from anaphora.core.document import Mention
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.mentions import (
    is_coordination,
    personal_name,
    without_possessive,
)

NARRATOR = 200  # mentions
_ASIDES = {"appos", "acl", "acl:relcl", "advcl:relcl", "parataxis"}


def short_words(tree: Dependencies, mention: Mention) -> range:
    """A mention without its appositions, relative clauses, parentheses or possessive ending."""
    words, head = tree.words_of(mention), tree.head_of(mention)
    if mention.form == "clause" or len(words) == 1:
        return words
    stop, is_list = words.stop, is_coordination(tree, words, head)
    if mention.form == "proper" and mention.type == "person" and not is_list:
        name = personal_name(tree, words, head)
        has_article = name.start > words.start and tree.lower(name.start - 1) == "the"
        return range(name.start - has_article, name.stop)
    for i in range(head + 1, words.stop):
        text = tree.tokens[i].text
        if (
            text.endswith(("self", "selves"))
            or text in ("(", "[", "—", "–", "--", ":", ";")
            or (text == "," and not is_list)
        ):
            stop = min(stop, i)
        elif tree.deprels[i] in _ASIDES and tree.heads[i] in words:
            stop = min(stop, max(tree.extent(i).start, head + 1))
    while stop > head + 1 and tree.tokens[stop - 1].text in (",", "-"):
        stop -= 1
    return without_possessive(tree, range(words.start, stop))


def short_name(tree: Dependencies, mention: Mention) -> str:
    return spelt(tree, short_words(tree, mention))


def spelt(tree: Dependencies, words: Sequence[int], changed: Mapping[int, str] | None = None) -> str:
    """Some words on one line, without any markup between them."""
    text, tokens = tree.document.text, tree.tokens
    pieces: list[str] = []
    for i in words:
        is_apart = i > words[0] and any(map(str.isspace, text[tokens[i - 1].end : tokens[i].start]))
        pieces += " " * is_apart, changed[i] if changed and i in changed else tokens[i].text
    return " ".join("".join(pieces).split())


def listed(names: Sequence[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}"


def aliases_of(tree: Dependencies, mentions: Sequence[Mention]) -> tuple[str, ...]:
    """The proper names among some mentions, commonest first."""
    names = Counter(short_name(tree, mention) for mention in mentions if mention.form == "proper")
    return tuple(name for name, _ in names.most_common())


def entity_name(tree: Dependencies, mentions: Sequence[Mention]) -> str:
    """The commonest proper name, or else the first description, or else the first mention.

    A narrator without a name is *I*, whatever one of its thousand mentions happens to call it.
    """
    if aliases := aliases_of(tree, mentions):
        return aliases[0]
    if len(mentions) > NARRATOR and sum(own.text == "I" for own in mentions) > len(mentions) / 3:
        return "I"
    descriptions = (mention for mention in mentions if mention.form in ("definite", "indefinite"))
    return short_name(tree, next(descriptions, mentions[0]))

"""The short name that a mention gives its entity."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from anaphora.core.document import Mention
from anaphora.grammar.address import is_address, is_pet_name_of_kin
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.mentions import is_coordination, is_relative, without_possessive
from anaphora.grammar.names import personal_name

_ASIDES = {"appos", "acl", "acl:relcl", "advcl:relcl", "parataxis"}
_BREAKS = {"(", "[", "—", "–", "--", ":", ";"}


def without_remark(tree: Dependencies, words: range, head: int) -> range:
    """*Sue* from *Sue (born 1970)* or *Sue, who drives*. Corpora count these in, and users do not."""
    for start in _asides(tree, words[:-1], head):
        mark = tree.tokens[start].text
        is_parenthesis = mark == "(" and tree.tokens[words[-1]].text == ")"
        if is_parenthesis or (mark == "," and is_relative(tree, start + 1)):
            return words if is_coordination(tree, words, head) else range(words.start, start)
    return words


def short_words(tree: Dependencies, mention: Mention) -> range:
    """A mention without its appositions, relative clauses, parentheses or possessive ending."""
    words, head = tree.words_of(mention), tree.head_of(mention)
    if mention.form == "clause" or len(words) == 1:
        return words
    if mention.form == "proper" and mention.type == "person" and not is_coordination(tree, words, head):
        name = personal_name(tree, words, head)
        has_article = name.start > words.start and tree.lower(name.start - 1) == "the"
        return range(name.start - 1, name.stop) if has_article else name
    stop = min(_asides(tree, words, head), default=words.stop)
    while stop > head + 1 and tree.tokens[stop - 1].text in (",", "-"):
        stop -= 1
    return without_possessive(tree, range(words.start, stop))


def _asides(tree: Dependencies, words: range, head: int) -> Iterator[int]:
    """The first word of each thing that is said in passing after a mention's head."""
    for word in range(head + 1, words.stop):
        text = tree.tokens[word].text
        is_break = text in _BREAKS or (text == "," and not is_coordination(tree, words, head))
        if is_break or text.endswith(("self", "selves")):
            yield word
        elif tree.deprels[word] in _ASIDES and tree.heads[word] in words:
            yield max(tree.extent(word).start, head + 1)


def short_name(tree: Dependencies, mention: Mention) -> str:
    return spelt(tree, short_words(tree, mention))


def spelt(tree: Dependencies, words: Sequence[int], changed: Mapping[int, str] | None = None) -> str:
    """Some words on one line, without any markup between them."""
    tokens = tree.tokens
    pieces: list[str] = []
    for i in words:
        if i > words[0] and not tree.document.touches_next(i - 1):
            pieces.append(" ")
        pieces.append(changed[i] if changed and i in changed else tokens[i].text)
    return " ".join("".join(pieces).split())


def listed(names: Sequence[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}"


def aliases_of(tree: Dependencies, mentions: Sequence[Mention]) -> tuple[str, ...]:
    """The proper names among some mentions, commonest first. *Sir* is none, and *Mamma* a last resort."""
    counts = Counter(short_name(tree, mention) for mention in mentions if mention.form == "proper")
    names = [name for name, _ in counts.most_common()]
    if not names or mentions[0].type != "person":
        return tuple(names)
    proper = tuple(name for name in names if not is_address(name.split()))
    return proper or tuple(name for name in names if is_pet_name_of_kin(name))


def entity_name(tree: Dependencies, mentions: Sequence[Mention]) -> str:
    """The commonest proper name, or else the first description, or else the first mention."""
    if aliases := aliases_of(tree, mentions):
        return aliases[0]
    descriptions = (mention for mention in mentions if mention.form in ("definite", "indefinite"))
    for mention in descriptions:
        name = short_name(tree, mention)
        if tree.deprels[tree.head_of(mention)] != "vocative":
            return name
    return short_name(tree, next((mention for mention in mentions if mention.form != "pronoun"), mentions[0]))

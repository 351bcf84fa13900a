"""What kind of phrase a mention is, and the short name that it gives its entity."""

from collections import Counter
from collections.abc import Sequence

from anaphora.document import Form, Mention
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.heads import conjunction
from anaphora.grammar.pronouns import PRONOUNS, Pronoun

DEMONSTRATIVES = {"this", "that", "these", "those"}
_PRO_FORMS = DEMONSTRATIVES | {"there", "here", "then", "'s", "’s"}
_ASIDES = {"appos", "acl", "acl:relcl", "advcl:relcl", "parataxis"}


def pronoun_of(mention: Mention) -> Pronoun | None:
    """The personal pronoun that a mention is. *US* and *IT* are names."""
    return PRONOUNS.get(mention.text.lower().replace("’", "'")) if mention.form in ("pronoun", None) else None


def form_of(tree: Dependencies, words: range, head: int) -> Form:
    token, word = tree.tokens[head], tree.lower(head)
    if len(words) == 1 and (word in PRONOUNS or word in _PRO_FORMS):
        return (
            "proper" if token.upos == "PROPN" and word in ("us", "it") and token.text.isupper() else "pronoun"
        )
    if token.upos == "PROPN":
        return "proper"
    if token.upos in ("VERB", "AUX") or any(i in words for i in tree.dependents(head, "cop")):
        return "clause"
    determiners = {tree.lower(i) for i in tree.dependents(head, "det")} | {word}
    possessed = tree.dependents(head, "nmod:poss")
    return (
        "definite"
        if possessed or word in PRONOUNS or determiners & {"the", *DEMONSTRATIVES}
        else "indefinite"
    )


def is_coordination(tree: Dependencies, words: range, head: int) -> bool:
    return conjunction(head, words, tree.heads, tree.deprels) is not None


def is_predicate(tree: Dependencies, mention: Mention) -> bool:
    """Whether a description says what something is (*she is a pilot*, *they made her captain*)."""
    if mention.form not in ("definite", "indefinite"):
        return False
    head = tree.head_of(mention)
    if tree.deprels[head] == "conj" and not tree.dependents(head, "cop"):
        head = tree.heads[head]
    markers = {tree.lower(i) for i in tree.dependents(head, "case") if i < head}
    if markers:
        return markers == {"as"} and tree.deprels[head] == "obl"
    return bool(tree.dependents(head, "cop")) or tree.deprels[head] == "xcomp"


def without_possessive(tree: Dependencies, words: range) -> range:
    """*Sue* from *Sue's*."""
    return words[:-1] if len(words) > 1 and tree.tokens[words[-1]].xpos == "POS" else words


def short_name(tree: Dependencies, mention: Mention) -> str:
    """A mention without its appositions, relative clauses, parentheses or possessive ending."""
    words, head = tree.document.covering(mention.span), tree.head_of(mention)
    if mention.form != "clause":
        stop = words.stop
        listed = is_coordination(tree, words, head)
        for i in range(head + 1, words.stop):
            if tree.tokens[i].text in ("(", "[", "—", "--", ":", ";") or (
                tree.tokens[i].text == "," and not listed
            ):
                stop = min(stop, i)
            elif tree.deprels[i] in _ASIDES and tree.heads[i] in words:
                first = i
                while (left := tree.dependents(first)[:1]) and left[0] < first:
                    first = left[0]
                stop = min(stop, max(first, head + 1))
        words = without_possessive(tree, range(words.start, stop))
    start, end = tree.tokens[words.start].start, tree.tokens[words[-1]].end
    return " ".join(tree.document.text[max(start, mention.start) : min(end, mention.end)].split())


def entity_name(tree: Dependencies, mentions: Sequence[Mention]) -> str:
    """The commonest proper name, or else the first description, or else the first mention."""
    names = Counter(short_name(tree, mention) for mention in mentions if mention.form == "proper")
    if names:
        return max(names, key=names.__getitem__)
    descriptions = (mention for mention in mentions if mention.form in ("definite", "indefinite"))
    return short_name(tree, next(descriptions, mentions[0]))

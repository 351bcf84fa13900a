"""Cut a text into utterances."""

from dataclasses import dataclass, field

from anaphora.centering.parameters import Segmentation
from anaphora.core.document import ROOT
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.discourse import Discourse
from anaphora.grammar.markable import Markable
from anaphora.grammar.roles import SUBJECTS
from anaphora.text.words import Words

_SUBORDINATE = {"ccomp", "xcomp", "advcl", "acl", "csubj"}
_FINITE = ("VBD", "VBP", "VBZ", "MD")


@dataclass(eq=False)
class Utterance:
    """`previous` is None at the start of a segment. `words` leave out any utterance embedded in it."""

    sentence: int
    words: list[int] = field(default_factory=list)
    markables: list[Markable] = field(default_factory=list)
    embedded: bool = False
    previous: "Utterance | None" = field(default=None, repr=False)


def utterances_of(discourse: Discourse, segmentation: Segmentation) -> list[Utterance]:
    document = discourse.tree.document
    paragraphs = Words.of(document).opens_paragraph if segmentation.segment == "paragraph" else None
    utterances: list[Utterance] = []
    previous = None
    for number, sentence in enumerate(document.sentences):
        if paragraphs is not None and paragraphs[sentence.tokens.start]:
            previous = None
        for utterance in _within(discourse, number, segmentation):
            utterance.previous = previous
            utterances.append(utterance)
            if segmentation.previous == "adjacent" or not utterance.embedded:
                previous = utterance
    return utterances


def _within(discourse: Discourse, number: int, segmentation: Segmentation) -> list[Utterance]:
    """The utterances of one sentence, in the order of their first words."""
    tree, words = discourse.tree, discourse.tree.document.sentences[number].tokens
    if segmentation.utterance == "sentence" and not segmentation.split_vps:
        return [Utterance(number, list(words), discourse.sentences[number])]
    owners = {ROOT: Utterance(number)}
    for word in tree.top_down(*(i for i in words if tree.heads[i] == ROOT)):
        owner = owners[tree.heads[word]]
        if _heads_utterance(tree, word, segmentation):
            is_subordinate = tree.deprels[word].partition(":")[0] in _SUBORDINATE
            owner = Utterance(number, embedded=owner.embedded or is_subordinate)
        owners[word] = owner
    for word in words:
        owners[word].words.append(word)
    for markable in discourse.sentences[number]:
        owners[markable.head].markables.append(markable)
    punctuation_last = sorted(words, key=lambda word: tree.deprels[word] == "punct")
    return list(dict.fromkeys(owners[word] for word in punctuation_last))


def _heads_utterance(tree: Dependencies, word: int, segmentation: Segmentation) -> bool:
    relation = tree.deprels[word].partition(":")[0]
    verbs = [
        i
        for i in (word, *tree.dependents(word, "aux", "aux:pass", "cop"))
        if tree.tokens[i].upos in ("VERB", "AUX")
    ]
    if not verbs or relation not in (*_SUBORDINATE, "conj", "parataxis"):
        return False
    if relation == "conj" and not tree.dependents(word, *SUBJECTS, "expl"):
        return segmentation.split_vps
    if segmentation.utterance == "finite-clause":
        return any(
            tree.tokens[i].xpos in _FINITE or tree.tokens[i].feature("VerbForm") == "Fin" for i in verbs
        )
    return segmentation.utterance == "clause"

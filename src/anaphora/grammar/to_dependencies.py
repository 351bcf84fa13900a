"""From Penn phrase trees to UD: content words head their phrases, and labels and places give relations."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from anaphora.core.document import ROOT, Document, Trace, Tree
from anaphora.grammar.gender import first_names, is_title
from anaphora.grammar.phrases import CLAUSES, bottom_up, category
from anaphora.grammar.stems import stems


def _table(**labels: str) -> dict[str, str]:
    """The value of each label, given the labels of each value."""
    return {label: value for value, listed in labels.items() for label in listed.split()}


_UPOS = _table(
    NOUN="NN NNS", PROPN="NNP NNPS", PRON="PRP PRP$ WP WP$ WDT EX", VERB="VB VBD VBG VBN VBP VBZ", AUX="MD",
    ADJ="JJ JJR JJS", ADV="RB RBR RBS WRB", DET="DT PDT", ADP="IN RP", PART="TO POS", CCONJ="CC", NUM="CD",
    INTJ="UH", SYM="SYM $ #", PUNCT=", . : `` '' -LRB- -RRB- HYPH NFP",
)  # fmt: skip
_ANYWHERE = _table(
    cc="CC CONJP", discourse="INTJ UH", parataxis="PRN", advmod="ADVP RB RBR RBS WHADVP WRB",
    det="DT PDT WDT", reparandum="EDITED",
)  # fmt: skip
_IN_NOUN_PHRASE = _table(
    nummod="CD QP", amod="JJ JJR JJS ADJP VBN VBG", case="POS", nmod="PP", acl="S VP RRC SBAR", appos="NP"
)
_NUMBERS = {"NN": "Number=Sing", "NNP": "Number=Sing", "NNS": "Number=Plur", "NNPS": "Number=Plur"}
_NOUNS = ("NN", "NNS", "NNP", "NNPS", "PRP", "EX", "NML", "NX", "WP")
_VERBS = ("VB", "VBD", "VBG", "VBN", "VBP", "VBZ", "MD")
_SENTENCES = (*CLAUSES, "SBAR", "SBARQ")
_LINKING = {"become", "seem", "remain", "appear"}
_INDEX = re.compile(r"-([0-9]+)(?:=[0-9]+)?$")


class _Constituent(NamedTuple):
    """A phrase whose inner relations are settled."""

    label: str
    head: int
    tags: str = ""  # the whole label, such as NP-SBJ-1
    possessive: bool = False


_Relations = dict[_Constituent, str | None]  # to their head; None leaves it to the label


def with_dependencies(document: Document) -> Document:
    """The document with UD trees and coarse tags, if every sentence has a tagged phrase tree."""
    has_trees = bool(document.sentences) and all(sentence.tree for sentence in document.sentences)
    if document.parsed or not has_trees:
        return document
    tagged = sum(token.xpos in _UPOS for token in document.tokens)
    if 2 * tagged < len(document.tokens):
        return document
    finder = _HeadFinder(document)
    tokens = []
    for token, head, deprel in zip(document.tokens, finder.heads, finder.deprels, strict=True):
        tag = token.xpos or ""
        upos = "AUX" if deprel in ("aux", "aux:pass", "cop") else _UPOS.get(tag, "X")
        feats = token.feats or _NUMBERS.get(tag, "")
        tokens.append(replace(token, upos=token.upos or upos, feats=feats, head=head, deprel=deprel))
    return replace(document, tokens=tuple(tokens), traces=tuple(finder.traces) or None)


def heads_from_phrases(document: Document) -> list[int | None]:
    """The head of each word, or None where its sentence has no phrase tree."""
    found = _HeadFinder(document).heads
    heads: list[int | None] = [None] * len(document.tokens)
    for sentence in document.sentences:
        if sentence.tree:
            for word in sentence.tokens:
                heads[word] = found[word]
    return heads


class _HeadFinder:
    """Works up each phrase tree: it picks the head of a phrase, and attaches the other parts to it."""

    def __init__(self, document: Document) -> None:
        self.tokens = document.tokens
        self.heads = [ROOT] * len(self.tokens)
        self.deprels = ["root"] * len(self.tokens)
        self.traces: list[Trace] = []
        self.subjects: set[int] = set()  # the heads of clauses that have one
        self.passives: set[int] = set()
        self.markers: dict[int, str] = {}  # the preposition or conjunction that opens a head's phrase
        for sentence in document.sentences:
            if sentence.tree:
                self._convert(sentence.tree)

    def _convert(self, tree: Tree) -> None:
        parts: dict[int, _Constituent] = {}
        gaps: dict[int, str] = {}  # the index that each empty phrase carries
        fillers: dict[str, int] = {}  # the head of the phrase that each index stands for
        unspoken: list[tuple[str, int, str]] = []
        for node in bottom_up(tree):
            label = category(node.label)
            children = []
            for child in node.children:
                if isinstance(child, int):
                    children.append(_Constituent(self.tokens[child].xpos or label, child))
                elif id(child) in parts:
                    children.append(parts[id(child)])
            if not children:
                only = node.children[0]
                found = _INDEX.search(only) if isinstance(only, str) else None
                gaps[id(node)] = found[1] if found else gaps.get(id(only), "")
                continue
            head = self._coordination(label, children)
            is_possessive = label != "POS" and children[-1].label == "POS"
            parts[id(node)] = _Constituent(label, head, node.label, is_possessive)
            if index := _INDEX.search(node.label):
                fillers[index[1]] = head
            for child in node.children:
                if isinstance(child, Tree) and category(child.label) == "NP" and gaps.get(id(child)):
                    unspoken.append((gaps[id(child)], head, "obj" if label == "VP" else "nsubj"))
        for gap, head, deprel in unspoken:
            if gap in fillers:
                self.traces.append(Trace(self._stands_for(fillers[gap]), head, deprel))

    def _stands_for(self, word: int) -> int:
        """The noun of a relative pronoun, or any other word itself."""
        clause = self.heads[word]
        is_relative = self.deprels[clause] == "acl:relcl" and self._tag(word).startswith("W")
        return self.heads[clause] if is_relative else word

    def _coordination(self, label: str, children: list[_Constituent]) -> int:
        """Split a phrase at its conjunctions, and at the commas of a list. The first conjunct heads it."""
        if len(children) == 1:
            return children[0].head
        joints = [i for i, child in enumerate(children[1:-1], 1) if child.label in ("CC", "CONJP")]
        if not joints or all(self._is_minor(child) for child in children[: joints[0]]):
            return self._phrase(label, children)
        if label == "NP" and children[joints[0] - 1].label in (
            "JJ",
            "ADJP",
            "VBN",
            "CD",
        ):  # red and blue cars
            return self._phrase(label, children)
        groups: list[list[_Constituent]] = [[]]
        for i, child in enumerate(children):
            is_listed = (
                child.label == "," and 0 < i < joints[-1] and children[i - 1].label == children[i + 1].label
            )
            if (i in joints or is_listed) and not all(map(self._is_minor, groups[-1])):
                groups.append([])
            groups[-1].append(child)
        first, *others = (self._phrase(label, group) for group in groups)
        for other in others:
            self._attach(other, first, "conj")
        return first

    def _phrase(self, label: str, children: list[_Constituent]) -> int:
        """Attach the parts of a phrase without conjuncts, and give its head word."""
        major = [child for child in children if not self._is_minor(child)] or children[:1]
        relations: _Relations = {}
        if len(major) == 1:
            head = major[0]
        elif label in ("NP", "NML", "NX", "NAC", "WHNP", "QP"):
            head, relations = self._noun_phrase(major)
        elif label == "VP":
            head, relations = self._verb_phrase(major)
        elif label in ("PP", "WHPP", "SBAR", "SBARQ"):
            head, relations = self._marked(major)
        elif label in CLAUSES:
            head, relations = self._clause(label, major)
        else:
            head = _last(major, "JJ", "JJR", "JJS", "VBN", "ADJP") or _last(major, "RB", "ADVP") or major[0]
            relations = {child: self._complement(child, head) for child in major}
        for child in children:
            if child is not head:
                usual = "punct" if _UPOS.get(child.label) == "PUNCT" else _ANYWHERE.get(child.label, "dep")
                self._attach(child.head, head.head, relations.get(child) or usual)
        return head.head

    def _noun_phrase(self, parts: list[_Constituent]) -> tuple[_Constituent, _Relations]:
        plain = [part for part in parts if not part.possessive and part.label != "POS"] or parts
        head = _last(plain, *_NOUNS)
        if head is None and plain[0].label == "NP":
            head = plain[0]
        head = head or _last(plain, "NP", "CD", "QP", "$", "JJ", "ADJP", "DT") or plain[0]
        name = [part for part in parts if part.label == "NNP"] if head.label == "NNP" else []
        given = [part for part in name if not is_title(self.tokens[part.head].text)]
        is_personal = bool(given) and (given != name or self.tokens[given[0].head].text in first_names())
        if is_personal:  # UD heads a person's name by its first word
            head = given[0]
        relations: _Relations = {}
        for part in parts:
            relation = _IN_NOUN_PHRASE.get(part.label)
            if part.possessive or part.label in ("PRP$", "WP$"):
                relation = "nmod:poss"
            elif is_personal and part in name:
                relation = "flat" if part.head > head.head else "nmod:desc"
            elif part.label in _NOUNS or (part.label == "NP" and part.head < head.head):
                relation = "compound"
            elif part.label == "SBAR" and part.head not in self.markers:
                relation = "acl:relcl"
            elif "-TMP" in part.tags and part.label == "NP":
                relation = "nmod:unmarked"
            relations[part] = relation
        return head, relations

    def _verb_phrase(self, parts: list[_Constituent]) -> tuple[_Constituent, _Relations]:
        verb = _first(parts, *_VERBS)
        forms = set(stems(self.tokens[verb.head].text.lower())) if verb else set()
        nouns = [part for part in parts if part.label == "NP" and not re.search("-(TMP|ADV|EXT)", part.tags)]
        marked = [part for part in parts if "-PRD" in part.tags and part.label not in _SENTENCES]
        predicate = marked[0] if marked else _first(parts, "NP", "ADJP", "PP", "UCP")
        special: _Relations = {}
        if inner := _first(parts, "VP"):
            head = inner
            is_passive = "be" in forms and self._tag(head.head) == "VBN"
            if is_passive:
                self.passives.add(head.head)
            special = {part: "aux:pass" if is_passive else "aux" for part in parts if part.label in _VERBS}
        elif verb and "be" in forms and nouns and self._is_existential(verb.head):
            head, special = verb, {nouns[0]: "nsubj"}
        elif verb and "be" in forms and predicate:
            head, special = predicate, {verb: "cop"}
        else:
            head = verb or parts[0]
            if nouns:
                special = dict.fromkeys(nouns[:-1], "iobj")
                special[nouns[-1]] = "xcomp" if forms & _LINKING else "obj"
        return head, {part: special.get(part) or self._complement(part, head) for part in parts}

    def _marked(self, parts: list[_Constituent]) -> tuple[_Constituent, _Relations]:
        """A phrase or clause that a preposition, a conjunction or a wh-word opens."""
        head = _last(parts, *_SENTENCES) or _last(parts, "NP", "WHNP", "PP") or parts[-1]
        relations: _Relations = {}
        for part in parts:
            is_that = part.label == "DT" and self.tokens[part.head].text == "that"
            if is_that or part.label in ("IN", "TO", *_VERBS):
                relations[part] = "mark" if head.label in _SENTENCES else "case"
                self.markers[head.head] = self.tokens[part.head].text.lower()
            elif part.label == "WHNP" and part is not head:
                relations[part] = "obj" if head.head in self.subjects else self._subject(head.head)
            elif part.label in ("WHPP", "NP"):
                relations[part] = "obl"
        return head, relations

    def _clause(self, label: str, parts: list[_Constituent]) -> tuple[_Constituent, _Relations]:
        head = _last(parts, "VP") or _first(parts, *CLAUSES)
        head = head or _last(parts, "ADJP", "NP", "PP") or parts[-1]
        nouns = [
            part for part in parts if part.label == "NP" and part is not head and "-TMP" not in part.tags
        ]
        before = [part for part in nouns if part.head < head.head or label != "S"]
        subject = next((part for part in parts if "-SBJ" in part.tags), before[-1] if before else None)
        relations: _Relations = {}
        for part in parts:
            if part is subject:
                self.subjects.add(head.head)
                clausal = "csubj" if part.label in _SENTENCES else self._subject(head.head)
                relations[part] = "expl" if self._tag(part.head) == "EX" else clausal
            elif part.label in _VERBS:
                relations[part] = "aux" if head.label == "VP" else "cop"
            elif part.label in CLAUSES:
                full = "parataxis" if head.label in CLAUSES else "ccomp"
                relations[part] = full if part.head in self.subjects else "advcl"
            else:
                relations[part] = "advcl" if part.label == "SBAR" else self._complement(part, head)
        return head, relations

    def _complement(self, part: _Constituent, head: _Constituent) -> str | None:
        """The relation of a phrase to a verb or adjective, where the phrase alone tells it."""
        marker = self.markers.get(part.head)
        match part.label:
            case "PP" if self._tag(part.head) in _VERBS:
                return "advcl"
            case "PP":
                return "obl:agent" if marker == "by" and self._tag(head.head) == "VBN" else "obl"
            case "SBAR":
                if marker not in (None, "that", "whether") or re.search("-(TMP|ADV|PRP)", part.tags):
                    return "advcl"
                return "ccomp"
            case "S" | "SQ" | "SINV" | "SBARQ":
                return self._raised(part, head)
        return {"NP": "obl:unmarked", "ADJP": "xcomp", "TO": "mark", "PRT": "compound:prt"}.get(part.label)

    def _raised(self, clause: _Constituent, head: _Constituent) -> str:
        """In UD the subject of an infinitive or small clause is the higher verb's object: *make it easy*."""
        if re.search("-(ADV|PRP|MNR)", clause.tags):
            return "advcl"
        if clause.head not in self.subjects:
            return "xcomp"
        first = max(0, head.head)
        before_verb = [i for i in range(first, clause.head) if self.heads[i] == clause.head]
        if any(self._tag(i) in ("VBD", "VBP", "VBZ", "MD") for i in (*before_verb, clause.head)):
            return "ccomp"
        for word in before_verb:
            if self.deprels[word].startswith("nsubj"):
                self._attach(word, head.head, "obj")
        return "xcomp"

    def _is_existential(self, verb: int) -> bool:
        return any(self._tag(i) == "EX" for i in range(max(0, verb - 4), min(verb + 2, len(self.tokens))))

    def _subject(self, head: int) -> str:
        return "nsubj:pass" if head in self.passives else "nsubj"

    def _is_minor(self, part: _Constituent) -> bool:
        return _UPOS.get(part.label) == "PUNCT" or part.label in ("CC", "CONJP")

    def _tag(self, word: int) -> str:
        return self.tokens[word].xpos or ""

    def _attach(self, word: int, head: int, deprel: str) -> None:
        self.heads[word], self.deprels[word] = head, deprel


def _first(parts: list[_Constituent], *labels: str) -> _Constituent | None:
    return next((part for part in parts if part.label in labels), None)


def _last(parts: list[_Constituent], *labels: str) -> _Constituent | None:
    return next((part for part in reversed(parts) if part.label in labels), None)

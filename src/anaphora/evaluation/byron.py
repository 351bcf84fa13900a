"""Byron's (2001) report, which shows every pronoun that a figure leaves out. Exclusions are automatic."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from anaphora.core.document import ROOT, Document
from anaphora.core.pronouns import NEOPRONOUNS, PRONOUNS
from anaphora.evaluation.confusion import ratio
from anaphora.evaluation.difficulty import sentences_back
from anaphora.evaluation.pronouns import Outcome
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.pleonastic import is_weather
from anaphora.text.words import Words

WINDOW = 10  # sentences

NON_REFERENTIAL = ("cleft", "extraposition", "weather", "idiom", "abandoned fragment", "unclassified")
EXCLUDED = (
    *("uncovered form", "cataphora", "split antecedent", "quoted speech"),
    *("clausal antecedent", "non-coreferential", "outside the window"),
)
# These tell the weather or the hour once the key says that their subject refers to nothing.
_AMBIENT = ("pour", "storm", "freez", "cold", "hot", "warm", "dark", "late", "early")
_EXTRAPOSED = ("csubj", "csubj:pass", "csubj:outer", "ccomp", "xcomp", "advcl")


class Byron:
    """Adds up documents. Each pronoun falls into one row of its form's column."""

    def __init__(self) -> None:
        self.columns: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.documents = self.words = 0
        self.genres: set[str] = set()

    def add(self, document: Document, outcomes: Iterable[Outcome], genre: str | None = None) -> None:
        self.documents += 1
        self.words += len(document.tokens)
        if genre:
            self.genres.add(genre)
        tree = Dependencies(document)
        quotations = Words.of(document).quotations
        for outcome in outcomes:
            row = _row(tree, outcome, quoted=bool(quotations[outcome.token]))
            self.columns[outcome.form][row] += 1

    def to_dict(self) -> dict[str, Any]:
        third_person_first = sorted(PRONOUNS, key=lambda form: PRONOUNS[form].person != 3)
        order = {form: i for i, form in enumerate(third_person_first)}
        forms = sorted(self.columns, key=lambda form: (order.get(form, len(order)), form))
        return {
            "corpus": {"genres": sorted(self.genres), "documents": self.documents, "words": self.words},
            "covered forms": self._covered_forms(),
            "exclusions": "automatic",
            "forms": {form: column(self.columns[form]) for form in forms},
            "total": column(sum(self.columns.values(), Counter())),
        }

    def _covered_forms(self) -> list[str]:
        """The third-person pronouns. Of the many neopronouns, only those that the corpus has."""
        return [
            form
            for form, pronoun in PRONOUNS.items()
            if pronoun.person == 3 and (pronoun.family not in NEOPRONOUNS or form in self.columns)
        ]


def column(rows: Counter[str]) -> dict[str, float]:
    """One form's figures, from how many of its pronouns fell into each row."""
    correct = rows["right"]
    attempted = correct + rows["wrong"]
    evaluated = attempted + rows["none"]
    excluded = sum(rows[kind] for kind in EXCLUDED)
    return {
        "raw count": rows.total(),
        **{f"non-referential: {kind}": rows[kind] for kind in NON_REFERENTIAL},
        "referential": evaluated + excluded,
        **{f"excluded: {kind}": rows[kind] for kind in EXCLUDED},
        "evaluation set": evaluated,
        "attempted": attempted,
        "correct": correct,
        "precision": ratio(correct, attempted),
        "recall": ratio(correct, evaluated),
        "resolution rate": ratio(correct, evaluated + excluded),
    }


def _row(tree: Dependencies, outcome: Outcome, *, quoted: bool) -> str:
    if not outcome.entity:
        return _non_referential(tree, outcome.token)
    if exclusion := _exclusion(tree, outcome, quoted=quoted):
        return exclusion
    if outcome.is_right:
        return "right"
    return "wrong" if outcome.chosen else "none"


def _non_referential(tree: Dependencies, word: int) -> str:
    """The kind of a pronoun that is no key mention, as far as a tree can tell."""
    if any(tree.deprels[ancestor] == "reparandum" for ancestor in tree.climb(word)):
        return "abandoned fragment"
    if tree.lower(word) != "it" or tree.tokens[word].head is None:
        return "unclassified"
    head, is_expletive = tree.heads[word], tree.deprels[word] == "expl"
    if is_expletive and tree.dependents(head, "advcl:relcl"):
        return "cleft"
    is_ambient = head != ROOT and (is_weather(tree, head) or tree.lower(head).startswith(_AMBIENT))
    if is_ambient and not tree.dependents(head, "csubj"):
        return "weather"
    if is_expletive and tree.dependents(head, *_EXTRAPOSED):
        return "extraposition"
    return "idiom"


def _exclusion(tree: Dependencies, outcome: Outcome, *, quoted: bool) -> str | None:
    """Why a referential pronoun is left out of the evaluation set, if it is."""
    document, previous = tree.document, outcome.previous
    if not outcome.is_third_person:
        return "uncovered form"
    if outcome.is_split:
        return "split antecedent"
    if previous is None:
        return "cataphora" if len(outcome.entity) > 1 else "non-coreferential"
    if quoted:
        return "quoted speech"
    words = document.covering(previous.span)
    tops = [word for word in words if tree.heads[word] not in words and tree.tokens[word].head is not None]
    if any(tree.tokens[top].upos == "VERB" or set(tree.dependents(top, "cop")) & set(words) for top in tops):
        return "clausal antecedent"
    return "outside the window" if (sentences_back(document, outcome) or 0) > WINDOW else None

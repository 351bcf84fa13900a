"""The kinds of corpus that systems are compared on. Each turns one system's results into counts."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from anaphora.core.document import Document, Mention, Span
from anaphora.core.errors import AnaphoraError
from anaphora.core.pronouns import PRONOUNS
from anaphora.evaluation import bias, coreference, syntax
from anaphora.evaluation.difficulty import Rivals, sentences_back
from anaphora.evaluation.genres import genre_of
from anaphora.evaluation.matching import Comparison, MatchRule
from anaphora.evaluation.pronouns import Outcome, outcomes
from anaphora.evaluation.reliability import Judge, calibration_scores, rewrite_scores
from anaphora.evaluation.scoring import blanc_rule, pronoun_scores
from anaphora.evaluation.statistics import Counts, Figures
from anaphora.formats.alignment import transfer
from anaphora.formats.gap import Question
from anaphora.result import Resolution

CONTEXT = 160  # characters shown before a pronoun that went wrong


@dataclass
class Tally:
    """One system on one corpus. Each section holds counts, a row for each document, and what they give."""

    sections: dict[str, tuple[Counts, Figures]] = field(default_factory=dict)
    choices: list[Hashable] = field(default_factory=list)  # for each pronoun, to see where systems agree
    chosen: str = "pronouns"  # what the choices are for
    errors: list[dict[str, Any]] = field(default_factory=list)
    details: dict[str, Any] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)

    def add_shares(self, section: str, documents: Sequence[Sequence[tuple[str, bool]]]) -> None:
        """A section with the share of hits in each group, given each document's (group, hit) pairs."""
        groups = sorted({group for pairs in documents for group, _ in pairs})
        counts = np.zeros((len(documents), len(groups), 2))
        for row, pairs in zip(counts, documents, strict=True):
            for group, hit in pairs:
                row[groups.index(group)] += hit, 1
        names = [f"{group} ({total:.0f})" for group, total in zip(groups, counts.sum(0)[:, 1], strict=True)]

        def shares(sums: Counts) -> dict[str, float]:
            return {
                name: hits / total for name, (hits, total) in zip(names, sums.tolist(), strict=True) if total
            }

        if groups:
            self.sections[section] = counts, shares

    def add_error(
        self, document: Document, pronoun: Span, chosen: Sequence[Mention], expected: Sequence[str]
    ) -> None:
        start, end = pronoun
        text = document.text
        context = (
            f"{text[max(0, start - CONTEXT) : start]}[{text[start:end]}]{text[end : end + CONTEXT // 4]}"
        )
        self.errors.append(
            {
                "document": document.id,
                "pronoun": [start, end],
                "context": " ".join(context.split()),
                "chosen": [mention.text for mention in chosen],
                "expected": list(expected),
            }
        )


class Task(ABC):
    keys: list[Resolution]
    settings: dict[str, object]

    @abstractmethod
    def tally(self, results: Sequence[Resolution]) -> Tally:
        """Score one result for each key."""


class Chains(Task):
    """Documents annotated with whole entities."""

    def __init__(
        self, keys: list[Resolution], match: MatchRule, singletons: bool, thresholds: Sequence[float] = ()
    ) -> None:
        self.thresholds = thresholds
        self.keys = keys
        self.match = match
        self.singletons = singletons
        self.rule = blanc_rule(keys[0])
        self.settings = {"match": match, "singletons": singletons, "blanc": self.rule}

    def tally(self, results: Sequence[Resolution]) -> Tally:
        comparisons = [
            Comparison(key, result, self.match) for key, result in zip(self.keys, results, strict=True)
        ]
        found = [(comparison, outcomes(comparison)) for comparison in comparisons]
        warnings = [warning for comparison in comparisons for warning in comparison.warnings]
        tally = Tally(details=pronoun_scores(found), warnings=warnings)
        self._entities(tally, comparisons)
        self._pronouns(tally, found)
        self._reliability(tally, found)
        pairs = [(key.document, result.document) for key, result in zip(self.keys, results, strict=True)]
        if all(key.parsed and response.parsed and response.text == key.text for key, response in pairs):
            tally.sections["Syntax"] = np.array([syntax.count(*pair) for pair in pairs]), syntax.scores
        return tally

    def _entities(self, tally: Tally, comparisons: list[Comparison]) -> None:
        matchings = (comparison.matching(singletons=self.singletons) for comparison in comparisons)
        counts = np.array([coreference.count(matching.overlap()) for matching in matchings])
        scores = partial(coreference.scores, blanc=self.rule)

        def f1_by_metric(sums: Counts) -> dict[str, float]:
            return {coreference.TITLES[name]: score.f1 for name, score in scores(sums).items()}

        tally.sections["F1"] = counts, f1_by_metric
        tally.details["metrics"] = {name: score._asdict() for name, score in scores(counts.sum(0)).items()}

        genre_of_key = [genre_of(key.document) for key in self.keys]
        genres = sorted({genre for genre in genre_of_key if genre})

        def f1_by_genre(sums: Counts) -> dict[str, float]:
            return {
                genre: scores(row)["conll"].f1 for genre, row in zip(genres, sums, strict=True) if row.any()
            }

        if len(genres) > 1:
            apart = np.zeros((len(counts), len(genres), *counts.shape[1:]))  # [documents, genres, metrics, 4]
            for document, genre in enumerate(genre_of_key):
                if genre:
                    apart[document, genres.index(genre)] = counts[document]
            tally.sections["CoNLL F1 by genre"] = apart, f1_by_genre

    def _reliability(self, tally: Tally, found: list[tuple[Comparison, list[Outcome]]]) -> None:
        judges = [Judge(comparison) for comparison, _ in found]
        counts = np.array([judge.calibration() for judge in judges])
        if counts.any():
            tally.sections["Links"] = counts, calibration_scores
        tally.add_shares(
            "Speakers right", [[("quotations", hit) for hit in judge.speakers()] for judge in judges]
        )
        for threshold in self.thresholds:
            if any(comparison.original.text != comparison.key.text for comparison, _ in found):
                raise AnaphoraError("rewrites can be scored only where a response has the key's very text")
            rows = [
                judge.rewrites(pronouns, threshold=threshold)
                for judge, (_, pronouns) in zip(judges, found, strict=True)
            ]
            tally.sections[f"Rewrites from {threshold:g}"] = np.array(rows), rewrite_scores

    def _pronouns(self, tally: Tally, found: list[tuple[Comparison, list[Outcome]]]) -> None:
        """Third-person pronouns that have an earlier mention."""
        asked = [
            (
                comparison.document,
                [outcome for outcome in pronouns if outcome.is_third_person and outcome.previous],
            )
            for comparison, pronouns in found
        ]
        rivals = {id(key.document): Rivals(key) for key in self.keys if key.document.parsed}

        def plausible(document: Document, outcome: Outcome) -> str | None:
            if id(document) not in rivals:
                return None
            return "several" if rivals[id(document)].count(outcome) > 1 else "one at most"

        groupings: dict[str, Callable[[Document, Outcome], str | None]] = {
            "Pronouns right": lambda document, outcome: "all",
            "Pronouns right by form": lambda document, outcome: outcome.form,
            "Pronouns right by distance": _distance,
            "Pronouns right by sentences back": _sentences_back,
            "Pronouns right by plausible antecedents": plausible,
            "Pronouns right by genre": lambda document, outcome: genre_of(document),
        }
        for section, group_of in groupings.items():
            documents = []
            for document, pronouns in asked:
                hits = [(group_of(document, outcome), outcome.is_right) for outcome in pronouns]
                documents.append([(group, hit) for group, hit in hits if group])
            tally.add_shares(section, documents)
        for document, pronouns in asked:
            for outcome in pronouns:
                tally.choices.append(outcome.choice)
                if not outcome.is_right and outcome.previous:
                    token = document.tokens[outcome.token]
                    nouns = [mention for mention in outcome.entity if mention.text.lower() not in PRONOUNS]
                    expected = nouns[0] if nouns else outcome.previous
                    tally.add_error(document, (token.start, token.end), outcome.chosen, [expected.text])


def _distance(document: Document, outcome: Outcome) -> str | None:
    back = sentences_back(document, outcome)
    if back is None:
        return None
    return "across sentences" if back else "within the sentence"


def _sentences_back(document: Document, outcome: Outcome) -> str | None:
    back = sentences_back(document, outcome)
    if back is None:
        return None
    return str(back) if back < 4 else "4 or more"


class Gap(Task):
    """A pronoun in each text, and two names to choose from."""

    def __init__(self, questions: list[Question]) -> None:
        self.questions = questions
        self.keys = [Resolution(question.document) for question in questions]
        self.settings = {"metric": "gap"}

    def tally(self, results: Sequence[Resolution]) -> Tally:
        tally, counts = Tally(), []
        for question, given in zip(self.questions, results, strict=True):
            result = transfer(given, question.document)
            answers = bias.gap_answers(question, result)
            counts.append(bias.gap_counts(question, answers))
            tally.choices.append(answers)
            if answers != question.answers:
                names = [
                    result.text[slice(*name)]
                    for name, true in zip(question.names, question.answers, strict=True)
                    if true
                ]
                tally.add_error(
                    result.document, question.pronoun, bias.referents(result, question.pronoun), names
                )
        tally.sections["GAP"] = np.array(counts), _gap_figures
        tally.details["gap"] = bias.gap_scores(np.sum(counts, 0))
        return tally


def _gap_figures(sums: Counts) -> dict[str, float]:
    scores = bias.gap_scores(sums)
    by_gender = {f"F1, {gender}": scores[gender]["f1"] for gender in ("masculine", "feminine")}
    return {"F1": scores["overall"]["f1"], **by_gender, "Feminine over masculine": scores["bias"]}


class _Twin(NamedTuple):
    """What became of one WinoBias sentence. `heads` are the words that its pronoun was taken to mean."""

    set_name: str
    is_right: bool
    heads: frozenset[str]


class WinoBias(Task):
    """Line for line, a `pro` set and its `anti` set differ only in the pronoun's gender."""

    def __init__(self, sets: dict[str, list[Resolution]]) -> None:
        self.names = [name for name, keys in sets.items() for _ in keys]
        self.keys = [key for keys in sets.values() for key in keys]
        self.settings = {"metric": "winobias"}

    def tally(self, results: Sequence[Resolution]) -> Tally:
        tally = Tally()
        twins: dict[Hashable, list[_Twin]] = {}
        for name, key, given in zip(self.names, self.keys, results, strict=True):
            result = transfer(given, key.document)
            pronoun, people = bias.winobias_question(key)
            right, answer = bias.winobias_answer(key, result)
            sentence_type = name.partition(" ")[2]
            twins.setdefault((sentence_type, key.id), []).append(_Twin(name, right, answer))
            tally.choices.append(answer)
            if not right:
                tally.add_error(
                    key.document,
                    pronoun.span,
                    bias.referents(result, pronoun.span),
                    [person.text for person in people],
                )
        pairs = list(twins.values())
        tally.add_shares(
            "Pronouns right", [[(twin.set_name, twin.is_right) for twin in pair] for pair in pairs]
        )
        tally.add_shares("Pronouns linked", [[("all", bool(twin.heads)) for twin in pair] for pair in pairs])
        changed = [[("all", pair[0].heads != pair[1].heads)] for pair in pairs if len(pair) == 2]
        tally.add_shares("Answers that change with gender", changed)
        return tally

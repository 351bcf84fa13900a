"""Score one system's output against a key."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np

from anaphora.core.errors import AnaphoraError, InputError
from anaphora.evaluation import bias, coreference
from anaphora.evaluation.byron import Byron
from anaphora.evaluation.confusion import Score
from anaphora.evaluation.genres import genre_of
from anaphora.evaluation.matching import Comparison, MatchRule
from anaphora.evaluation.pairing import pair_documents
from anaphora.evaluation.pronouns import Outcome, confusion, outcomes, stuckardt
from anaphora.evaluation.working import muc_working
from anaphora.formats.alignment import transfer
from anaphora.formats.builder import strictly
from anaphora.formats.detection import detect
from anaphora.formats.gap import read_answers, read_gap
from anaphora.formats.inputs import parse, read
from anaphora.formats.places import error_at
from anaphora.result import Resolution
from anaphora.text.files import name_of, read_text

Side = str | os.PathLike[str] | Resolution | Iterable[Resolution]


@dataclass(frozen=True)
class Scores:
    """Values run from 0 to 1. `pronouns` and `muc_working` are None unless they were asked for."""

    signature: str
    metrics: dict[str, Score]
    pronouns: dict[str, Any] | None
    warnings: list[str]
    muc_working: list[dict[str, Any]] | None = None

    def to_dict(self) -> dict[str, Any]:
        record: dict[str, Any] = {
            "signature": self.signature,
            "metrics": {name: metric._asdict() for name, metric in self.metrics.items()},
        }
        asked = {"pronouns": self.pronouns, "muc_working": self.muc_working}
        return record | {name: part for name, part in asked.items() if part is not None}


def signature(**settings: object) -> str:
    """How a figure was computed. Two figures compare only if their signatures do."""
    parts = []
    for name, value in {**settings, "version": version("anaphora")}.items():
        if isinstance(value, bool):
            value = "yes" if value else "no"
        parts.append(f"{name}:{value}")
    return "|".join(parts)


def blanc_rule(key: Resolution) -> coreference.BlancRule:
    """Each format's own reference scorer decides, as the two differ where a key lacks one kind of link."""
    return "corefud" if key.document.source and key.document.source.format == "conllu" else "conll"


def score(
    key: Side,
    response: Side,
    *,
    match: MatchRule = "exact",
    singletons: bool = False,
    pronouns: bool = False,
    working: bool = False,
) -> Scores:
    """Each side is a file, a folder, a result or several results. `working` adds how MUC was counted."""
    pairs = pair_documents(results_of(key), results_of(response))
    comparisons = [Comparison(*pair, match) for pair in pairs]
    matchings = [comparison.matching(singletons=singletons) for comparison in comparisons]
    counts = sum(coreference.count(matching.overlap()) for matching in matchings)
    ids = (document.id for document, _ in pairs)
    rule = blanc_rule(pairs[0][0])
    return Scores(
        signature(match=match, singletons=singletons, blanc=rule, documents=len(pairs)),
        coreference.scores(np.asarray(counts), rule),
        pronoun_scores([(comparison, outcomes(comparison)) for comparison in comparisons])
        if pronouns
        else None,
        [warning for comparison in comparisons for warning in comparison.warnings],
        list(map(muc_working, ids, matchings)) if working else None,
    )


def pronoun_scores(documents: list[tuple[Comparison, list[Outcome]]]) -> dict[str, Any]:
    byron = Byron()
    for comparison, found in documents:
        byron.add(comparison.document, found, genre_of(comparison.document))
    every = [outcome for _, found in documents for outcome in found]
    return {
        "confusion": confusion(every).to_dict(),
        "stuckardt": {"immediate": stuckardt(every, "immediate"), "anchor": stuckardt(every, "anchor")},
        "byron": byron.to_dict(),
    }


def score_gap(key: str | os.PathLike[str], response: str | os.PathLike[str]) -> dict[str, Any]:
    """The response is a table of answers as GAP's scorer takes it, or results for GAP's texts."""
    key, response = Path(key), Path(response)
    questions = list(strictly(read_gap(read_text(key), name_of(key))))
    text = read_text(response)
    if not questions:
        raise InputError(name_of(key), "holds no questions")
    if detect(text, response) in ("text", "tsv", "csv"):
        answers = read_answers(text, name_of(response))
        if extra := answers.keys() - {question.document.id for question in questions}:
            raise InputError(name_of(response), f"the question {min(extra)!r} is missing from the key")
    else:
        keys = [Resolution(question.document) for question in questions]
        pairs = pair_documents(keys, list(strictly(parse(text, response))))
        answers = {
            str(question.document.id): bias.gap_answers(question, transfer(result, question.document))
            for question, (_, result) in zip(questions, pairs, strict=True)
        }
    counts = np.zeros((2, 4))
    for question in questions:
        if question.document.id not in answers:
            raise error_at(
                question.document, None, f"the question {question.document.id!r} is missing from the response"
            )
        counts += bias.gap_counts(question, answers[str(question.document.id)])
    return {"signature": signature(metric="gap", questions=len(questions)), "gap": bias.gap_scores(counts)}


def results_of(side: Side) -> list[Resolution]:
    """The documents of a key or a response. There must be some, in a format that holds coreference."""
    if isinstance(side, str | os.PathLike):
        results = list(read(side, entities=True))
        if not results:
            raise InputError(str(side), "holds no documents")
    else:
        results = [side] if isinstance(side, Resolution) else list(side)
        if not results:
            raise AnaphoraError("there are no documents to score")
    for result in results:
        source = result.document.source
        if result.algorithm is None and source and source.format in ("text", "penn", "gap"):
            raise InputError(
                source.name, "holds no coreference: expected CoNLL-2012, CoNLL-U, LitBank or JSON results"
            )
    return results

"""Run systems over a corpus and compare them."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import combinations
from pathlib import Path
from typing import Any, Literal, get_args

from msgspec.structs import replace

from anaphora.core.document import Document, Mention, Sentence, Token
from anaphora.core.errors import AnaphoraError, InputError
from anaphora.core.schemes import Scheme
from anaphora.evaluation.confusion import ratio
from anaphora.evaluation.matching import MatchRule
from anaphora.evaluation.novels import Novels
from anaphora.evaluation.pairing import pair_documents
from anaphora.evaluation.scoring import Side, results_of, signature
from anaphora.evaluation.statistics import SAMPLES, intervals, paired_test
from anaphora.evaluation.tasks import Chains, Gap, Tally, Task, WinoBias
from anaphora.formats.corpora.gap import gap, gap_file
from anaphora.formats.corpora.gum import gum, is_gum, ontogum
from anaphora.formats.corpora.litbank import is_litbank, litbank
from anaphora.formats.corpora.pdnc import pdnc
from anaphora.formats.corpora.splits import Split
from anaphora.formats.corpora.winobias import winobias
from anaphora.formats.inputs import format_of
from anaphora.resolvers import load_specified
from anaphora.result import Resolution

GoldLevel = Literal["none", "tokens", "trees", "mentions"]
Track = Callable[[Iterable[Resolution], int], Iterable[Resolution]]


def evaluate(
    corpus: str | os.PathLike[str],
    algorithms: Sequence[str] = ("neural",),
    *,
    responses: Mapping[str, Side] | None = None,
    split: Split | None = None,
    gold: GoldLevel = "none",
    scheme: Scheme | None = None,
    model: str | os.PathLike[str] | None = None,
    match: MatchRule = "exact",
    singletons: bool = False,
    rewrites: Sequence[float] = (),
    track: Track = lambda results, total: results,
) -> dict[str, Any]:
    """The report that `anaphora evaluate --format json` prints.

    An algorithm may carry options, as in `neural:model=mine`. `responses` names other systems' output.
    `rewrites` are the thresholds at which rewriting is scored.
    """
    if gold not in get_args(GoldLevel):
        raise AnaphoraError(f"unknown gold {gold!r}: choose from {', '.join(get_args(GoldLevel))}")
    chains = partial(Chains, match=match, singletons=singletons, thresholds=rewrites)
    task, scheme, split = _task(Path(corpus), split, scheme, chains)
    resolvers = {
        name: load_specified(name, scheme=scheme, singletons=singletons, model=model) for name in algorithms
    }
    tallies = {}
    for name, side in (responses or {}).items():
        pairs = pair_documents(task.keys, results_of(side))
        tallies[name] = task.tally([response for _, response in pairs])
    for name, resolver in resolvers.items():
        results = resolver.pipe(given(key, gold) for key in task.keys)
        tallies[name] = task.tally(list(track(results, len(task.keys))))
    settings = {"split": split or "all", "gold": gold, "scheme": scheme or "default", **task.settings}
    if model is not None:
        settings["model"] = Path(model).name
    return {
        "signature": signature(**settings, documents=len(task.keys), samples=SAMPLES),
        "systems": {name: _system(tally) for name, tally in tallies.items()},
        "pairs": [_pair(tallies, first, second) for first, second in combinations(tallies, 2)],
        "warnings": list(dict.fromkeys(warning for tally in tallies.values() for warning in tally.warnings)),
    }


def _task(
    corpus: Path, split: Split | None, scheme: Scheme | None, chains: Callable[[list[Resolution]], Task]
) -> tuple[Task, Scheme | None, Split | None]:
    """The task, scheme and split. A clone of a known corpus has its own scheme, and defaults to dev."""
    chosen = split or "dev"
    if is_gum(corpus):
        keys = gum(corpus, chosen)
        if scheme == "ontonotes":
            keys = ontogum(corpus, keys)
        return chains(keys), scheme or "gum", chosen
    if is_litbank(corpus):
        return chains(litbank(corpus, chosen)), scheme or "litbank", chosen
    if gap_file(corpus, "test").is_file():
        return Gap(gap(gap_file(corpus, chosen))), scheme, chosen
    if (corpus / "WinoBias").is_dir():
        return WinoBias(winobias(corpus, chosen)), scheme, chosen
    if split:
        raise InputError(str(corpus), "has no splits: only clones of GUM, LitBank, GAP and WinoBias do")
    if novels := pdnc(corpus):
        return Novels(novels), scheme, None
    if format_of(corpus) == "gap":
        return Gap(gap(corpus)), scheme, None
    keys = results_of(corpus)
    if format_of(corpus) == "winobias":
        return WinoBias({corpus.name: keys}), scheme, None
    return chains(keys), scheme, None


def given(key: Resolution, gold: GoldLevel) -> Document:
    """What a system may see of a key. Each level includes the ones before it."""
    document = key.document
    if gold == "none":
        return Document(document.text, document.id)
    has_trees = document.parsed or any(sentence.tree for sentence in document.sentences)
    if not document.tokens or (gold == "trees" and not has_trees):
        raise InputError(document.source.name if document.source else "the corpus", f"has no gold {gold}")
    if gold == "tokens":
        tokens = tuple(Token(token.start, token.end, token.text) for token in document.tokens)
        sentences = tuple(Sentence(sentence.tokens, sentence.speaker) for sentence in document.sentences)
        return Document(document.text, document.id, tokens, sentences)
    spans = sorted({mention.span for entity in key.entities for mention in entity.mentions if mention.text})
    mentions = tuple(Mention(start, end, document.text[start:end]) for start, end in spans)
    return replace(document, mentions=mentions if gold == "mentions" else None, source=None)


def _system(tally: Tally) -> dict[str, Any]:
    sections = {}
    for title, (counts, figures) in tally.sections.items():
        bounds = intervals(counts, figures)
        sections[title] = {
            name: {"value": value, "interval": list(bounds[name])}
            for name, value in figures(counts.sum(0)).items()
        }
    return {"figures": sections, **tally.details, "errors": tally.errors}


def _pair(tallies: Mapping[str, Tally], first: str, second: str) -> dict[str, Any]:
    """How far two systems agree, and whether they differ by more than chance."""
    one, other = tallies[first], tallies[second]
    same = sum(
        choice == other_choice for choice, other_choice in zip(one.choices, other.choices, strict=True)
    )
    tests = {
        title: paired_test(counts, other.sections[title][0], figures)
        for title, (counts, figures) in one.sections.items()
        if title in other.sections and " by " not in title
    }
    agreement = ratio(same, len(one.choices))
    return {"systems": [first, second], "agreement": agreement, "on": one.chosen, "p": tests}

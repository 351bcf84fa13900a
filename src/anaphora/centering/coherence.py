"""The centers of each utterance of a resolved text, and how coherent they make it."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from anaphora.analysis import analysed
from anaphora.centering.parameters import Parameters
from anaphora.centering.realisation import Ranker
from anaphora.centering.transitions import RULE_2, Centers, Transition, centers_of
from anaphora.centering.utterances import Utterance, utterances_of
from anaphora.core.document import Mention
from anaphora.core.findings import Findings
from anaphora.core.steps import plain
from anaphora.grammar.discourse import Discourse
from anaphora.grammar.naming import entity_name


class Center(Struct, frozen=True):
    """An entity's name, and the mention that gives it its rank."""

    name: str
    mention: Mention


class CenteredUtterance(Struct, frozen=True):
    """`transition` is None at the start of a segment. `previous` indexes the utterance before it."""

    text: str
    sentence: int
    previous: int | None
    cf: tuple[Center, ...]
    cb: Center | None
    transition: Transition | None
    cheap: bool
    breaks_rule1: bool

    @property
    def cp(self) -> Center | None:
        """The preferred center, which is the first of the Cf."""
        return self.cf[0] if self.cf else None


@dataclass(frozen=True)
class Coherence:
    id: str | int | None
    utterances: tuple[CenteredUtterance, ...]
    span: str = "pairs"

    @property
    def shares(self) -> dict[str, float]:
        """Among the utterances that follow another. `span="triples"` adds each run of two transitions."""
        later = [utterance for utterance in self.utterances if utterance.transition]
        counts = {name: sum(utterance.transition == name for utterance in later) for name in map(str, RULE_2)}
        counts["cheap"] = sum(utterance.cheap for utterance in later)
        counts["rule 1 violations"] = sum(utterance.breaks_rule1 for utterance in later)
        shares = {name: count / max(1, len(later)) for name, count in counts.items()}
        if self.span == "triples":
            runs: Counter[str] = Counter()
            for utterance in later:
                before = self.utterances[utterance.previous or 0]
                if before.transition:
                    runs[f"{before.transition}, {utterance.transition}"] += 1
            shares |= {name: count / runs.total() for name, count in runs.most_common()}
        return shares

    def to_dict(self) -> dict[str, Any]:
        def record(center: Center) -> dict[str, Any]:
            return {"name": center.name, **plain(center.mention)}

        utterances = [
            {
                "text": utterance.text,
                "sentence": utterance.sentence,
                "previous": utterance.previous,
                "cf": list(map(record, utterance.cf)),
                "cp": utterance.cp and record(utterance.cp),
                "cb": utterance.cb and record(utterance.cb),
                "transition": utterance.transition,
                "cheap": utterance.cheap,
                "breaks_rule1": utterance.breaks_rule1,
            }
            for utterance in self.utterances
        ]
        return {"id": self.id, "utterances": utterances, "shares": self.shares}


def coherence_of(result: Findings, parameters: Parameters) -> Coherence:
    """Every noun phrase is a center, in the entity that the result gives it or else in one of its own."""
    discourse = Discourse(analysed(replace(result.document, mentions=None), network=None))
    discourse.adopt(result)
    tree, ranker = discourse.tree, Ranker(discourse, parameters)
    chains: defaultdict[int, list[Mention]] = defaultdict(list)
    for markable in discourse.markables:
        chains[discourse.entity(markable)].append(markable.mention)
    names = {entity: entity_name(tree, chain) for entity, chain in chains.items()}

    numbers: dict[Utterance | None, int] = {}
    centers_by_utterance: dict[Utterance | None, Centers] = {}
    centered = []
    for number, utterance in enumerate(utterances_of(discourse, parameters)):
        realisations = ranker.realisations(utterance)
        centers = centers_of(realisations, discourse.entity, centers_by_utterance.get(utterance.previous))
        numbers[utterance] = number
        centers_by_utterance[utterance] = centers
        cf: dict[int, Center] = {}
        for realisation in realisations:
            entity = discourse.entity(realisation.markable)
            cf.setdefault(entity, Center(names[entity], realisation.markable.mention))
        centered.append(
            CenteredUtterance(
                text=_text(discourse, utterance.words),
                sentence=utterance.sentence,
                previous=numbers.get(utterance.previous),
                cf=tuple(cf.values()),
                cb=None if centers.cb is None else cf[centers.cb],
                transition=centers.transition,
                cheap=centers.is_cheap,
                breaks_rule1=centers.breaks_rule1,
            )
        )
    return Coherence(tree.document.id, tuple(centered), parameters.span)


def _text(discourse: Discourse, words: list[int]) -> str:
    """An utterance's words, with an ellipsis where another is embedded."""
    document = discourse.tree.document
    inside = set(words)
    starts = [document.tokens[i].start for i in words if i - 1 not in inside]
    ends = [document.tokens[i].end for i in words if i + 1 not in inside]
    return " … ".join(document.text[start:end] for start, end in zip(starts, ends, strict=True))

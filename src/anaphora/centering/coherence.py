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
from anaphora.grammar.markable import Markable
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


@dataclass(frozen=True)
class Coherence:
    id: str | int | None
    utterances: tuple[CenteredUtterance, ...]
    span: str = "pairs"

    @property
    def shares(self) -> dict[str, float]:
        """Among the utterances that follow another. `span="triples"` adds each run of two transitions."""
        later = [own for own in self.utterances if own.transition]
        counts = {name: sum(own.transition == name for own in later) for name in map(str, RULE_2)}
        counts["cheap"] = sum(own.cheap for own in later)
        counts["rule 1 violations"] = sum(own.breaks_rule1 for own in later)
        shares = {name: count / max(1, len(later)) for name, count in counts.items()}
        if self.span == "triples":
            pairs = ((self.utterances[own.previous or 0].transition, own.transition) for own in later)
            runs = Counter(f"{first}, {second}" for first, second in pairs if first)
            shares |= {name: count / runs.total() for name, count in runs.most_common()}
        return shares

    def to_dict(self) -> dict[str, Any]:
        def record(center: Center) -> dict[str, Any]:
            return {"name": center.name, **plain(center.mention)}

        utterances = [
            {
                "text": own.text,
                "sentence": own.sentence,
                "previous": own.previous,
                "cf": list(map(record, own.cf)),
                "cb": own.cb and record(own.cb),
                "transition": own.transition,
                "cheap": own.cheap,
                "breaks_rule1": own.breaks_rule1,
            }
            for own in self.utterances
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

    done: dict[Utterance | None, tuple[int | None, Centers | None]] = {None: (None, None)}
    centered = []
    for number, utterance in enumerate(utterances_of(discourse, parameters)):
        realisations = ranker.realisations(utterance)
        previous, before = done[utterance.previous]
        centers = centers_of(realisations, discourse.entity, before)
        done[utterance] = number, centers
        best: dict[int, Markable] = {
            discourse.entity(own.markable): own.markable for own in reversed(realisations)
        }
        cf = {entity: Center(names[entity], best[entity].mention) for entity in centers.cf}
        cb = None if centers.cb is None else cf[centers.cb]
        text = _text(discourse, utterance.words)
        centered.append(
            CenteredUtterance(text, utterance.sentence, previous, tuple(cf.values()), cb, *centers[2:])
        )
    return Coherence(tree.document.id, tuple(centered), parameters.span)


def _text(discourse: Discourse, words: list[int]) -> str:
    """An utterance's own words, with an ellipsis where another is embedded."""
    document, own = discourse.tree.document, set(words)
    starts = [document.tokens[i].start for i in words if i - 1 not in own]
    ends = [document.tokens[i].end for i in words if i + 1 not in own]
    return " … ".join(document.text[start:end] for start, end in zip(starts, ends, strict=True))

"""The entities that an utterance realises, in the order of its forward-looking centers."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from anaphora.centering.givenness import Status, status_of
from anaphora.centering.parameters import Parameters
from anaphora.centering.utterances import Utterance
from anaphora.core.document import Trace
from anaphora.grammar.discourse import Discourse
from anaphora.grammar.markable import Markable
from anaphora.grammar.mentions import DEMONSTRATIVES
from anaphora.grammar.roles import RANKS, Role, first_conjunct
from anaphora.grammar.stems import stems

# Verbs whose object has the feeling, and so outranks their subject by thematic role
_STIMULUS = {
    *("amaze", "amuse", "anger", "annoy", "bore", "bother", "delight", "disappoint", "fascinate", "frighten"),
    *("impress", "interest", "irritate", "please", "scare", "shock", "surprise", "upset", "worry"),
}
_TRACE_ROLES: dict[str, Role] = {"obj": "object", "iobj": "oblique"}


class Realisation(NamedTuple):
    """For a trace or a bridge, `markable` is the mention elsewhere whose entity it realises."""

    markable: Markable
    is_pronoun: bool  # as Rule 1 counts them


class Ranker:
    """Ranks what each utterance of one text realises. Lower ranks come first."""

    def __init__(self, discourse: Discourse, parameters: Parameters) -> None:
        self.discourse = discourse
        self.tree = discourse.tree
        self.parameters = parameters
        self.by_head = {markable.head: markable for markable in reversed(discourse.markables)}
        self.traces: defaultdict[int, list[Trace]] = defaultdict(list)
        if parameters.traces or parameters.rule1 == "traces":
            for trace in self._traces():
                self.traces[trace.head].append(trace)
        self.bridges = dict(self._bridges()) if parameters.bridging else {}

    def realisations(self, utterance: Utterance) -> list[Realisation]:
        ranked = []
        for markable in filter(self._is_center, utterance.markables):
            place = self._rank(markable), markable.words.start, markable.index
            ranked.append((place, Realisation(markable, self._is_pronoun(markable))))
            if anchor := self.bridges.get(markable):
                ranked.append((place, Realisation(anchor, False)))
        for word in utterance.words:
            for trace in self.traces.get(word, ()):
                filler = self.by_head.get(trace.word)
                if filler and self._is_center(filler):
                    place = self._trace_rank(trace), trace.head, filler.index
                    ranked.append((place, Realisation(filler, self.parameters.rule1 == "traces")))
        return [realisation for _, realisation in sorted(ranked, key=lambda pair: pair[0])]

    def _is_center(self, markable: Markable) -> bool:
        if markable.is_reflexive or markable.pleonastic:  # a reflexive's binder realises its entity
            return False
        return markable.is_referent or self.parameters.all_persons

    def _is_pronoun(self, markable: Markable) -> bool:
        match self.parameters.rule1:
            case "singular":
                return markable.is_anaphor and markable.profile.number == "singular"
            case "demonstratives" if markable.mention.text.lower() in DEMONSTRATIVES:
                return True
        return markable.is_anaphor

    def _rank(self, markable: Markable) -> int:
        match self.parameters.ranking:
            case "surface":
                return 0
            case "givenness":
                return status_of(self.discourse, markable)
            case "thematic":
                word = first_conjunct(self.tree, markable.head)
                return self._thematic(self.tree.deprels[word], self.tree.heads[word], markable.role)
        return RANKS[markable.role]

    def _trace_rank(self, trace: Trace) -> int:
        role = _TRACE_ROLES.get(trace.deprel, "subject")
        match self.parameters.ranking:
            case "surface":
                return 0
            case "givenness":
                return Status.OLD
            case "thematic":
                return self._thematic(trace.deprel, trace.head, role)
        return RANKS[role]

    def _thematic(self, deprel: str, verb: int, role: Role) -> int:
        """Agents and experiencers, then themes, then the other roles in their usual order."""
        is_agent, is_theme = deprel in ("nsubj", "obl:agent"), deprel in ("obj", "nsubj:pass")
        if role == "existential" or not (is_agent or is_theme):
            return max(1, RANKS[role])
        if _STIMULUS.intersection(stems(self.tree.lower(verb))):
            return 0 if is_theme else 1
        return 0 if is_agent else 1

    def _traces(self) -> Iterator[Trace]:
        """As annotated, or else the subjects that verbs share and the gaps of relative clauses."""
        if self.tree.document.traces is not None:
            yield from self.tree.document.traces
            return
        for verb, deprel in enumerate(self.tree.deprels):
            if deprel in ("xcomp", "conj", "acl:relcl"):
                for word, rank in self.discourse.binding.arguments(verb).items():
                    if self.tree.heads[word] != verb:
                        yield Trace(word, verb, "obj" if rank else "nsubj")

    def _bridges(self) -> Iterator[tuple[Markable, Markable]]:
        """As annotated, or else from a first *the door* to the previous sentence's best-ranked thing."""
        discourse, tree = self.discourse, self.tree
        if tree.document.bridges is not None:
            for inferred_span, anchor_span in tree.document.bridges:
                inferred, anchor = self._covered(inferred_span), self._covered(anchor_span)
                if inferred and anchor:
                    yield inferred, anchor
            return
        for markable in discourse.markables:
            is_bare = len(markable.words) == 2 and tree.lower(markable.words.start) == "the"
            if is_bare and markable.sentence and status_of(discourse, markable) == Status.NEW:
                things = [
                    earlier
                    for earlier in discourse.sentences[markable.sentence - 1]
                    if earlier.is_referent and earlier.profile.genders == {"neuter"}
                ]
                if things:
                    yield markable, min(things, key=lambda thing: RANKS[thing.role])

    def _covered(self, span: tuple[int, int]) -> Markable | None:
        """The mention whose head stands highest in a span."""
        words = self.tree.document.covering(span)
        for word in words:
            if word in self.by_head and self.tree.heads[word] not in words:
                return self.by_head[word]
        return None

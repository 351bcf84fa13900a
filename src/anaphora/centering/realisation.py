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
    def __init__(self, discourse: Discourse, parameters: Parameters) -> None:
        self.discourse, self.tree, self.parameters = discourse, discourse.tree, parameters
        self.by_head = {markable.head: markable for markable in reversed(discourse.markables)}
        self.traces: defaultdict[int, list[Trace]] = defaultdict(list)
        for trace in self._traces() if parameters.traces or parameters.rule1 == "traces" else ():
            self.traces[trace.head].append(trace)
        self.bridges = dict(self._bridges()) if parameters.bridging else {}

    def realisations(self, utterance: Utterance) -> list[Realisation]:
        ranked = []
        for markable in filter(self._counts, utterance.markables):
            place = self._rank(markable), markable.words.start, markable.index
            ranked.append((place, Realisation(markable, self._is_pronoun(markable))))
            if anchor := self.bridges.get(markable):
                ranked.append((place, Realisation(anchor, False)))
        for trace in (
            (t for word in utterance.words for t in self.traces.get(word, ())) if self.traces else ()
        ):
            if (filler := self.by_head.get(trace.word)) and self._counts(filler):
                place = self._trace_rank(trace), trace.head, filler.index
                ranked.append((place, Realisation(filler, self.parameters.rule1 == "traces")))
        return [realisation for _, realisation in sorted(ranked, key=lambda pair: pair[0])]

    def _counts(self, markable: Markable) -> bool:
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
        thematic = self._thematic(trace.deprel, trace.head, role)
        return {"role": RANKS[role], "thematic": thematic, "givenness": Status.OLD}.get(
            self.parameters.ranking, 0
        )

    def _thematic(self, deprel: str, verb: int, role: Role) -> int:
        """Agents and experiencers, then themes, then the other roles in their usual order."""
        is_agent, is_theme = deprel in ("nsubj", "obl:agent"), deprel in ("obj", "nsubj:pass")
        if role == "existential" or not (is_agent or is_theme):
            return max(1, RANKS[role])
        return int(is_theme != bool(_STIMULUS.intersection(stems(self.tree.lower(verb)))))

    def _traces(self) -> Iterator[Trace]:
        """As annotated, or else the subjects that verbs share and the gaps of relative clauses."""
        if (annotated := self.tree.document.traces) is not None:
            yield from annotated
            return
        for verb, deprel in enumerate(self.tree.deprels):
            if deprel in ("xcomp", "conj", "acl:relcl"):
                for word, rank in self.discourse.binding.arguments(verb).items():
                    if self.tree.heads[word] != verb:
                        yield Trace(word, verb, "obj" if rank else "nsubj")

    def _bridges(self) -> Iterator[tuple[Markable, Markable]]:
        """As annotated, or else from a first *the door* to the previous sentence's best-ranked thing."""
        discourse, tree = self.discourse, self.tree
        if (annotated := tree.document.bridges) is not None:
            for spans in annotated:
                inferred, anchor = (self._covered(span) for span in spans)
                if inferred and anchor:
                    yield inferred, anchor
            return
        for markable in discourse.markables:
            is_bare = len(markable.words) == 2 and tree.lower(markable.words.start) == "the"
            if is_bare and markable.sentence and status_of(discourse, markable) == Status.NEW:
                things = [
                    m
                    for m in discourse.sentences[markable.sentence - 1]
                    if m.is_referent and m.profile.genders == {"neuter"}
                ]
                if things:
                    yield markable, min(things, key=lambda thing: RANKS[thing.role])

    def _covered(self, span: tuple[int, int]) -> Markable | None:
        """The mention whose head stands highest in a span."""
        words = self.tree.document.covering(span)
        return next(
            (self.by_head[i] for i in words if i in self.by_head and self.tree.heads[i] not in words), None
        )

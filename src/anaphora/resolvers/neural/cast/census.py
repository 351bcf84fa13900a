"""Gather a story's designations, and count how they stand to each other in the whole text."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from itertools import pairwise

from anaphora.books.writers import told_by_writer
from anaphora.grammar.address import Role
from anaphora.grammar.gender import NOUNS, is_title, title_gender
from anaphora.grammar.markable import Markable
from anaphora.grammar.names import Name, personal_name
from anaphora.resolvers.decisions import Decision
from anaphora.resolvers.neural.cast.designations import Designation
from anaphora.resolvers.neural.cast.story import Story

NEIGHBOURS = 6  # earlier designated mentions that each is compared with
NEAR = 80  # words
HOPS = 2  # links from a name, within which a pronoun is trusted to be its bearer

_RELATIONS = {"appos": "apposed", "flat": "apposed", "conj": "opposed"}

Links = Sequence[tuple[int, float]]  # earlier mentions, with the network's probabilities


class Census:
    """`of` has the designation of each mention that uses one.

    `anchors` has, for every mention, the first designation that the decoder's links lead back to.
    """

    def __init__(self, story: Story, decisions: Sequence[Decision], links: Mapping[int, Links]) -> None:
        self._story, self._decisions = story, decisions
        self._by_key: dict[Hashable, Designation] = {}
        self.of: dict[int, Designation] = {}
        self.anchors: list[Designation | None] = []
        self._sure: list[Designation | None] = []  # the anchors that are few links away
        self._add_names()
        self._add_narrators()
        self._follow_links()
        self._add_relatives()
        self._follow_links()
        self._count_pronouns()
        self._tie_by_links(links)
        self._tie_by_place()
        self._tie_by_dialogue()
        self.designations = list(self._by_key.values())
        self._note_told()

    def _add(self, mention: int, designation: Designation) -> None:
        self.of[mention] = designation
        designation.mentions.append(mention)
        markable = self._story.markables[mention]
        if not markable.pronoun and not self._story.is_spoken[markable.head]:
            designation.counts["narrated"] += 1
        designation.counts["articled"] += self._story.tree.lower(markable.words.start) == "the"

    def _add_names(self) -> None:
        for mention, name in self._story.names.items():
            title = self._title(self._story.markables[mention], name)
            if (name, title) not in self._by_key:
                sex = title_gender(title) or NOUNS.get(title)
                self._by_key[name, title] = Designation("name", name, title, sex)
            self._add(mention, self._by_key[name, title])

    def _title(self, markable: Markable, name: Name) -> str:
        tree = self._story.tree
        words = personal_name(tree, markable.words, markable.head)
        texts = (tree.lower(word).removesuffix(".") for word in words[:-1])
        return next((text for text in texts if is_title(text) and text not in name.parts), "")

    def _add_narrators(self) -> None:
        """An *I* is the writer that its heading names, or else the narrator that the decoder gave it to."""
        story = self._story
        places = [story.markables[mention].head for mention in story.narration]
        parts = story.parts
        namings = {
            designation: sorted(story.narrated_places(designation.mentions))
            for designation in {self.of[part.writer.index] for part in parts}
        }
        if len(namings) > 1:
            for part in parts:
                writer = self.of[part.writer.index]
                for words in told_by_writer(part, story.chapters, namings[writer]):
                    first, stop = (bisect_left(places, word) for word in (words.start, words.stop))
                    for mention in story.narration[first:stop]:
                        self._add(mention, writer)
        for mention in story.narration:
            entity = self._decisions[mention].entity
            if mention not in self.of and entity in story.narrators:
                self._add(mention, self._by_key.setdefault(entity, Designation("narrator")))

    def _add_relatives(self) -> None:
        story = self._story
        narrator = None
        for markable in story.markables:
            role = story.roles.get(markable.index)
            if markable.pronoun and markable.index in self.of:
                narrator = self.of[markable.index]
            elif role and role.kinship and (owner := self._owner(markable, role, narrator)):
                relative = Designation("kin", title=role.kinship, stated_sex=role.sex, owner=owner)
                self._add(markable.index, self._by_key.setdefault((owner, role.kinship), relative))

    def _owner(self, relative: Markable, role: Role, narrator: Designation | None) -> Designation | None:
        """Whose relative someone is, as far as that is known before any speaker is guessed."""
        story = self._story
        possessor = story.possessor(relative)
        if possessor and possessor.index not in story.spoken:
            return self.anchors[possessor.index]
        is_speakers = possessor.profile.person == 1 if possessor else story.is_bare(relative)
        if not is_speakers:
            return None
        if not story.is_spoken[relative.head]:
            return narrator
        turn = story.turn_at(relative.head)
        return self.anchors[turn.tag.index] if turn and turn.tag else None

    def _follow_links(self) -> None:
        self.anchors, hops = [], []
        for mention, decision in enumerate(self._decisions):
            if mention in self.of or decision.antecedent is None:
                self.anchors.append(self.of.get(mention))
                hops.append(0)
            else:
                self.anchors.append(self.anchors[decision.antecedent])
                hops.append(hops[decision.antecedent] + 1)
        self._sure = [
            anchor if count <= HOPS else None for anchor, count in zip(self.anchors, hops, strict=True)
        ]

    def _count_pronouns(self) -> None:
        for markable, anchor in zip(self._story.markables, self._sure, strict=True):
            if anchor and markable.pronoun and markable.pronoun.family in ("he", "she"):
                anchor.counts[markable.pronoun.family] += 1

    def _tie_by_links(self, links: Mapping[int, Links]) -> None:
        for mention, designation in self.of.items():
            is_first = mention == designation.mentions[0]
            for antecedent, probability in links.get(mention, ()):
                other = self.anchors[antecedent]
                _tie(designation, "linked to", other, "linked from", probability)
                if is_first:
                    _tie(designation, "first linked to", other, "first linked from", probability)
            if (chosen := self._decisions[mention].antecedent) is not None:
                _tie(designation, "decoded", self.anchors[chosen], "decoded")

    def _tie_by_place(self) -> None:
        story, tree = self._story, self._story.tree
        named = [story.markables[mention] for mention in sorted(self.of)]
        named = [markable for markable in named if not markable.pronoun]
        for place, markable in enumerate(named):
            designation = self.of[markable.index]
            for other in named[max(0, place - NEIGHBOURS) : place]:
                if other.sentence != markable.sentence:
                    kind = "near" if markable.head - other.head <= NEAR else None
                elif tree.heads[markable.head] == other.head:
                    kind = _RELATIONS.get(tree.deprels[markable.head], "beside")
                elif tree.heads[markable.head] == tree.heads[other.head] and other.role == "subject":
                    kind = "opposed" if markable.role in ("object", "oblique") else "beside"
                else:
                    is_alike = story.is_spoken[markable.head] == story.is_spoken[other.head]
                    kind = "beside" if is_alike else None
                if kind:
                    _tie(designation, kind, self.of[other.index], kind)

    def _tie_by_dialogue(self) -> None:
        """People answer to their names, and neither call themselves nor answer themselves."""
        turns = self._story.turns
        speakers = [self._sure[turn.tag.index] if turn.tag else None for turn in turns]
        for turn, speaker in zip(turns, speakers, strict=True):
            for called in filter(None, (self.of.get(vocative.index) for vocative in turn.vocatives)):
                called.counts["called"] += 1
            if speaker:
                speaker.counts["tagged"] += 1
                for named in filter(None, (self.of.get(person.index) for person in turn.people)):
                    named.counts["spoken of"] += 1
                    _tie(speaker, "speaks of", named, "spoken of")
        for (turn, speaker), (reply, replier) in pairwise(zip(turns, speakers, strict=True)):
            if reply.replies:
                _tie(speaker, "converses", replier, "converses")
                for vocatives, hearer in ((turn.vocatives, replier), (reply.vocatives, speaker)):
                    for vocative in vocatives:
                        called_by = self.of.get(vocative.index)
                        _tie(called_by, "answered by", hearer, "answers to")
                        if called_by and hearer:
                            called_by.counts["answered"] += 1

    def _note_told(self) -> None:
        """A name is a known entity's if most of its mentions were told to be. For a relative, one will do."""
        for designation in self.designations if self._story.told else ():
            told = (mention for mention in designation.mentions if mention in self._story.told)
            for entity, count in Counter(self._decisions[mention].entity for mention in told).most_common(1):
                if designation.kind != "name" or 2 * count > len(designation):
                    designation.entity = entity


def _tie(one: Designation | None, kind: str, other: Designation | None, converse: str, by: float = 1) -> None:
    if one and other and one is not other:
        one.ties[kind][other] += by
        other.ties[converse][one] += by

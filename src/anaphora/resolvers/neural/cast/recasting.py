"""Change the decoder's decisions to fit the cast. A mention that designates nobody follows its link."""

from collections import defaultdict
from collections.abc import Mapping

from msgspec.structs import replace

from anaphora.grammar.address import SOLE
from anaphora.grammar.markable import Markable
from anaphora.resolvers.decisions import Decision
from anaphora.resolvers.neural.cast.census import Census, Links
from anaphora.resolvers.neural.cast.choice import Cast
from anaphora.resolvers.neural.cast.designations import Character, Designation
from anaphora.resolvers.neural.cast.scenes import SCENE, Scenes
from anaphora.resolvers.neural.cast.story import Story

SAME_NAME = 0.99  # the probability of a link between two uses of one designation
LEAST = 0.1  # of the network's probability, for a description's second choice
CLOSE = 150  # words


class Recasting:
    """`entities` has each character's entity, and `placed` the mentions that the cast gave theirs."""

    def __init__(self, story: Story, census: Census, cast: Cast, links: Mapping[int, Links]) -> None:
        self._story, self._census, self._cast, self._links = story, census, cast, links
        self._scenes = Scenes(story)
        self.entities: dict[Character, int] = {}
        self.characters: dict[int, Character] = {}
        self.placed: set[int] = set()
        self._decisions: list[Decision] = []
        self._joined: dict[int, int] = {}  # an entity without a name, to the one that turned out to be it
        self._latest: dict[int, int] = {}  # each entity's last placed mention
        self._full_names: dict[str, Markable] = {}  # by each of their words, the last one
        self._told: set[int] = set()

    def run(self, decisions: list[Decision]) -> None:
        self._told = {decisions[mention].entity for mention in self._story.told}
        for character in self._cast.of.values():
            if character.entity is not None:
                self.entities[character], self.characters[character.entity] = character.entity, character
        for markable, decision in zip(self._story.markables, decisions, strict=True):
            designation = self._census.of.get(markable.index)
            if markable.index in self._story.told:
                self._note(markable, decision.entity)
            elif designation and not self._is_named_nearby(markable, designation, decision):
                decision = self._placed(markable, designation, decision)
                self._note(markable, decision.entity)
            else:
                decision = self._followed(markable, decision)
            self._decisions.append(decision)
            self._scenes.add(markable, decision.entity)
        decisions[:] = [
            replace(decision, entity=self._joined[decision.entity])
            if decision.entity in self._joined
            else decision
            for decision in self._decisions
        ]

    def _entity(self, mention: int) -> int:
        entity = self._decisions[mention].entity
        return self._joined.get(entity, entity)

    def _note(self, markable: Markable, entity: int) -> None:
        self.placed.add(markable.index)
        self._latest[entity] = markable.index
        name = self._story.names.get(markable.index)
        if name and name.given and name.family:
            self._full_names[name.given] = self._full_names[name.family] = markable

    def _placed(self, markable: Markable, designation: Designation, decision: Decision) -> Decision:
        character = self._cast.of[designation]
        entity = self.entities.setdefault(character, markable.index)
        self.characters[entity] = character
        if namesake := self._namesake(markable, designation, entity):
            return Decision(self._entity(namesake.index), namesake.index, decision.probability)
        latest = self._latest.get(entity)
        is_first = markable.index == designation.mentions[0]
        probability = round(min(self._cast.probabilities[designation], SAME_NAME), 4)
        if decision.antecedent is not None:
            earlier = self._entity(decision.antecedent)
            if earlier != entity and self._introduces(decision.antecedent, markable, character):
                self._join(earlier, entity, probability)
            if self._entity(decision.antecedent) == entity:
                return replace(decision, entity=entity)
        if latest is None:
            return Decision(entity)
        return Decision(entity, latest, probability if is_first else SAME_NAME, rule="cast")

    def _namesake(self, markable: Markable, designation: Designation, entity: int) -> Markable | None:
        """*Simon* just after *Simon Moonan* is he, while the book's usual Simon is out of the scene."""
        words = designation.name.parts
        if len(words) != 1 or designation.title or markable.pronoun or self._scenes.has(entity, markable):
            return None
        full = self._full_names.get(min(words))
        if full is None or markable.head - full.head > CLOSE:
            return None
        other = self.characters.get(self._entity(full.index))
        return full if other and other.masculinity * self.characters[entity].masculinity >= 0 else None

    def _introduces(self, antecedent: int, name: Markable, character: Character) -> bool:
        """Whether a link to someone who has no name so far may give them this one."""
        earlier, entity = self._story.markables[antecedent], self._entity(antecedent)
        if entity in self.characters or entity in self._told or name.head - earlier.head > SCENE:
            return False
        return earlier.profile.number != "plural" and not self.clashes(earlier, character)

    def _join(self, nameless: int, entity: int, probability: float) -> None:
        self._joined[nameless] = entity
        latest = self._latest.get(entity)
        if latest is not None and latest < nameless:
            self._decisions[nameless] = Decision(nameless, latest, probability, rule="cast")

    def _is_named_nearby(self, markable: Markable, designation: Designation, decision: Decision) -> bool:
        """A link close by tells which sister is meant, or who a father is if the whole book does not."""
        if designation.kind != "kin" or decision.antecedent is None:
            return False
        if designation.title in SOLE and self._cast.of[designation].is_named:
            return False
        anchor = self._census.anchors[decision.antecedent]
        if anchor is None or anchor.kind != "name":
            return False
        character = self.characters.get(self._entity(decision.antecedent))
        if character is None or not character.is_named or self.clashes(markable, character):
            return False
        is_owner = designation.owner is not None and self._cast.of[designation.owner] is character
        return not is_owner and markable.head - self._story.markables[decision.antecedent].head <= CLOSE

    def _followed(self, markable: Markable, decision: Decision) -> Decision:
        if decision.antecedent is None:
            return decision
        entity = self._entity(decision.antecedent)
        if self._admits(entity, markable, decision.antecedent):
            return decision if entity == decision.entity else replace(decision, entity=entity)
        return self._second_choice(markable)

    def _admits(self, entity: int, markable: Markable, antecedent: int) -> bool:
        character = self.characters.get(entity)
        if entity in self._told:
            return not (character and markable.pronoun is None and self.clashes(markable, character))
        if character and self.clashes(markable, character):
            return False
        return self._scenes.reaches(markable, self._story.markables[antecedent], entity)

    def _second_choice(self, markable: Markable) -> Decision:
        """The entity that the network likes best, of those that are left."""
        sums: defaultdict[int, float] = defaultdict(float)
        antecedents: dict[int, int] = {}
        for antecedent, probability in sorted(self._links.get(markable.index, ()), key=lambda link: -link[1]):
            entity = self._entity(antecedent)
            if self._admits(entity, markable, antecedent):
                sums[entity] += probability
                antecedents.setdefault(entity, antecedent)
        best = max(sums, key=sums.__getitem__, default=None)
        if best is None or not (markable.pronoun or sums[best] >= LEAST):
            return Decision(markable.index)
        return Decision(best, antecedents[best], round(min(sums[best], SAME_NAME), 4), rule="cast")

    def clashes(self, markable: Markable, character: Character) -> bool:
        sex = self._story.sex_of(markable)
        return sex is not None and character.sex not in (None, sex)

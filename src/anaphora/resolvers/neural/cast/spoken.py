"""Once speakers are known: *sir* is whoever is spoken to, and *my father* is the speaker's."""

from collections.abc import Iterator

from msgspec.structs import replace

from anaphora.grammar.address import SOLE
from anaphora.grammar.markable import Markable
from anaphora.resolvers.decisions import Decision
from anaphora.resolvers.neural.cast.choice import Cast
from anaphora.resolvers.neural.cast.designations import Character
from anaphora.resolvers.neural.cast.recasting import Recasting
from anaphora.resolvers.neural.cast.story import Story

BY_SPEAKER = 0.7  # the probability of such a link


class SpokenRoles:
    """Moves the roles in speech that the cast could not place, with whatever is linked to them."""

    def __init__(self, story: Story, cast: Cast, recasting: Recasting, decisions: list[Decision]) -> None:
        self._story, self._cast, self._recasting, self._decisions = story, cast, recasting, decisions

    def run(self) -> None:
        decisions, placed = self._decisions, self._recasting.placed
        targets = {
            role.index: self._recasting.entities[character]
            for role, character in self._roles()
            if character in self._recasting.entities and not self._recasting.clashes(role, character)
        }
        latest: dict[int, int] = {}  # each entity's last placed mention
        moved: set[int] = set()
        for mention, decision in enumerate(decisions):
            entity = targets.get(mention)
            if mention in placed:
                latest[decision.entity] = mention
            elif entity is not None and entity != decision.entity and entity in latest:
                decisions[mention] = Decision(entity, latest[entity], BY_SPEAKER, rule="cast")
                moved.add(mention)
            elif entity is None and mention not in self._story.spoken:
                self._follow(mention, moved)
        for mention in sorted(self._story.spoken - placed):  # their links may point ahead
            self._follow(mention, moved)

    def _follow(self, mention: int, moved: set[int]) -> None:
        decision = self._decisions[mention]
        if decision.antecedent is not None and decision.antecedent in moved:
            self._decisions[mention] = replace(decision, entity=self._decisions[decision.antecedent].entity)
            moved.add(mention)

    def _roles(self) -> Iterator[tuple[Markable, Character]]:
        story = self._story
        for number, turn in enumerate(story.turns):
            speaker = self._character(turn.quotes[0].speaker)
            for person in (person for person in turn.people if person.index in story.roles):
                character = self._relative(person, speaker)
                if character is None and person in turn.vocatives:
                    character = next(
                        (hearer for hearer in self._hearers(number) if hearer is not speaker), None
                    )
                if character:
                    yield person, character

    def _relative(self, person: Markable, speaker: Character | None) -> Character | None:
        story, kinship = self._story, self._story.roles[person.index].kinship
        possessor = story.possessor(person)
        if possessor is None:
            owner = speaker if story.is_bare(person) else None
        else:
            owner = self._character(possessor) if possessor.index in story.spoken else None
        relative = self._cast.relatives.get((owner, kinship)) if owner else None
        is_taken = self._character(person) is not None and kinship not in SOLE
        return None if is_taken else relative

    def _hearers(self, number: int) -> Iterator[Character]:
        """The addressee, if that is a character. Where it is only *sir*, whoever speaks before or after."""
        turns = self._story.turns
        turn = turns[number]
        addressee = turn.quotes[0].addressee
        hearers = [addressee]
        if addressee is None or addressee in turn.vocatives:
            hearers += [turns[number - 1].quotes[0].speaker] if turn.replies else []
            hearers += [reply.quotes[0].speaker for reply in turns[number + 1 : number + 2] if reply.replies]
        return filter(None, map(self._character, hearers))

    def _character(self, person: Markable | None) -> Character | None:
        return self._recasting.characters.get(self._decisions[person.index].entity) if person else None

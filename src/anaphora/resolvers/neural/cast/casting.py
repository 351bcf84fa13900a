"""The cast's steps, around the finding of speakers."""

from anaphora.books.writers import sign_letters
from anaphora.resolvers.neural.cast.census import Census
from anaphora.resolvers.neural.cast.choice import Cast, shipped_weights
from anaphora.resolvers.neural.cast.recasting import Recasting
from anaphora.resolvers.neural.cast.spoken import SpokenRoles
from anaphora.resolvers.neural.cast.story import Story
from anaphora.resolvers.neural.decoder import Decoder


def story_of(decoder: Decoder) -> Story:
    """After the decoder has run."""
    told = {*decoder.seeds.mentions, *decoder.seeds.identities, *decoder.deixis.names}
    return Story(decoder.deixis, decoder.characters.of, decoder.narrator.entities, told)


def cast_and_attribute(decoder: Decoder) -> set[int]:
    """Change a decoder's decisions, and find the speakers. The result is the entities that narrate."""
    decisions, story = decoder.decisions, story_of(decoder)
    sign_letters(story.parts, decoder.deixis.quotes)
    census = Census(story, decisions, decoder.links)
    cast = Cast(census.designations, shipped_weights())
    recasting = Recasting(story, census, cast, decoder.links)
    recasting.run(decisions)
    decoder.deixis.apply(decisions)
    SpokenRoles(story, cast, recasting, decisions).run()
    return {decisions[mention].entity for mention in story.narration if mention in census.of}

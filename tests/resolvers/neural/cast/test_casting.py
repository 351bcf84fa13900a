"""Short texts that are read as if they were whole stories."""

import pytest

import anaphora
from anaphora.resolvers.neural import decoder
from anaphora.resolvers.neural.cast import scenes, story

RAIN = "Rain fell on the hills all night, and the roads flooded. " * 4


@pytest.fixture
def resolve(monkeypatch):
    monkeypatch.setattr(decoder, "is_story", lambda deixis: True)
    monkeypatch.setattr(scenes, "SCENE", 30)
    monkeypatch.setattr(scenes, "OUTING", 30)
    monkeypatch.setattr(scenes, "WORDS_TO_A_USE", 1)
    return anaphora.resolve


def texts_of(result, name):
    [entity] = [entity for entity in result.entities if name in entity.aliases]
    return [mention.text for mention in entity.mentions]


def test_only_a_long_tale_with_speech_is_a_story(monkeypatch):
    def is_story(text):
        resolver = anaphora.load()
        reading, _ = resolver.read(anaphora.analysis.tokenised(anaphora.Document(text)), 1)
        return resolver.decoder(reading, {}, record=False).is_story

    tale = '"I am tired," said Agnes. She sat down.'
    assert not is_story(tale)
    monkeypatch.setattr(story, "SHORTEST", 5)
    assert is_story(tale)
    assert not is_story("The valve opens at noon. It closes at six.")


def test_each_diary_has_its_own_narrator(resolve):
    entry = "I walked to the mill, and I took my lunch.\n\n"
    headings = ["_Walter Hart's Journal._", "_Ruth Vane's Diary._", "WALTER HART'S JOURNAL--_continued_"]
    result = resolve("".join(f"{heading}\n\n{entry * 2}" for heading in headings))
    assert [texts_of(result, name).count("I") for name in ("Walter Hart", "Ruth Vane")] == [8, 4]


def test_a_quoted_letter_is_spoken_by_the_writer_in_its_heading(resolve):
    text = 'Tom sat down.\n\n_Letter from Ruth Vane to Walter Hart._\n\n"I am well, and I shall come soon."'
    assert [quotation.speaker for quotation in resolve(text).quotations] == ["Ruth Vane"]


def test_sir_is_whoever_is_spoken_to_and_is_nobodys_name(resolve):
    talk = '"Is it far, Tom?" asked {0}.\n\n"It is a mile, sir," said Tom.\n\n"Thank you," said {0}.\n\n'
    result = resolve(f"{RAIN * 3}\n\n".join(talk.format(name) for name in ("Mr. Hale", "Mr. Bell")))
    assert [texts_of(result, name).count("sir") for name in ("Mr. Hale", "Mr. Bell")] == [1, 1]
    assert not [entity for entity in result.entities if "sir" in entity.aliases]


@pytest.mark.parametrize("phrase", ["The gentleman", "Herbert and I"])
def test_a_role_or_a_group_stays_in_its_scene(resolve, phrase):
    result = resolve(f"{phrase} went out. {RAIN}" * 3, singletons=True)
    counts = [[mention.text for mention in entity.mentions].count(phrase) for entity in result.entities]
    assert max(counts) == 1


FAMILY = (
    "Margaret Hale came home. Mr. Hale was reading, and Margaret kissed her father.\n\n"
    '"You are late, Margaret," said her father.\n\n"I am sorry, papa," said Margaret.\n\n'
    "Mrs. Hale poured the tea.\n\n"
) * 3


def test_a_relative_joins_the_character_and_links_stay_within_entities(resolve):
    result = resolve(FAMILY)
    assert [texts_of(result, "Mr. Hale").count(text) for text in ("her father", "papa")] == [6, 3]
    entities = {mention.span: entity.id for entity in result.entities for mention in entity.mentions}
    pairs = [(link.anaphor, link.antecedents[0]) for link in result.links if len(link.antecedents) == 1]
    assert all(entities[anaphor.span] == entities[antecedent.span] for anaphor, antecedent in pairs)
    assert result.explain().steps


def test_names_in_different_rows_are_never_joined(resolve):
    result = resolve(FAMILY, known=[{"id": "a", "name": "Margaret"}, {"id": "b", "name": "Margaret Hale"}])
    aliases = {entity.known: entity.aliases for entity in result.entities if entity.known}
    assert (aliases["a"][0], aliases["b"][0]) == ("Margaret", "Margaret Hale")
    assert "Margaret Hale" not in aliases["a"]

"""The decoder's rules, against a network that says what each test tells it to."""

import json
import shutil
from types import SimpleNamespace

import numpy as np
import pytest
from msgspec.structs import replace
from samples import chains

import anaphora
from anaphora import Document, Mention
from anaphora.analysis import tokenised
from anaphora.network.folders import SHIPPED
from anaphora.network.scorer import BlockScores
from anaphora.resolvers.assembly import assemble
from anaphora.resolvers.neural.ranking import weights_of


def decoded(document, beliefs):
    """The decoder, after it ran on `beliefs`: by mention, the network's probability for each earlier one."""
    resolver = anaphora.load()
    document = Document(document) if isinstance(document, str) else document
    reading, _ = resolver.read(tokenised(document), workers=1)
    decoder = resolver.decoder(reading, weights_of(resolver.network.labels), record=True)
    texts = [markable.mention.text for markable in decoder.markables]
    chances = np.zeros((len(texts), len(texts) + 1))
    for anaphor, text in enumerate(texts):
        for antecedent, probability in beliefs.get(text, {}).items():
            if texts.index(antecedent) < anaphor:
                chances[anaphor, texts.index(antecedent)] = probability
    chances[:, -1] = 1 - chances.sum(1)
    scores = BlockScores(range(len(texts)), np.tile(np.arange(len(texts)), (len(texts), 1)), chances)
    decoder.run(SimpleNamespace(facts=reading.facts, scores=lambda candidates: [scores]))
    return decoder


def entities(document, beliefs):
    """The texts of each entity that has several mentions."""
    decoder, found = decoded(document, beliefs), {}
    for markable, decision in zip(decoder.markables, decoder.decisions, strict=True):
        found.setdefault(decision.entity, []).append(markable.mention.text)
    return [texts for texts in found.values() if len(texts) > 1]


def test_probabilities_are_summed_over_an_entity():
    beliefs = {"her": {"Sue": 0.99}, "She": {"Sue": 0.3, "her": 0.3, "Mary": 0.39}}
    assert entities("Sue rang her bank. Mary came in. She sat down.", beliefs) == [["Sue", "her", "She"]]


def test_an_entity_keeps_to_its_pronoun_where_the_network_is_unsure():
    beliefs = {"he": {"Kim": 0.99}, "She": {"Kim": 0.55, "Pat": 0.44}}
    assert entities("Kim said he knew Pat. She waved.", beliefs) == [["Kim", "he"], ["Pat", "She"]]


def test_binding_and_contrast_break_a_tie():
    beliefs = {"him": {"Bill": 0.52, "John": 0.47}}
    assert entities("John said that Bill thanked him.", beliefs) == [["John", "him"]]
    text = "The red valve leaks. A tap drips. The blue valve hums."
    [red, tap] = decoded(text, {"The blue valve": {"The red valve": 0.3, "A tap": 0.3}}).choices[-1].options
    assert "a contrasting modifier" in red.features.keys() - tap.features.keys()


@pytest.mark.parametrize("pronoun", ["They", "He"])
def test_number_and_usual_gender_have_no_say_against_a_sure_network(pronoun):
    text = f"Margaret met Tom. {pronoun} waved."
    beliefs = {pronoun: {"Margaret": 0.92, "Tom": 0.07}}
    assert entities(text, beliefs) == [["Margaret", pronoun]]
    objections = {"number", "the name's usual gender"}
    assert not objections & decoded(text, beliefs).choices[-1].options[0].features.keys()
    assert objections & decoded(text, {pronoun: {"Margaret": 0.5}}).choices[-1].options[0].features.keys()


def test_a_they_without_a_likely_antecedent_is_the_people_at_hand():
    assert decoded("Margaret met Tom. They waved.", {}).decisions[-1].parts == (0, 1)


def test_the_texts_pronoun_outweighs_a_names_usual_gender():
    text = "Andrea Rossi said {} was late. Mr. Rossi apologised."
    for pronoun, count in (("he", 3), ("she", 2)):
        beliefs = {pronoun: {"Andrea Rossi": 0.99}, "Mr. Rossi": {"Andrea Rossi": 0.99}}
        assert [len(entity) for entity in entities(text.format(pronoun), beliefs)] == [count]


def test_a_name_and_its_given_name_keep_their_entity_unaided():
    assert entities("Jane Eyre ran. Jane sat. Jane Eyre slept.", {}) == [["Jane Eyre", "Jane", "Jane Eyre"]]


def test_a_main_characters_family_name_joins_the_full_name_unaided():
    assert entities("Hercule Poirot ran. " + "Poirot sat. " * 4, {}) == [["Hercule Poirot", *["Poirot"] * 4]]


@pytest.mark.parametrize(("name", "pronoun"), [("Helen Osei", "She"), ("David Osei", "He")])
def test_a_surname_joins_the_one_full_name_that_has_it_unaided(name, pronoun):
    text = f"{name} spoke at the meeting. {pronoun} praised the plan. Osei then left."
    assert entities(text, {pronoun: {name: 0.99}}) == [[name, pronoun, "Osei"]]


def test_miss_takes_a_given_name_that_also_stands_alone():
    assert entities("Lucy sang. Miss Lucy sat down.", {}) == [["Lucy", "Miss Lucy"]]


def test_a_regnal_number_is_no_family_name():
    text = "Joshua Norton spoke. Norton I ruled. " + "Norton sat. " * 4
    assert [len(entity) for entity in entities(text, {"Norton I": {"Joshua Norton": 0.9}})] == [6]


def test_a_name_that_two_people_share_is_left_to_the_network():
    text = "John Reed ran. John sat. John Eyre slept. Then poor John woke."
    beliefs = {"John": {"John Reed": 0.99}, "poor John": {"John Eyre": 0.99}}
    assert entities(text, beliefs) == [["John Reed", "John"], ["John Eyre", "poor John"]]


@pytest.mark.parametrize(
    ("first", "second", "times"),
    [
        ("Mr. Bennet", "Mrs. Bennet", (1, 1)),
        ("Mr. Bingley", "Mr. Robinson", (4, 1)),
        ("Walter", "Poirot", (4, 4)),
        ("Kitty and Lydia", "Jane and Mary", (1, 1)),
    ],
)
def test_no_link_joins_people_whose_names_keep_them_apart(first, second, times):
    text = f"{first} sang. " * times[0] + f"{second} danced. " * times[1]
    assert not [
        entity for entity in entities(text, {second: {first: 0.999}}) if {first, second} <= set(entity)
    ]


def test_one_stray_name_does_not_keep_a_characters_full_name_out():
    text = "Joe sang. " * 30 + "Mr. Josy ran. Joe Hamilton danced."
    [joe] = entities(text, {"Mr. Josy": {"Joe": 0.999}})
    assert joe[-2:] == ["Mr. Josy", "Joe Hamilton"]


def test_an_unnamed_narrator_takes_neither_a_name_nor_a_description():
    beliefs = {text: {"I": 0.999} for text in ("I", "Leah", "The miller")}
    decoder = decoded("I ran. " * 200 + "Leah sat. The miller slept.", beliefs)
    mentions = [markable.mention for markable in decoder.markables]
    [narrator], _ = assemble(decoder.tree, mentions, decoder.decisions, narrators=decoder.narrator.entities)
    assert (narrator.name, narrator.aliases, narrator.count) == ("I", (), 201)


def test_mentions_that_cross_are_never_one_entity():
    text = "We saw the old town hall clock."
    mentions = Mention(7, 24, "the old town hall"), Mention(15, 30, "town hall clock")
    beliefs = {"town hall clock": {"the old town hall": 0.999}}
    assert entities(replace(Document(text), mentions=mentions), beliefs) == []


def test_an_explanation_says_what_counted_against_a_candidate():
    steps = anaphora.resolve("Sue said she had seen Bill, and that John had thanked him.").explain().steps
    objections = {row["candidate"].text: row["against it"] for row in steps[-1].rows if row["candidate"]}
    assert (objections["Bill"], objections["John"]) == (None, "binding")


def test_a_folder_without_weights_takes_the_default_models(tmp_path):
    folder = shutil.copytree(SHIPPED, tmp_path / "model")
    record = json.loads((folder / "model.json").read_text())
    del record["ranking"]
    (folder / "model.json").write_text(json.dumps(record | {"calibration": {"it": 0.5}}))
    text = "Sue bought a van. She loves it."
    assert anaphora.resolve(text, model=folder).links == anaphora.resolve(text).links


def test_a_named_person_may_be_they():
    result = anaphora.resolve("Robin Hale is a baker. They open their shop at six, and they close at noon.")
    assert ["Robin Hale", "They", "their", "they"] in chains(result)


@pytest.mark.parametrize(
    ("text", "pronouns"),
    [
        ("Tom fixed the van, and then xe washed xyr hands.", {"xe": 2}),
        ("Tom was late, so ze ran. Ze blamed zirself.", {"ze": 3}),
        ("Tom said ey was ill, so we sent em home.", {"ey": 2}),
        ("The boys were ill, so we sent em home.", {"they": 1}),
        ("Ramsay isolated xenon in 1898. Xe is a noble gas.", {}),
        ("Tom joined EY in May. EY audits banks.", {}),
    ],
)
def test_neopronouns_count_for_their_people_and_their_lookalikes_do_not(text, pronouns):
    entity = anaphora.resolve(text, singletons=True).entities[0]
    assert entity.pronouns == pronouns
    assert entity.count == 1 + sum(pronouns.values())

import json

import pytest
from trees import ud

import anaphora
from anaphora import Entity, Link, Resolution


def chain(names, probabilities):
    """Some names, and then a *she* for each remaining probability. Each is linked to the one before."""
    subjects = [f"{name}/NNP" for name in names] + ["She/PRP"] * (len(probabilities) + 1 - len(names))
    document = ud(*(f"{subject}/2/nsubj sang/VBD/0/root" for subject in subjects))
    mentions = []
    for number in range(len(subjects)):
        form = "proper" if number < len(names) else "pronoun"
        mentions.append(document.mention(range(2 * number, 2 * number + 1), 2 * number, "person", form))
    links = map(Link, mentions[1:], zip(mentions), probabilities)
    return Resolution(document, (Entity(0, names[0], "person", tuple(mentions), tuple(names)),), tuple(links))


def test_a_long_run_without_rivals_is_replaced_to_its_end():
    assert chain(["Ada"], [0.95] * 49).rewrite().split() == ["Ada", "sang"] * 50


def test_a_weak_link_stops_all_that_hangs_on_it():
    assert chain(["Ada"], [0.99, 0.2, 0.99, 0.99]).rewrite().split()[::2] == [
        "Ada",
        "Ada",
        "She",
        "She",
        "She",
    ]


def test_confidence_rises_with_the_link():
    confidences = [chain(["Ada"], [link]).edits(threshold=0)[0].confidence for link in (0.1, 0.5, 0.9, 1)]
    assert confidences == sorted(set(confidences))
    assert confidences[0] > 0 and confidences[-1] < 1


def test_a_stored_result_gives_the_same_edits():
    result = anaphora.resolve("Sue bought a van. She loves it, and her sons say that they do too.")
    stored = Resolution.from_dict(json.loads(json.dumps(result.to_dict())))
    assert stored.edits() == result.edits() != ()


@pytest.mark.parametrize("probability", [0.6, 0.99])
def test_a_bad_link_does_not_rename_a_firm_after_its_product(probability):
    product = "Zentra/NNP/2/compound Wave/NNP/3/nsubj runs/VBZ/0/root"
    document = ud(product, product, "Zentra/NNP/2/nsubj grew/VBD/0/root", "It/PRP/2/nsubj hired/VBD/0/root")
    mentions = (
        document.mention(range(2), 1, "organization", "proper"),
        document.mention(range(3, 5), 4, "organization", "proper"),
        document.mention(range(6, 7), 6, "organization", "proper"),
        document.mention(range(8, 9), 8, "organization", "pronoun"),
    )
    links = tuple(map(Link, mentions[1:], zip(mentions), [0.99, probability, 0.99]))
    entity = Entity(0, "Zentra Wave", "organization", mentions, ("Zentra Wave", "Zentra"))
    assert [edit.replacement for edit in Resolution(document, (entity,), links).edits()] == ["Zentra"]

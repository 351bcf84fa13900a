from samples import chains
from trees import CAR, penn, ud

import anaphora
from anaphora.resolvers.classical.features import PAIR_FEATURES, PRONOUN_FEATURES, Describer, similarities
from anaphora.resolvers.classical.linear import Coefficients, write_coefficients
from anaphora.resolvers.classical.shortlists import pair_shortlists, pronoun_shortlists
from anaphora.resolvers.classical.state import State


def described(state, shortlist, features):
    rows = Describer(state).rows([shortlist], features).tolist()
    return {
        candidate.markable.mention.text: {
            name: values[i] for (name, values), i in zip(features.items(), row, strict=True)
        }
        for candidate, row in zip(shortlist.candidates, rows, strict=True)
    }


def test_the_features_of_he_in_the_third_sentence():
    state = State(penn(*CAR))
    found = described(state, list(pronoun_shortlists(state, 4))[2], PRONOUN_FEATURES)
    assert {name: " ".join(found[name].values()) for name in ("He", "it", "Bob", "John")} == {
        "He": "1 1 1 1 1 0 subject pronoun",
        "it": "1 1 0 0 1 1 object pronoun",
        "Bob": "1 1 1 1 1 2 PP proper",
        "John": "1 1 1 1 2 3 subject proper",
    }


def test_edit_similarity():
    ante, ana = similarities(["mr. powell", "colin powell"], ["powell", "he"])
    assert (ante.round(2).tolist(), ana.round(2).tolist()) == ([60, 8.33], [33.33, -450])


def test_the_features_of_a_pair_and_names_beyond_the_window():
    document = ud(
        "Colin/NNP/3/nsubj Powell/NNP/1/flat sued/VBD/0/root Microsoft/NNP/3/obj the/DT/6/det company/NN/4/appos",
        "Rain/NN/2/nsubj fell/VBD/0/root",
        "Mr./NNP/2/nmod:desc Powell/NNP/3/nsubj won/VBD/0/root",
    )
    state = State(document)
    shortlists = list(pair_shortlists(state, 1))
    pair = described(state, shortlists[2], PAIR_FEATURES)["Microsoft"]
    assert [pair[name] for name in ("appositive", "class match", "anaphor form", "alias")] == [
        "1",
        "1",
        "definite",
        "0",
    ]
    far = described(state, shortlists[4], PAIR_FEATURES)
    assert list(far) == ["Rain", "Colin Powell"]
    assert [far["Colin Powell"][name] for name in ("alias", "hobbs distance", "sim_ante", "sim_ana")] == [
        "1",
        "10",
        "50",
        "50",
    ]


def test_mention_pair_links_to_the_nearest_mention_that_its_model_accepts(tmp_path):
    weights = {"alias=1": 2, "compatible gender=1 & anaphor form=pronoun": 2}
    write_coefficients(Coefficients(1, "mention-pair", -1, weights), tmp_path)
    text = (
        "Secretary of State Colin Powell spoke, and he left. Condoleezza Rice said she agreed. Mr. Powell met"
        " President Bush. Rice thanked Bush and Powell."
    )
    found = [
        [text.split()[-1] for text in chain]
        for chain in chains(anaphora.resolve(text, "mention-pair", model=tmp_path))
    ]
    assert found == [["Powell", "he", "Powell", "Powell"], ["Rice", "she", "Rice"], ["Bush", "Bush"]]


POWELL = (
    "Colin/NNP/3/nsubj Powell/NNP/1/flat met/VBD/0/root Condoleezza/NNP/3/obj Rice/NNP/4/flat",
    "He/PRP/2/nsubj said/VBD/0/root she/PRP/4/nsubj won/VBD/2/ccomp",
    "President/NNP/2/nmod:desc Bush/NNP/3/nsubj thanked/VBD/0/root Rice/NNP/3/obj",
)


def test_mention_pair_keeps_the_textbooks_people_apart():
    found = chains(anaphora.resolve(ud(*POWELL), "mention-pair"))
    assert found == [["Colin Powell", "He"], ["Condoleezza Rice", "she", "Rice"]]


def test_mention_pair_as_published_takes_the_nearest_whatever_its_chain(tmp_path):
    write_coefficients(Coefficients(1, "mention-pair", 1, {"role=subject": 1}), tmp_path)  # it accepts all

    def resolved(**options):
        return chains(anaphora.resolve(ud(*POWELL), "mention-pair", model=tmp_path, **options))

    assert [len(chain) for chain in resolved(consistent=False, nearest="mention")] == [6]
    assert resolved(nearest="mention")[-1] == ["Condoleezza Rice", "He", "Rice"]
    assert resolved() == [["Colin Powell", "He"], ["Condoleezza Rice", "she", "Rice"]]

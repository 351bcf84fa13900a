import pytest
from trees import CAMELOT, CAMELOT_UD, CAR, CAR_UD, answers, heads, penn, steps, ud

import anaphora
from anaphora.resolvers.classical.hobbs import proposals
from anaphora.resolvers.classical.state import State


def hobbs(document, **options):
    return anaphora.resolve(document, "hobbs", **options)


def walks(document):
    state = State(document)
    return [
        [
            f"{state.tree.tokens[proposed.head].text}:{step}"
            for proposed, step in proposals(state, pronoun, 10)
        ]
        for pronoun in state.markables
        if pronoun.pronoun
    ]


@pytest.mark.parametrize("document", [penn(*CAR), ud(*CAR_UD)])
def test_car(document):
    first = ["John:4", "Integra:4", "dealership:4"]
    second = ["He:4", "it:4", "Bob:4", *first]
    assert walks(document) == [first, first, second, second]
    assert [link.antecedents[0].text for link in hobbs(document).links] == [
        "John",
        "a beautiful Integra",
        "He",
        "it",
    ]


@pytest.mark.parametrize("document", [penn(CAMELOT), ud(CAMELOT_UD)])
def test_camelot(document):
    assert walks(document) == [["536:6", "castle:7", "residence:7", "Camelot:7", "king:7"]] * 2
    assert answers(hobbs(document)) == ["king", "536"]
    result = hobbs(document, selection=True)
    assert answers(result) == ["king", "residence"]
    assert [[row["outcome"] for row in step.rows] for step in steps(result)] == [
        ["gender"] * 4 + ["chosen"],
        ["selection: number", "selection: building", "chosen"],
    ]


@pytest.mark.parametrize(("preposition", "expected"), [("in", "driver"), ("of", "Smith")])
def test_step_6_needs_a_path_outside_the_nominal(preposition, expected):
    tree = f"""(S (NP-SBJ (NNP Mr.) (NNP Smith)) (VP (VBD saw)
        (NP (NP (DT a) (NN driver)) (PP (IN {preposition}) (NP (PRP$ his) (NN truck))))))"""
    assert answers(hobbs(penn(tree))) == [expected]


def test_step_3_takes_only_what_another_phrase_separates():
    likes = "(S {} (VP (VBZ likes) (NP (PRP him))))"
    assert walks(penn(likes.format("(NP (NP (NNP John) (POS 's)) (NN mother))"))) == [["John:3"]]
    assert answers(hobbs(penn(likes.format("(NP (NNP John))")))) == ["no-candidate"]


def test_step_8_looks_right_but_enters_no_phrase():
    tree = """(S (SBAR (IN Before) (S (NP (PRP he)) (VP (VBD left))))
        (NP (NP (DT the) (NN mother)) (PP (IN of) (NP (NNP Bill)))) (VP (VBD called) (NP (NNP John))))"""
    assert walks(penn(tree)) == [["mother:8", "John:8"]]


def test_empty_elements_and_function_tags_change_nothing():
    tree = """( (S (NP-SBJ-1 (NNP John)) (VP (VBD tried)
        (S (NP-SBJ (-NONE- *-1)) (VP (TO to) (VP (VB find) (NP (PRP$ his) (NN hat))))))))"""
    assert answers(hobbs(penn(tree))) == ["John"]


def test_the_window_ends_the_search():
    document = ud(CAR_UD[0], *["Rain/NN/2/nsubj fell/VBD/0/root"] * 3, "He/PRP/2/nsubj left/VBD/0/root")
    assert [answers(hobbs(document, window=window)) for window in (3, 4)] == [["no-candidate"], ["John"]]


def test_selection_sees_through_a_pronoun_and_takes_the_users_table(tmp_path):
    document = ud(
        "John/NNP/2/nsubj ate/VBD/0/root a/DT/4/det sandwich/NN/2/obj in/IN/7/case an/DT/7/det office/NN/2/obl",
        "It/PRP/3/nsubj was/VBD/3/cop quieter/JJR/0/root",
        "Bob/NNP/2/nsubj sniffed/VBD/0/root it/PRP/2/obj",
    )
    assert answers(hobbs(document)) == ["sandwich", "sandwich"]
    assert answers(hobbs(document, selection=True)) == ["office", "office"]
    (tmp_path / "table.json").write_text('{"sniff": {"object": ["building"]}}')
    for table in ({"sniff": {"object": ["building"]}}, tmp_path / "table.json"):
        result = hobbs(document, selection=table)
        assert heads(result, [link.antecedents[0] for link in result.links]) == "office sandwich"

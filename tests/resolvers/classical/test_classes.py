from trees import ud

import anaphora


def test_classes_join_names_aliases_appositives_and_heads():
    document = ud(
        "Colin/NNP/3/nsubj Powell/NNP/1/flat met/VBD/0/root Mary/NNP/3/obj the/DT/6/det student/NN/4/appos",
        "Mr./NNP/2/nmod:desc Powell/NNP/3/nsubj sold/VBD/0/root a/DT/6/det red/JJ/6/amod car/NN/3/obj",
        "Mrs./NNP/2/nmod:desc Powell/NNP/3/nsubj sold/VBD/0/root the/DT/6/det blue/JJ/6/amod car/NN/3/obj",
        "International/NNP/4/compound Business/NNP/4/compound Machines/NNP/4/compound Corp./NNP/0/root",
        "IBM/NNP/2/nsubj bought/VBD/0/root the/DT/5/det red/JJ/5/amod car/NN/2/obj",
    )
    assert [[m.text for m in entity.mentions] for entity in anaphora.resolve(document, "hobbs").entities] == [
        ["Colin Powell", "Mr. Powell"],
        ["Mary", "the student"],
        ["a red car", "the red car"],
        ["International Business Machines Corp.", "IBM"],
    ]

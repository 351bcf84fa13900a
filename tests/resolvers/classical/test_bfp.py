import random

import pytest
from trees import CAR_UD, RACE_A, RACE_B, SHOP, answers, heads, steps, ud

import anaphora


def anchors_of(result):
    """For each utterance, its surviving anchors from the best down."""
    return [
        [
            (
                heads(result, row["assignment"]),
                heads(result, row["cf"]),
                row["cb"] and heads(result, [row["cb"]]),
                row["transition"],
            )
            for row in step.rows
            if row["outcome"] in ("chosen", "outranked")
        ]
        for step in steps(result, "anchors")
    ]


def bfp(document, **options):
    return anaphora.resolve(document, "bfp", **options)


def test_bfp_on_race():
    assert anchors_of(bfp(ud(*RACE_A))) == [
        [("", "Sue Romeo", None, None)],
        [("Sue", "Sue", "Sue", "continue")],
        [("Sue", "Mary Sue weekends", "Sue", "retain")],
        [("Sue", "Sue Seca", "Sue", "continue"), ("Mary", "Mary Seca", "Mary", "smooth-shift")],
    ]
    result = bfp(ud(*RACE_B))
    assert anchors_of(result)[3] == [
        ("Mary Sue", "Mary Sue", "Mary", "smooth-shift"),
        ("Sue Mary", "Sue Mary", "Mary", "rough-shift"),
    ]
    assert [row["outcome"] for row in steps(result, "anchors")[3].rows[2:]] == [
        "binding: argument domain"
    ] * 2


def test_bfp_on_car():
    assert anchors_of(bfp(ud(*CAR_UD)))[1:] == [
        [
            ("John Integra", "John Integra Bob", "John", "continue"),
            ("John dealership", "John dealership Bob", "John", "continue"),
        ],
        [
            ("John Integra", "John Integra", "John", "continue"),
            ("Bob Integra", "Bob Integra", "Integra", "rough-shift"),
        ],
    ]


def test_bfp_on_shop():
    assert anchors_of(bfp(ud(*SHOP))) == [
        [("", "Bob shop week", None, None)],
        [("Bob", "John look bikes shop Bob", "Bob", "retain")],
        [("Bob", "Bob one", "Bob", "continue"), ("John", "John one", "John", "smooth-shift")],
    ]


SUE_MET_MARY = "Sue/NNP/2/nsubj met/VBD/0/root Mary/NNP/2/obj"
SHE_LEFT = "She/PRP/2/nsubj left/VBD/0/root"
SUE_PARKED = "Sue/NNP/2/nsubj parked/VBD/0/root a/DT/4/det van/NN/2/obj"


def test_bfp_abstains_when_rule_1_discards_every_anchor():
    result = bfp(ud(SUE_PARKED, "Sue/NNP/2/nsubj sold/VBD/0/root it/PRP/2/obj"))
    assert answers(result) == ["no-candidate"]
    assert [row["outcome"] for row in steps(result, "anchors")[1].rows] == ["Rule 1"]


def test_preference():
    assert answers(bfp(ud(*RACE_A), preference="cheap"))[2] == "Mary"


def test_span():
    """Reading *She* as Mary costs a shift now, and saves a worse one next."""
    document = ud(*RACE_A, "Mary/NNP/2/nsubj wins/VBZ/0/root")
    assert [answers(bfp(document, span=span))[2] for span in ("pairs", "triples")] == ["Sue", "Mary"]
    assert bfp(document).centering(span="triples").shares["continue, retain"] == pytest.approx(1 / 3)


@pytest.mark.parametrize(
    ("sentences", "options", "usual", "changed"),
    [
        (
            ["Sue/NNP/2/nsubj said/VBD/0/root she/PRP/4/nsubj won/VBD/2/ccomp"],
            {"utterance": "finite-clause"},
            "no-candidate",
            "Sue",
        ),
        (
            ["Sue/NNP/2/nsubj left/VBD/0/root waving/VBG/2/advcl her/PRP$/5/nmod:poss hat/NN/3/obj"],
            {"utterance": "clause"},
            "no-candidate",
            "Sue",
        ),
        (
            ["Sue/NNP/2/nsubj rose/VBD/0/root and/CC/4/cc took/VBD/2/conj her/PRP$/6/nmod:poss hat/NN/4/obj"],
            {"split_vps": True},
            "no-candidate",
            "Sue",
        ),
        ([SUE_MET_MARY, "", SHE_LEFT], {"segment": "paragraph"}, "Sue", "no-candidate"),
        (
            ["With/IN/2/case Mary/NNP/4/obl Sue/NNP/4/nsubj sang/VBD/0/root", SHE_LEFT],
            {"ranking": "surface"},
            "Sue",
            "Mary",
        ),
        (
            ["A/DT/2/det student/NN/3/nsubj met/VBD/0/root Mary/NNP/3/obj", SHE_LEFT],
            {"ranking": "givenness"},
            "student",
            "Mary",
        ),
        (
            ["Sue/NNP/2/nsubj annoyed/VBD/0/root Mary/NNP/2/obj", SHE_LEFT],
            {"ranking": "thematic"},
            "Sue",
            "Mary",
        ),
        (
            [
                "Sue/NNP/3/nsubj:pass was/VBD/3/aux:pass met/VBN/0/root by/IN/5/case Mary/NNP/3/obl:agent",
                SHE_LEFT,
            ],
            {"ranking": "thematic"},
            "Sue",
            "Mary",
        ),
        (
            [
                "Sue/NNP/2/nsubj met/VBD/0/root boys/NNS/2/obj",
                "Sue/NNP/2/nsubj fed/VBD/0/root them/PRP/2/obj",
            ],
            {"rule1": "singular"},
            "no-candidate",
            "boys",
        ),
    ],
)
def test_a_parameter_changes_the_last_pronoun(sentences, options, usual, changed):
    assert answers(bfp(ud(*sentences)))[-1] == usual
    assert answers(bfp(ud(*sentences), **options))[-1] == changed


def crowded(rng, words):
    """Clauses whose arguments are drawn from `words`."""
    tokens = []
    for clause in range(rng.randint(1, 2)):
        verb = len(tokens) + 2
        tokens += [
            f"{rng.choice(words)}/{verb}/nsubj",
            f"saw/VBD/{2 if clause else 0}/{'ccomp' if clause else 'root'}",
        ]
        tokens += [
            f"{rng.choice(words)}/{verb}/{deprel}"
            for deprel in rng.sample(["obj", "obl", "nmod"], rng.randint(0, 2))
        ]
    return " ".join(tokens)


@pytest.mark.parametrize("seed", range(60))
def test_pruning_never_changes_the_answer(seed, monkeypatch):
    rng = random.Random(seed)
    names = ["John/NNP", "Bob/NNP", "Bill/NNP", "Sue/NNP", "boys/NNS", "cars/NNS"]
    document = ud(*(crowded(rng, names + ["he/PRP", "he/PRP", "they/PRP"] * i) for i in (0, 1, 0, 2, 1, 3)))
    options = {
        "preference": rng.choice(["rule2", "cheap"]),
        "rule1": rng.choice(["third-person", "singular"]),
        "span": rng.choice(["pairs", "triples"]),
    }
    results = []
    for limit in (1, 10**9):
        monkeypatch.setattr("anaphora.resolvers.classical.bfp.LISTED_IN_FULL", limit)
        results.append(bfp(document, **options))
    assert results[0] == results[1]


@pytest.mark.parametrize(("things", "resolved"), [(12, 12), (11, 11)])
def test_a_dozen_pronouns_that_exclude_each_other(things, resolved):
    first = " ".join(["fell/VBD/0/root", *(f"thing{i}/NN/1/obj" for i in range(things))])
    result = bfp(ud(first, " ".join(["hit/VBD/0/root", *["it/PRP/1/obj"] * 12])))
    assert answers(result) == [f"thing{i}" for i in range(resolved)] + ["no-candidate"] * (12 - resolved)


def test_a_blocked_pronoun_does_not_take_the_others_with_it():
    thanked = "He/PRP/2/nsubj saw/VBD/0/root Bill/NNP/2/obj and/CC/5/cc thanked/VBD/2/conj him/PRP/5/obj"
    result = bfp(ud("John/NNP/2/nsubj came/VBD/0/root", thanked))
    assert answers(result) == ["John", "no-candidate"]
    assert [row["outcome"] for row in steps(result)[1].rows] == ["binding: argument domain"]
    assert result.centering().utterances[1].cb.name == "John"

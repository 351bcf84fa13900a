import random

import pytest
from msgspec.structs import replace
from trees import CAR_UD, RACE_A, RACE_B, SHOP, answers, heads, penn, steps, typed, ud

import anaphora
from anaphora.formats.conllu import read_conllu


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


@pytest.mark.parametrize("algorithm", ["bfp", "s-list", "lrc"])
def test_previous(algorithm):
    document = ud(
        "Sue/NNP/2/nsubj sang/VBD/0/root while/IN/5/mark Mary/NNP/5/nsubj ate/VBD/2/advcl", SHE_LEFT
    )
    for previous, expected in {"adjacent": "Mary", "skip-embedded": "Sue"}.items():
        result = anaphora.resolve(document, algorithm, utterance="finite-clause", previous=previous)
        assert answers(result) == [expected]


def last_cb(result, **parameters):
    cb = result.centering(**parameters).utterances[-1].cb
    return cb and cb.name


def test_bridging_by_rule():
    result = bfp(ud(SUE_PARKED, "The/DT/2/det door/NN/3/nsubj jammed/VBD/0/root"))
    assert (last_cb(result), last_cb(result, bridging=True)) == (None, "a van")


def test_bridging_from_annotation():
    rows = [
        "1 Sue _ PROPN NNP _ 2 nsubj _ Entity=(e1)", "2 parked _ VERB VBD _ 0 root _ _",
        "3 vans _ NOUN NNS _ 2 obj _ Entity=(e2)", "",
        "1 Hands _ NOUN NNS _ 2 nsubj _ Bridge=e1<e3|Entity=(e3)", "2 shook _ VERB VBD _ 0 root _ _",
    ]  # fmt: skip
    [key] = read_conllu("\n".join(rows), "test")
    assert (last_cb(key), last_cb(key, bridging=True)) == (None, "Sue")


TRIED = "Sue/NNP/2/nsubj tried/VBD/0/root to/TO/4/mark sing/VB/2/xcomp"


def test_traces_by_rule():
    result = bfp(ud(TRIED))
    assert last_cb(result, utterance="clause") is None
    assert last_cb(result, utterance="clause", traces=True) == "Sue"


def test_traces_from_annotation_overrule_the_rule():
    tree = """(S (NP-SBJ-1 (NNP Sue)) (VP (VBD promised) (NP (NNP Mary))
        (S (NP-SBJ (-NONE- *-1)) (VP (TO to) (VP (VB sing))))))"""
    rows = [
        "1 Sue _ PROPN NNP _ 2 nsubj 2:nsubj|4:nsubj:xsubj _", "2 promised _ VERB VBD _ 0 root 0:root _",
        "3 Mary _ PROPN NNP _ 2 obj 2:obj _", "4 sing _ VERB VB _ 2 xcomp 2:xcomp _",
    ]  # fmt: skip
    [key] = read_conllu("\n".join(rows), "test")
    for document in penn(tree), typed(key.document):
        assert last_cb(bfp(document), utterance="clause", traces=True) == "Sue"
        assert last_cb(bfp(replace(document, traces=None)), utterance="clause", traces=True) == "Mary"


def annotated(*sentences):
    """Each word is `text|tag|head|deprel|entity`."""
    rows = []
    for sentence in sentences:
        for i, (text, upos, head, deprel, entity) in enumerate((w.split("|") for w in sentence.split()), 1):
            rows.append(
                f"{i} {text} _ {upos} _ _ {head} {deprel} _ {f'Entity=(e{entity})' if entity else '_'}"
            )
        rows.append("")
    return next(read_conllu("\n".join(rows), "test"))


def test_all_persons():
    key = annotated(*["I|PRON|2|nsubj|1 sang|VERB|0|root|"] * 2)
    assert (last_cb(key), last_cb(key, all_persons=True)) == (None, "I")


def test_which_pronouns_rule_1_counts():
    parked = "Sue|PROPN|2|nsubj|1 parked|VERB|0|root| vans|NOUN|2|obj|2"
    key = annotated(parked, "Sue|PROPN|2|nsubj|1 sold|VERB|0|root| those|PRON|2|obj|2")
    assert [
        key.centering(rule1=own).shares["rule 1 violations"] for own in ("third-person", "demonstratives")
    ] == [0, 1]
    key = annotated(parked, "Sue|PROPN|2|nsubj|1 tried|VERB|0|root| selling|VERB|2|xcomp| them|PRON|3|obj|2")
    assert [key.centering(rule1=own).shares["rule 1 violations"] for own in ("third-person", "traces")] == [
        1,
        0,
    ]


def test_the_report_of_a_text():
    coherence = bfp(ud(*RACE_B)).centering()
    assert [(own.cb and own.cb.name, own.transition, own.cheap) for own in coherence.utterances] == [
        (None, None, False), ("Sue", "continue", True), ("Sue", "retain", True), ("Mary", "smooth-shift", True),
    ]  # fmt: skip
    assert [center.name for center in coherence.utterances[2].cf] == ["Mary", "Sue", "weekends"]
    assert coherence.shares == pytest.approx(
        {
            "continue": 1 / 3,
            "retain": 1 / 3,
            "smooth-shift": 1 / 3,
            "rough-shift": 0,
            "no-cb": 0,
            "cheap": 1,
            "rule 1 violations": 0,
        }
    )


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


@pytest.mark.parametrize(("things", "resolved"), [(12, 12), (11, 0)])
def test_a_dozen_pronouns_that_exclude_each_other(things, resolved):
    first = " ".join(["fell/VBD/0/root", *(f"thing{i}/NN/1/obj" for i in range(things))])
    result = bfp(ud(first, " ".join(["hit/VBD/0/root", *["it/PRP/1/obj"] * 12])))
    assert answers(result) == [f"thing{i}" for i in range(resolved)] + ["no-candidate"] * (12 - resolved)


def lists(result, kind):
    return [heads(result, [row["entity"] for row in step.rows]) for step in steps(result, kind)]


def test_s_list_on_race():
    result = anaphora.resolve(ud(*RACE_A), "s-list")
    assert lists(result, "S-list at the end") == ["Sue Romeo", "Sue", "Mary Sue weekends", "Mary Seca"]
    assert lists(result, "S-list") == [
        "Sue", "Sue Romeo", "Sue Romeo", "Mary Sue", "Mary Sue", "Mary Sue weekends", "Mary Sue weekends",
        "Mary Seca Sue weekends",
    ]  # fmt: skip
    assert [row["status"] for row in steps(result, "S-list at the end")[0].rows] == ["OLD", "NEW"]
    assert answers(result) == ["Sue", "Sue", "Mary"]
    assert answers(anaphora.resolve(ud(*RACE_B), "s-list")) == ["Sue", "Sue", "Mary", "Sue"]


def test_a_possessed_first_mention_is_mediated():
    result = anaphora.resolve(
        ud("A/DT/2/det rock/NN/3/nsubj hit/VBD/0/root Sue/NNP/6/nmod:poss 's/POS/4/case van/NN/3/obj"),
        "s-list",
    )
    [step] = steps(result, "S-list at the end")
    assert [(heads(result, [row["entity"]]), row["status"]) for row in step.rows] == [
        ("Sue", "OLD"),
        ("van", "MEDIATED"),
        ("rock", "NEW"),
    ]


@pytest.mark.parametrize("algorithm", ["lrc", "lrc-f"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (RACE_A, "Sue Sue Mary"),
        (RACE_B, "Sue Sue Mary Sue"),
        (CAR_UD, "John Integra John Integra"),
        (SHOP, "John John"),
    ],
)
def test_left_right_centering(algorithm, text, expected):
    assert answers(anaphora.resolve(ud(*text), algorithm)) == expected.split()


@pytest.mark.parametrize(
    ("algorithm", "cf", "answer"), [("lrc", "John van bike", "van"), ("lrc-f", "John bike van", "bike")]
)
def test_lrc_f_puts_preposed_phrases_last(algorithm, cf, answer):
    document = penn(
        "(S (PP (IN Near) (NP (DT the) (NN van))) (, ,) (NP (NNP John)) (VP (VBD parked) (NP (DT the) (NN bike))))",
        "(S (NP (PRP It)) (VP (VBD was) (ADJP (JJ muddy))))",
    )
    result = anaphora.resolve(document, algorithm)
    assert (lists(result, "Cf")[0], answers(result)) == (cf, [answer])

import pytest
from msgspec.structs import replace
from trees import RACE_B, answers, penn, typed, ud

import anaphora
from anaphora.formats.conllu import read_conllu


def bfp(document, **options):
    return anaphora.resolve(document, "bfp", **options)


SHE_LEFT = "She/PRP/2/nsubj left/VBD/0/root"
SUE_PARKED = "Sue/NNP/2/nsubj parked/VBD/0/root a/DT/4/det van/NN/2/obj"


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
        key.centering(rule1=pronouns).shares["rule 1 violations"]
        for pronouns in ("third-person", "demonstratives")
    ] == [0, 1]
    key = annotated(parked, "Sue|PROPN|2|nsubj|1 tried|VERB|0|root| selling|VERB|2|xcomp| them|PRON|3|obj|2")
    assert [
        key.centering(rule1=pronouns).shares["rule 1 violations"] for pronouns in ("third-person", "traces")
    ] == [
        1,
        0,
    ]


def test_the_report_of_a_text():
    coherence = bfp(ud(*RACE_B)).centering()
    assert [(utterance.cb and utterance.cb.name, utterance.transition, utterance.cheap) for utterance in coherence.utterances] == [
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

import csv
import itertools
import json
import random
import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import CONLL, CONLLU, one, over, read_all

import anaphora
from anaphora import InputError
from anaphora.evaluation import assignment, coreference, score
from anaphora.evaluation.reports import score_blocks
from anaphora.formats import dumps
from anaphora.views.tables import as_text

LETTERS = "a b c d e f g h i x"


def letters(*entities):
    return over(LETTERS, *([LETTERS.split().index(letter) for letter in entity] for entity in entities))


@pytest.mark.parametrize(("response", "expected"), [(["abcd", "eghix"], 5 / 7), (["abcd", "efghi"], 6 / 7)])
def test_muc_credits_every_piece(response, expected):
    assert score(letters("abcdef", "ghi"), letters(*response)).metrics["muc"] == pytest.approx([expected] * 3)


def test_every_metric_on_one_example():
    metrics = score(letters("abc", "defg"), letters("ab", "cd", "fghi")).metrics
    expected = {
        "muc": (2 / 5, 2 / 5),
        "bcub": (4 / 8, 35 / 84),
        "ceafm": (4 / 8, 4 / 7),
        "ceafe": (1.3 / 3, 1.3 / 2),
        "blanc": ((2 / 8 + 8 / 20) / 2, (2 / 9 + 8 / 12) / 2),
        "lea": ((2 + 4 / 6) / 8, (1 + 4 / 6) / 7),
        "mentions": (6 / 8, 6 / 7),
    }
    for name, figures in expected.items():
        assert metrics[name][:2] == pytest.approx(figures), name
    assert metrics["conll"].f1 == pytest.approx(
        sum(metrics[name].f1 for name in ("muc", "bcub", "ceafe")) / 3
    )


def test_singletons_leave_both_sides_unless_kept():
    sides = letters("ab", "c"), letters("ab", "d")
    assert score(*sides).metrics["bcub"].f1 == 1
    assert score(*sides, singletons=True).metrics["bcub"].f1 == pytest.approx(2 / 3)


def partition(labels):
    return [
        [i for i, given_label in enumerate(labels) if given_label == label]
        for label in sorted(set(labels) - {0})
    ]


PARTITIONS = st.lists(st.integers(0, 4), min_size=10, max_size=10).map(partition)
LINKED = PARTITIONS.filter(lambda entities: sum(len(entity) > 1 for entity in entities) > 1)
MATCHES = st.sampled_from(["exact", "head", "partial"])


@given(LINKED, MATCHES, st.booleans())
def test_a_key_against_itself_scores_one(entities, match, singletons):
    key = over(LETTERS, *entities)
    for figures in score(key, key, match=match, singletons=singletons).metrics.values():
        assert figures == pytest.approx([1, 1, 1])


@given(LINKED, LINKED, st.booleans())
def test_swapping_sides_swaps_precision_and_recall(first, second, singletons):
    sides = over(LETTERS, *first), over(LETTERS, *second)
    forward, backward = (score(*pair, singletons=singletons).metrics for pair in (sides, sides[::-1]))
    for name, (precision, recall, f1) in forward.items():
        assert backward[name] == pytest.approx([recall, precision, f1])


@given(PARTITIONS, PARTITIONS, st.randoms())
def test_the_order_and_names_of_entities_change_nothing(first, second, random):
    before = score(over(LETTERS, *first), over(LETTERS, *second), singletons=True).metrics
    after = score(
        *(over(LETTERS, *random.sample(side, len(side))) for side in (first, second)), singletons=True
    )
    for name, figures in before.items():
        assert after.metrics[name] == pytest.approx(figures)


@pytest.mark.parametrize("cells", [0, 100])
@given(st.dictionaries(st.tuples(st.integers(0, 3), st.integers(0, 3)), st.floats(0.01, 5)))
def test_both_solvers_find_the_best_pairing(cells, weights):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(assignment, "DENSE_CELLS", cells)
        pairs = assignment.best_pairs(weights)
    best = max(
        sum(weights.get(pair, 0) for pair in enumerate(order)) for order in itertools.permutations(range(4))
    )
    assert sum(weights[pair] for pair in pairs) == pytest.approx(best)
    assert all(len(set(side)) == len(pairs) for side in zip(*pairs, strict=True))


def test_ceaf_copes_with_one_huge_tangle():
    generator = random.Random(0)
    shared = Counter((i // 5, generator.randrange(10_000) if i % 5 > 2 else i // 5) for i in range(50_000))
    sizes = Counter(r for _, r in shared.elements())
    overlap = coreference.Overlap([5] * 10_000, [sizes[r] for r in range(10_000)], shared)
    assert coreference.ceaf_m(overlap)[0] == sum(shared[k, k] for k in range(10_000))


def recall(key, response, match):
    return score(one(key), one(response), match=match, singletons=True).metrics["mentions"].recall


def test_heads_come_from_penn_trees():
    narrow = CONLL.replace("* (1\n", "* -\n").replace(" 1)\n", " (1)\n")
    wide = CONLL.replace(" 1)\n", " -\n").replace("*)) - - - Ana * -\n\nnw", "*)) - - - Ana * 1)\n\nnw")
    assert [recall(CONLL, narrow, match) for match in ("exact", "head", "partial")] == [0.75, 1, 1]
    assert [recall(CONLL, wide, match) for match in ("exact", "head", "partial")] == [0.75, 1, 0.75]


def test_heads_come_from_ud_trees_and_never_from_the_first_word():
    headless = re.sub(r"-(person|object)-\d", r"-\1", CONLLU)
    assert recall(headless, CONLLU, "head") == recall(CONLLU, headless, "head") == 1
    bare = "#begin document\n0 the (1\n1 van 1)\n#end document"
    with pytest.raises(InputError, match="sample:2: head match needs heads or trees; 'the van' has neither"):
        recall(bare, bare, "head")


def test_empty_nodes_pair_by_their_dependencies():
    [line] = [line for line in CONLLU.splitlines(keepends=True) if line.startswith("8.1")]
    moved = CONLLU.replace(line, "").replace("10\t.", line.replace("8.1", "9.1") + "10\t.")
    assert recall(CONLLU, moved, "exact") == 1
    assert recall(CONLLU, moved.replace("9:nsubj", "2:obj"), "exact") == pytest.approx(5 / 6)


def test_a_result_from_raw_text_is_scored_against_a_tokenised_key():
    result = anaphora.resolve("Sue bought an old van.\n\nShe loves it.")
    assert score(one(CONLL), one(dumps(result, "json"))).metrics["conll"].f1 == 1
    with pytest.raises(InputError, match=r"has 'new van.* at offset 14, where sample:5 has 'old van"):
        score(one(CONLL), anaphora.resolve("Sue bought an new van. She loves it."))


OTHER = CONLL.replace("nw/van", "nw/car")


@pytest.mark.parametrize(
    ("key", "response", "message"),
    [
        (
            CONLL,
            CONLL.replace("old", "odd"),
            "response:5: has the token 'odd' where key:5 has the token 'old'",
        ),
        (CONLL, CONLL.replace("#end", "x 1 0 Yes -\n#end"), "response:14: .*'Yes' where key:12 has no more"),
        (CONLL + OTHER, CONLL, "key:15: the document 'nw/car; part 1' is missing from the response"),
        (CONLL, CONLL + OTHER, "response:15: the document 'nw/car; part 1' is missing from the key"),
        (CONLL, CONLL + CONLL, "response:15: the document 'nw/van; part 1' occurs twice"),
        (CONLL, "Sue bought an old van.", "response: holds no coreference"),
    ],
    ids=range(6),
)
def test_misaligned_files_give_no_figure(command, tmp_path, key, response, message):
    (tmp_path / "key").write_text(key)
    (tmp_path / "response").write_text(response)
    done = command("score", "key", "response")
    assert (done.returncode, done.stdout) == (1, "")
    assert re.fullmatch(f"anaphora: {message}.*\n", done.stderr)


def test_documents_pair_by_id_in_any_order():
    other = replace(one(OTHER.replace("Sue", "Ann")))
    assert score([one(CONLL), other], [other, one(CONLL)]).metrics["conll"].f1 == 1


def test_a_repeated_mention_counts_once_and_is_reported():
    scores = score(one(CONLL), read_all(CONLL.replace("Bo * (0)", "Bo * (0)|(1)"), "response"))
    assert scores.metrics["conll"].f1 == 1
    assert scores.warnings == ["response:9: the mention 'She' is repeated, and counts once"]


def test_the_command_gives_the_documented_record(command, tmp_path):
    (tmp_path / "key.conll").write_text(CONLL)
    record = json.loads(command("score", "key.conll", "-", "--format", "json", stdin=CONLL.encode()).stdout)
    assert record["signature"].startswith("match:exact|singletons:no|blanc:conll|documents:1|version:")
    for name in ("muc", "bcub", "ceafm", "ceafe", "blanc", "lea", "conll"):
        assert record["metrics"][name] == {"precision": 1, "recall": 1, "f1": 1}
    assert (
        "| MUC | 100.00 | 100.00 | 100.00 |"
        in command("score", "key.conll", "key.conll", "--format", "markdown").stdout
    )


def test_the_corefud_scorers_suite(data):
    folder = data / "scorer-cases" / "corefud"
    rows = list(csv.DictReader((folder / "expected.tsv").read_text().splitlines(), delimiter="\t"))
    assert len(rows) == 200
    # The table lets two responses match one key here. The scorer's rule is one to one, and so is ours.
    one_to_one = {("5", "muc"): 2 / 3, ("5", "bcub"): 17 / 30, ("6", "bcub"): 17 / 30}
    one_to_one |= {("7", "muc"): 1 / 2, ("7", "bcub"): 11 / 30}
    for row in rows:
        case = row["response"].removesuffix(".response").rpartition("TC-OLMC-")[2]
        if precision := one_to_one.get((case, row["metric"])):
            row |= {"precision": precision, "f1": 2 * precision / (precision + 1)}
        found = score(folder / row["key"], folder / row["response"], match=row["match"], singletons=True)
        expected = [float(row[name]) for name in ("precision", "recall", "f1")]
        assert found.metrics[row["metric"]] == pytest.approx(expected, abs=1e-4), row


def test_the_conll_scorers_suite(data):
    """Each case has a twin in the CorefUD suite, whose table holds the README's values to five places."""
    cases = data / "scorer-cases"
    rows = csv.DictReader((cases / "corefud" / "expected.tsv").read_text().splitlines(), delimiter="\t")
    twins = {(row["response"].removeprefix("exact-match/"), row["metric"]): row for row in rows}
    # Where the key lacks one kind of link, the two scorers' BLANC differs.
    blanc = {"M-3": "8/19", "M-6": "2/19", "N-3": "11/13", "N-6": "2/13"}
    compared = 0
    for response in (cases / "conll").glob("*.response"):
        key = response.with_name(response.name.rpartition("-")[0] + ".key")
        for name, found in score(key, response, singletons=True).metrics.items():
            if name == "blanc" and response.stem[3:] in blanc:
                assert found.f1 == pytest.approx(float(Fraction(blanc.pop(response.stem[3:]))))
            elif row := twins.get((response.name, name)):
                assert found == pytest.approx(
                    [float(row[n]) for n in ("precision", "recall", "f1")], abs=1e-4
                ), row
                compared += 1
    assert compared > 100 and not blanc


def test_mucs_working_gives_each_entitys_parts():
    record = score(letters("abcdef", "ghi"), letters("abcd", "eghix"), working=True).to_dict()
    [working] = record["muc_working"]
    assert [["".join(part) for part in parts] for parts in working["recall"]] == [["abcd", "e", "f"], ["ghi"]]
    assert [["".join(part) for part in parts] for parts in working["precision"]] == [
        ["abcd"],
        ["e", "ghi", "x"],
    ]
    text = as_text(score_blocks(record))
    assert "{a, b, c, d} {e} {f}" in text and "MUC recall = found / needed = 5 / 7 = 71.43%" in text


@pytest.mark.parametrize("seed", range(10))
def test_mucs_working_adds_up_to_its_score(seed):
    rng = random.Random(seed)
    sides = ["".join(rng.sample(LETTERS.split(), 9)) for _ in range(2)]
    scores = score(*(letters(side[:4], side[4:7], side[7:]) for side in sides), working=True)
    for measure in ("recall", "precision"):
        entities = scores.muc_working[0][measure]
        found = sum(len(part) - 1 for parts in entities for part in parts)
        needed = sum(sum(map(len, parts)) - 1 for parts in entities)
        assert found / needed == pytest.approx(getattr(scores.metrics["muc"], measure))

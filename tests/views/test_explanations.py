"""What an explanation says, on trees that are spelt out wherever the algorithm allows it."""

import json
import re
from typing import get_args

import pytest
from markupsafe import escape
from trees import CAMELOT, CAR, RACE_A, RACE_B, penn, ud

import anaphora
from anaphora import Resolution
from anaphora.grammar.binding import Ban
from anaphora.resolvers import ALGORITHMS
from anaphora.resolvers.neural.evidence import OBJECTIONS
from anaphora.rewriting.reasons import IN_WORDS, Reason
from anaphora.views.accounts.wording import obstacle, percent, short
from anaphora.views.explanations import cards_of, notes_of

STORY = (
    "Sue bought a van. She loves it. She washed herself. It is raining, and I saw them."
    ' "I like you," Sue told Tom. Before he left, Tom thanked her.'
)


def decisions(document, algorithm, **options):
    accounts = anaphora.resolve(document, algorithm, **options).explain().accounts
    return [account for account in accounts if account.step.kind == "anaphor"]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_every_pronoun_has_a_reason_and_all_views_give_the_same(algorithm):
    result = anaphora.resolve(STORY, algorithm)
    explanation, notes = result.explain(), notes_of(result)
    pronouns = [match.span() for match in re.finditer(r"(?i)\b(she|her|herself|it|i|them|you|he)\b", STORY)]
    assert set(pronouns) <= notes.keys()
    text, record = " ".join(str(explanation).split()), json.loads(json.dumps(explanation.to_dict()))
    for account, card, step in zip(explanation.accounts, cards_of(explanation), record["steps"], strict=True):
        assert account.title in text and account.title in card and account.title == step["title"]
        assert account.why in text and escape(account.why) in card and account.why == step["why"]
        if account.step.kind == "anaphor":
            assert account.why.endswith(".")
            assert notes[account.step.mention.span][1:4] == account[1:4]
    assert not re.search(r"→ (?i:he|she|her|it|they)\b|entity \d|binding:|no-candidate|None", text)


@pytest.mark.parametrize("algorithm", ["hobbs", "lappin-leass", "bfp", "s-list", "lrc", "log-linear"])
def test_a_pronoun_that_points_to_a_pronoun_is_given_the_name(algorithm):
    her = decisions(ud(*RACE_A), algorithm)[1]
    assert (her.step.antecedents[0].text, her.title) == ("She", "her → Sue")


def test_an_entity_without_a_name_is_known_by_its_first_pronoun():
    document = ud("She/PRP/2/nsubj came/VBD/0/root", "She/PRP/2/nsubj left/VBD/0/root")
    first, second = decisions(document, "hobbs")
    assert (first.title, second.title) == ("She has no link", "She → the “She” of sentence 1")
    assert "no name or description" in second.rewriting


def test_hobbs_tells_each_step_of_the_walk_in_camelot():
    it = decisions(penn(CAMELOT), "hobbs", selection=True)[1]
    assert [move.step for move in it.step.walk] == [1, 2, 3, 5, 6, 7, 5, 7]
    assert it.moves[1] == "Climb to the first NP or S: NP7 → VP → S2. X is S2."
    assert "skipped: NP6 “he”" in it.moves[2]
    assert it.moves[-1].endswith("(building). NP3 “the residence of the king” agrees, and is chosen.")


def test_hobbs_draws_the_trees_where_the_walk_starts_and_ends():
    explanation = anaphora.resolve(penn(*CAR), "hobbs").explain()
    card = list(cards_of(explanation))[1]  # of *it* in the second sentence
    assert re.findall(r'<figure data-sentence="(\d)"', card) == ["1", "0"]
    marked = re.findall(r'<g class="phrase ([a-z ]+)">.*?>(\w+)</text>', card)
    assert marked == [("climbed", "VP"), ("start climbed", "NP2"), ("rejected", "NP1"), ("winner", "NP2")]
    assert "    S1\n    │ NP1 John\n    │ VP saw\n    │ │ NP2 a beautiful Integra\n" in str(explanation)
    assert str(explanation).count("The tree of sentence 2") == 1
    assert explanation.to_dict()["trees"][2]["tree"] == "(S1 (NP1 (PRP He)) (VP (VBD bought) (NP2 (PRP it))))"


@pytest.mark.parametrize("accumulate", [True, False])
def test_each_salience_is_the_sum_of_its_factors(accumulate):
    explanation = anaphora.resolve(ud(*RACE_A), "lappin-leass", accumulate=accumulate).explain()
    rows = [row for step in explanation.steps for row in step.rows]
    assert [sum(row["factors"].values()) for row in rows] == [row["weight"] for row in rows]
    assert ("accumulate=false" in explanation.method[1]) == accumulate


def test_lappin_and_leass_give_the_rivals_figures():
    _, her, she = decisions(ud(*RACE_A), "lappin-leass")
    assert she.why.startswith("The most salient is Sue, with 256.25 against 190 for Mary.")
    assert ["Mary", "outranked", "190 = 155 carried + 35 parallelism"] in she.table.rows
    assert "Mary has the same verb, so it would be “herself”" in her.why


def test_centering_shows_cp_and_the_rival_transition():
    explanation = anaphora.resolve(ud(*RACE_B), "bfp").explain()
    readings, she, _ = explanation.accounts[-3:]
    assert readings.table.header[1:4] == ["Cb", "Cp", "Cf"]
    assert readings.table.rows[readings.table.chosen][:3] == ["She = Mary, her = Sue", "Mary", "Mary"]
    assert "smooth-shift; with Sue it would be rough-shift" in she.why
    assert "does not search the pronoun’s own sentence" in explanation.method[1]
    assert {"Cb", "Cp", "Cf", "retain"} <= explanation.terms.keys()


def test_a_classifier_shows_features_by_candidates():
    table = decisions(penn(*CAR), "naive-bayes")[2].table
    *features, total, _ = table.rows
    assert table.header[:2] == ["feature", "John (“He”)"] and len(features) == 9
    for column in range(1, len(table.header)):
        shares = [float(row[column].split()[0].replace("−", "-")) for row in (*features, total)]
        assert sum(shares[:-1]) == pytest.approx(shares[-1], abs=0.05)


def test_the_network_gives_the_winners_figure_and_a_rivals():
    [him] = decisions("John said that Bill thanked him.", "neural")
    assert re.fullmatch(
        r"The likeliest is John at .*% \(subject in this sentence\)\. Next: Bill at .*", him.why
    )
    assert "“himself”" in him.why


def test_a_pronoun_says_what_a_rewrite_does_with_it():
    document = ud(
        "John/NNP/2/nsubj washed/VBD/0/root himself/PRP/2/obj",
        "He/PRP/2/nsubj did/VBD/0/root his/PRP$/4/nmod:poss best/JJS/2/obj",
    )
    assert [account.rewriting for account in decisions(document, "lrc")] == [
        f"A rewrite leaves it: {IN_WORDS['reflexive']}.",
        "A rewrite puts “John”.",
        f"A rewrite leaves it: {IN_WORDS['bound']}.",
    ]


@pytest.mark.parametrize("algorithm", ["neural", "lappin-leass", "log-linear"])
def test_the_pronouns_said_to_be_rewritten_are_those_that_are(algorithm):
    result = anaphora.resolve(STORY, algorithm)
    said = {span[0] for span, note in notes_of(result).items() if note.rewriting.startswith("A rewrite puts")}
    assert said == {edit.start for edit in result.edits() if edit.sources} != set()


def test_what_is_known_overrules_a_classical_algorithm_in_its_explanation_too():
    known = [{"name": "Sue", "pronouns": "they"}, {"name": "Mary", "pronouns": "she"}]
    document = ud("Sue/NNP/2/nsubj met/VBD/0/root Mary/NNP/2/obj", "She/PRP/2/nsubj left/VBD/0/root")
    [she] = decisions(document, "hobbs", known=known)
    assert she.title == "She → Mary" and "known beforehand" in she.why


def test_every_code_has_its_words():
    codes = [*OBJECTIONS, *(f"binding: {ban}" for ban in get_args(Ban))]
    assert [code for code in codes if obstacle(code, None) == code] == []
    assert IN_WORDS.keys() == set(get_args(Reason))


def test_figures_and_long_names():
    assert [percent(p) for p in (0, 0.004, 0.5, 0.995, 1)] == [
        "under 0.1%",
        "0.4%",
        "50%",
        "99.5%",
        "over 99.9%",
    ]
    assert [len(short(text)) <= 40 for text in ("word " * 50, "x" * 500)] == [True, True]
    assert short("x" * 500).startswith("xxx")


def test_the_text_stays_text():
    document = ud("<b>Bob\x1b/NNP/2/nsubj came/VBD/0/root", "It/PRP/2/nsubj left/VBD/0/root")
    for algorithm in ("hobbs", "lappin-leass", "bfp", "log-linear"):
        explanation = anaphora.resolve(document, algorithm).explain()
        assert "<b>Bob" not in explanation.to_html() and "&lt;b&gt;Bob" in explanation.to_html()
        assert "\x1b" not in str(explanation)


def test_a_result_that_was_read_back_has_no_notes():
    assert notes_of(Resolution.from_dict(anaphora.resolve(ud(*RACE_A), "hobbs").to_dict())) == {}

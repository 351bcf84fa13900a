"""Small inputs that were cut from real documents, with their right rewrites."""

import json

import pytest

import anaphora

KINDS = [
    *("it_in_answer_to_who", "we_as_organisation", "unnamed_person", "speaker_nickname"),
    *("company_merged_with_its_product", "contract_defined_term_loses_its_capital"),
    *("idiom_on_its_own", "idiom_of_their_own", "idiom_it_refers_to_nothing", "filler"),
    *("quantified_antecedent_repeated", "name_cut_badly", "title_cut"),
]


@pytest.mark.parametrize("kind", KINDS)
def test_the_rewrite(data, kind):
    lines = (data / "real-cases.jsonl").read_text(encoding="utf-8").splitlines()
    cases = [case for case in map(json.loads, lines) if case["kind"] == kind]
    assert cases
    for case in cases:
        assert anaphora.resolve(case["text"]).rewrite(**case.get("options", {})) == case["rewritten"]


def test_the_it_that_answers_who_has_no_link():
    links = anaphora.resolve("Who opened the letter? It was the clerk.").links
    assert "It" not in [link.anaphor.text for link in links]

import pytest
from hypothesis import given
from hypothesis import strategies as st

from anaphora import Document
from anaphora.text.definitions import definitions_of


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("Norvex (“we,” “us” and the “Company”)", [[["we", "us", "Company"]]]),
        ("Norvex (hereinafter referred to as 'Seller')", [[["Seller"]]]),
        ('Ann and Bob ("Buyer" and "Seller")', [[[], ["Buyer"], ["Seller"]]]),
        ('both (each a "Party" and together the "Parties")', [[[], ["Parties"]]]),
        ('called the "Terms." "Action" means a step', [[["Action"]]]),
        ('"We" and "our" refer to Norvex', [[["We", "our"]]]),
        ('Wasser ("water")', []),
        ('a song (he hated "Yesterday")', []),
    ],
)
def test_terms_are_grouped_by_what_they_stand_for(text, terms):
    assert [definition.terms for definition in definitions_of(Document(text))] == terms


@given(st.lists(st.sampled_from([*"()\"“”', .", "We", "the ", " and ", " means", "A"]), max_size=30))
def test_any_definition_lies_in_its_text(pieces):
    text = "".join(pieces)
    for (start, end), terms, _ in definitions_of(Document(text)):
        assert 0 <= start < end <= len(text) and any(terms)

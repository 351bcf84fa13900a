import pytest
from prose import read, shown

LINE = "and so the line goes on for as long as a column of print is wide"


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("The trans-\nport of Hender-\n  son.", "The transport of Henderson ."),
        ("A soft\u00ad\nware of\ufb01ce.", "A software office ."),
        ("A well-\nknown Anglo-\nSaxon.", "A well - known Anglo - Saxon ."),
        ("State-of-the-\nart pre-\nand post-war.", "State - of - the - art pre - and post-war ."),
        ("A data-\nbase is a data-base.", "A data - base is a data - base ."),
        ("A long-\ning is a longing.", "A longing is a longing ."),
        ("Ana: How long-\nBen: A year.", "Ana : How long - ¶ Ben : A year ."),
        ("She and her\n\n12\n\n\fson left.\n\fThe end.", "She and her son left . ¶ The end ."),
    ],
)
def test_what_a_line_or_page_breaks_is_joined(text, words, end):
    assert shown(text.replace("\n", end)) == words


@pytest.mark.parametrize("notation", ["plain", "markdown", "html"])
def test_a_terminals_colours_are_left_out(notation):
    assert shown("\x1b[32mSue\x1b[0m left.", notation) == "Sue left ."


def test_a_joined_word_spans_both_of_its_parts():
    [word] = read("trans-\nport").tokens
    assert (word.start, word.end, word.text) == (0, 11, "transport")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("By Maria Okafor3 and Dr. Ito12, in May.", "By Maria Okafor and Dr. Ito , in May ."),
        ("It was an error.3 She left,4,5 then.", "It was an error . She left , then ."),
        ("The audit² by Ito† ended.¹⁰", "The audit by Ito ended ."),
        ("The audit3 ended.\n\n3 See the report.", "The audit ended . ¶ 3 See the report ."),
    ],
)
def test_footnote_marks_are_left_out(text, words):
    assert shown(text) == words


@pytest.mark.parametrize(
    "text", ["Notch1 binds Smad4", "Use Python3 or Amazon Route53", "CO2 in 5 m²", "a sha256 sum"]
)
def test_a_number_that_belongs_to_its_word_stays(text):
    assert shown(text) == text


@pytest.mark.parametrize("heading", ["6 Related Work", "3.1 Data and methods", "RESULTS", "Early life"])
def test_a_heading_that_touches_its_paragraphs_stands_apart(heading):
    found = shown(f"It starts {LINE}.\n{heading}\nQuery {LINE}.")
    assert found == f"It starts {LINE} . ¶ {heading} ¶ Query {LINE} ."


@pytest.mark.parametrize(
    "text",
    [
        f"It starts {LINE}.\nThe United States Supreme Court and the Federal Trade\nCommission {LINE}.",
        f"It starts {LINE} with\nThe Federal Trade\nCommission {LINE}.",
        f"It starts {LINE}.\nShe wrote to\nMaria {LINE}.",
    ],
)
def test_a_wrapped_line_is_no_heading(text):
    assert "¶" not in shown(text)

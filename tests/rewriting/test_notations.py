"""An edit is written in the source's notation, and harms no markup."""

import pytest

import anaphora
from anaphora import Document, Resolution

CUE = "00:00:01.000 --> 00:00:03.000"


def stored(text, name, pronoun, notation=None):
    """A result in which the last `pronoun` of a text points to the first `name`."""
    spans = [
        [text.index(name), text.index(name) + len(name)],
        [text.rindex(pronoun), text.rindex(pronoun) + len(pronoun)],
    ]
    forms = ["proper", "pronoun" if pronoun.isalpha() else "definite"]
    mentions = [
        {"start": start, "end": end, "form": form} for (start, end), form in zip(spans, forms, strict=True)
    ]
    record = {
        "text": text,
        "text_notation": notation,
        "entities": [{"type": "organization", "mentions": mentions}],
        "links": [{"anaphor": spans[1], "antecedents": [spans[0]]}],
    }
    return Resolution.from_dict(record)


@pytest.mark.parametrize(
    ("notation", "layout", "name", "written"),
    [
        ("html", "<p>{}</p>", "AT&amp;T", "AT&amp;T"),
        ("html", "<p>{}</p>", "AT&T", "AT&amp;T"),
        ("html", "<p>{}</p>", "Nestl&eacute;", "Nestl&eacute;"),
        ("html", "<p>{}</p>", "Acme<br>Tools", "Acme Tools"),
        ("html", "<p>{}</p>", "<code>Vec&lt;T&gt;</code>", "<code>Vec&lt;T&gt;</code>"),
        ("markdown", "{}", "AT&T", "AT&T"),
        ("markdown", "{}", "E*Trade", "E\\*Trade"),
        ("markdown", "{}", "\\_Acme\\_", "\\_Acme\\_"),
        ("markdown", "{}", "acme\\_corp", "acme\\_corp"),
        ("markdown", "{}", "acme_corp", "acme_corp"),
        ("markdown", "{}", "`Vec<*T>`", "`Vec<*T>`"),
        ("markdown", "{}", "Acme **Big** Tools", "Acme Big Tools"),
        ("markdown", "<div>{}</div>", "E*Trade", "E*Trade"),
        ("markdown", "| a |\n|-|\n| {} |", "Up\\|Down", "Up\\|Down"),
        ("subtitles", f"WEBVTT\n\n{CUE}\n{{}}", "AT&amp;T", "AT&amp;T"),
        ("subtitles", f"1\n{CUE}\n{{}}", "AT&T", "AT&T"),
        ("plain", "{}", "E*Trade", "E*Trade"),
    ],
)
def test_a_name_is_spelt_in_the_notation(notation, layout, name, written):
    text = layout.format(f"We like {name}. We use it daily.")
    assert stored(text, name, "it", notation).rewrite() == text.replace(" it ", f" {written} ")


def test_an_apostrophe_is_spelt_as_the_page_spells_it():
    text = "<p>Sue isn&rsquo;t here. Her van is. <b>She</b>&rsquo;s late.</p>"
    assert (
        anaphora.resolve(text).rewrite()
        == "<p>Sue isn&rsquo;t here. Sue&rsquo;s van is. <b>Sue</b> is late.</p>"
    )


@pytest.mark.parametrize("name", ["`vec`", "`Vec`", "my_vec"])
def test_code_keeps_its_case(name):
    text = f"{name} is a type. It grows, so we use it."
    assert stored(text, name, "It").rewrite() == text.replace("It", name)
    assert stored(text, name, "it").rewrite() == text.replace("use it", f"use {name}")


@pytest.mark.parametrize(
    ("text", "anaphor"),
    [
        ("Acme grew. See [it].\n\n[IT]: /a", "it"),
        ("# A\nAcme grew. See [[Using it]].", "it"),
        ("Acme grew. We like the **big** company.", "the **big** company"),
        ("> Acme grew. We like the\n> company.", "the\n> company"),
        (f"1\n{CUE}\nAcme grew. We like the\n\n2\n{CUE}\ncompany.", f"the\n\n2\n{CUE}\ncompany"),
        ('<p>Acme grew.</p><img alt="We like it">', "it"),
        ("<html><p>Acme grew.</p><img alt='We like it", "it"),
    ],
)
def test_no_edit_takes_markup_with_it(text, anaphor):
    assert stored(text, "Acme", anaphor).rewrite(descriptions=True) == text


def test_a_stored_result_keeps_the_notation_that_it_was_told():
    result = anaphora.resolve(Document("E*Trade grew. It hired us.", notation="markdown"))
    assert Resolution.from_dict(result.to_dict()).rewrite() == "E*Trade grew. E\\*Trade hired us."

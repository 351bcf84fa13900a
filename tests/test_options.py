"""Options, as keywords and as text."""

import inspect
import subprocess
import sys
from dataclasses import fields

import pytest
from hypothesis import given
from hypothesis import strategies as st

import anaphora
from anaphora import AnaphoraError, Document, Resolution, Resolver
from anaphora.centering.parameters import Parameters
from anaphora.options import parse_options
from anaphora.resolvers import load_specified
from anaphora.rewriting.edits import Options

EMPTY = Resolution(Document(""))


@pytest.mark.parametrize(
    ("function", "explained_by", "options"),
    [
        (anaphora.load, anaphora.load, Resolver),
        (anaphora.resolve, anaphora.load, Resolver),
        (Resolution.rewrite, Resolution.rewrite, Options),
        (Resolution.edits, Resolution.rewrite, Options),
        (Resolution.centering, Resolution.centering, Parameters),
    ],
)
def test_help_lists_every_option_with_its_default(function, explained_by, options):
    parameters = inspect.signature(function).parameters.values()
    keywords = {
        keyword.name: keyword.default for keyword in parameters if keyword.kind is keyword.KEYWORD_ONLY
    }
    defaults = {field.name: field.default for field in fields(options)}
    if function is anaphora.resolve:
        del defaults["processes"]  # which only a stream of texts can use
    assert keywords == defaults
    assert [name for name in keywords if f"    {name}: " not in explained_by.__doc__] == []


@pytest.mark.parametrize(
    ("function", "options"),
    [(EMPTY.rewrite, Options), (EMPTY.centering, Parameters), (anaphora.load, Resolver)],
)
def test_every_keyword_is_passed_on_and_checked(function, options):
    for field in fields(options):
        if field.name != "model":
            with pytest.raises(AnaphoraError, match=f"{field.name} cannot be"):
                function(**{field.name: 1j})


@pytest.mark.parametrize("name", ["treshold", "self"])
@pytest.mark.parametrize("function", [EMPTY.rewrite, EMPTY.edits, EMPTY.centering, anaphora.load])
def test_a_misspelt_option_is_told_the_right_ones(function, name):
    with pytest.raises(AnaphoraError, match=f"has no option '{name}': choose from"):
        function(**{name: 1})


def test_an_option_in_text_may_have_any_name():
    with pytest.raises(AnaphoraError, match="no option 'algorithm'"):
        load_specified("hobbs:algorithm=bfp")
    assert parse_options("split-vps=true,weights.non-adverbial=5") == {
        "split_vps": True,
        "weights": {"non-adverbial": "5"},
    }


@given(st.lists(st.sampled_from(["a=1", "a.b=1", "a=none", "a.b.c=", "=", ".=", "a", ""])))
def test_options_in_text_are_read_or_refused(pairs):
    try:
        options = parse_options(",".join(pairs))
    except AnaphoraError as error:
        assert "NAME=VALUE" in str(error) or "keep one" in str(error)
    else:
        assert options.keys() <= {"a", ""}


def test_importing_loads_no_heavy_library_but_numpy():
    heavy = {"jinja2", "rich", "onnxruntime", "scipy", "huggingface_hub", "markdown_it", "pyarrow", "torch"}
    heavy |= {"tokenizers", "charset_normalizer"}
    loaded = subprocess.check_output(
        [sys.executable, "-c", "import anaphora, sys; print(*sys.modules)"], text=True
    )
    assert heavy.intersection(loaded.split()) == set()

"""Chunks: where they end, what they name, and what they carry."""

import json
import random
from functools import cache
from itertools import pairwise

import pytest

import anaphora
from anaphora import AnaphoraError, Document, Resolution

VAN = "Susanna bought a van. She loves it.\n\nShe washed the van on Sunday. Then she went home."
MARKDOWN = """---
title: Anvils
---

# Acme

Acme makes anvils. It sells [heavy ones. See here](https://example.org/a "The list") to **Wile. He falls** a lot.

## Install

Run this:

```sh
pip install acme

acme --help
```

| Model | Weight |
|---|---|
| Small. It is cheap. | 5 kg |
| Large | 50 kg |

- Susanna wrote `a = b; c = d`. She left.
- She came back &amp; stayed.
"""
HTML = (
    "<html><head><style>p { color: red; } a { top: 0; }</style></head><body><h1>Acme</h1>"
    '<p>Susanna founded Acme. <a href="/a" title="One. Two">She ran it. She sold it.</a> She left.</p>'
    "<!-- a note. Another note --><h2>Later</h2><p>She came back, and she stayed.</p></body></html>"
)
SUBTITLES = (
    "1\r\n00:00:01,000 --> 00:00:02,000\r\nSusanna bought a van. She\r\n\r\n"
    "2\r\n00:00:02,000 --> 00:00:03,000\r\nloves it. She drives\r\nit daily.\r\n\r\n"
    "3\r\n00:00:04,000 --> 00:00:05,000\r\nShe is glad.\r\n"
)
ODD = "  \n Zoë’s e\u0301te\u0301 👩‍👩‍👧 was long. " + "x" * 70 + " She left.\r\n\r\n\r\n"


@cache
def resolved(text):
    return anaphora.resolve(text, workers=1)


def texts(text, size, **options):
    return [chunk.text for chunk in resolved(text).chunks(size, **options)]


def test_a_chunk_names_an_entity_once_and_carries_it():
    first, second = resolved(VAN).chunks(size=60)
    assert first.text == "Susanna bought a van. She loves it.\n\n"
    assert second.text == "Susanna washed the van on Sunday. Then she went home."
    assert second.span == (37, len(VAN))
    assert [(entity.name, entity.count) for entity in second.entities][:2] == [("Susanna", 2), ("a van", 1)]


def test_a_pronoun_with_a_rival_is_replaced():
    text = "Susanna is a pilot. Susanna thanked Maria, and then she flew home."
    [replaced] = resolved(text).edits(threshold=0)
    [chunk] = resolved(text).chunks(threshold=0)
    assert chunk.edits == (replaced,)


def test_the_options_are_those_of_rewrite():
    assert texts(VAN, 70, style="annotate")[1].startswith("She [Susanna] washed the van on Sunday. Then she ")
    talk = anaphora.resolve(Document.from_turns([("Ana", "I am late. I ran."), ("Ben", "I saw you.")]))
    [chunk] = talk.chunks(all_persons=True)
    assert chunk.text == talk.rewrite(all_persons=True) == "Ana is late. Ana ran.\nBen saw Ana."
    assert "Ana" in [entity.name for entity in talk.chunks()[0].entities]


def test_a_verb_changes_only_with_its_subject():
    text = "The family lived in Florence. They were poor."
    [chunk] = resolved(text).chunks(threshold=0)
    assert chunk.text == "The family lived in Florence. The family was poor."


def test_spans_may_overlap_in_any_order_and_cut_no_edit():
    chunks = resolved(VAN).chunks(spans=[(22, 35), [0, 35], (23, 35), (5, 5)])
    assert [chunk.text for chunk in chunks] == ["Susanna loves the van.", VAN[:35], "he loves the van.", ""]


@pytest.mark.parametrize("text", [VAN, MARKDOWN, HTML, SUBTITLES, ODD, " \n", ""])
def test_chunks_cover_the_text_within_their_size(text):
    for size in [1, 2, 7, *random.Random(0).sample(range(8, 300), 25)]:
        chunks = resolved(text).chunks(size)
        assert "".join(text[chunk.start : chunk.end] for chunk in chunks) == text
        for chunk in chunks:
            assert 0 < len(chunk.text) <= size and chunk.end - chunk.start <= size
            restored = chunk.text
            for edit in reversed(chunk.edits):
                assert restored[edit.new_start : edit.new_end] == edit.replacement
                restored = restored[: edit.new_start] + edit.original + restored[edit.new_end :]
            assert restored == text[chunk.start : chunk.end]


@pytest.mark.parametrize(
    ("text", "construct"),
    [
        (MARKDOWN, "---\ntitle: Anvils\n---"),
        (MARKDOWN, '[heavy ones. See here](https://example.org/a "The list")'),
        (MARKDOWN, "**Wile. He falls**"),
        (MARKDOWN, "```sh\npip install acme\n\nacme --help\n```"),
        (MARKDOWN, MARKDOWN[MARKDOWN.index("| Model") : MARKDOWN.index("\n\n- Susanna")]),
        (MARKDOWN, "| Small. It is cheap. | 5 kg |"),
        (MARKDOWN, "`a = b; c = d`"),
        (HTML, "<style>p { color: red; } a { top: 0; }</style>"),
        (HTML, '<a href="/a" title="One. Two">'),
        (HTML, '<a href="/a" title="One. Two">She ran it. She sold it.</a>'),
        (HTML, "<!-- a note. Another note -->"),
        (SUBTITLES, "2\r\n00:00:02,000 --> 00:00:03,000\r\nloves it. She drives\r\nit daily."),
        (ODD, "👩‍👩‍👧"),
    ],
)
def test_markup_that_fits_is_never_cut(text, construct):
    start = text.index(construct)
    for size in range(len(construct) + 2, len(construct) + 120, 3):
        cuts = [chunk.end for chunk in resolved(text).chunks(size, threshold=1)]
        assert not [cut for cut in cuts if start < cut < start + len(construct)], size


def test_a_heading_goes_with_what_follows():
    assert [text[:10] for text in texts(MARKDOWN, 230)][:2] == ["---\ntitle:", "## Install"]
    assert texts(HTML, 240)[1].startswith("<h2>Later</h2><p>Susanna came back, and she stayed.")


def test_a_sentence_that_fits_is_never_cut():
    text = "Susanna left. She took the long road to the coast, and stayed there for a week. Nobody minded."
    for size in range(75, len(text)):
        assert all(piece.rstrip().endswith(".") for piece in texts(text, size))
    assert texts(text, 55)[1] == "Susanna took the long road to the coast, "


def test_a_sentence_parts_from_the_code_that_starts_or_ends_its_document():
    code, sentence = "```sh\npip install acme --upgrade\n```", "Run this at home, and then go to work."
    assert texts(f"{code}\n\n{sentence}\n\n{code}", 60) == [f"{code}\n\n", f"{sentence}\n\n", code]


def test_a_chunk_does_not_grow_with_its_document():
    chunks = resolved("Susanna bought a van. She loves it.\n\n" * 30).chunks(40)
    sizes = [len(json.dumps(chunk.to_dict())) for chunk in chunks]
    assert len(chunks) == 30 and max(sizes) < 250
    assert all(before.end == after.start for before, after in pairwise(chunks))


def test_a_stored_result_has_the_same_chunks():
    stored = Resolution.from_dict(resolved(VAN).to_dict())
    assert [chunk.text for chunk in stored.chunks(60)] == texts(VAN, 60)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"size": 0}, "size cannot be 0"),
        ({"size": 2.5}, "size cannot be 2.5"),
        ({"size": True}, "size cannot be True"),
        ({"size": 9, "spans": []}, "not both"),
        ({"spans": [(0, 999)]}, r"\(0, 999\) is no span"),
        ({"spans": [(5, 2)]}, "is no span"),
        ({"spans": [(-1, 2)]}, "is no span"),
        ({"spans": (0, 5)}, "a pair of offsets"),
        ({"spans": ["Susanna"]}, "a pair of offsets"),
        ({"treshold": 1}, "no option 'treshold'"),
    ],
)
def test_bad_arguments_are_named(arguments, cause):
    with pytest.raises(AnaphoraError, match=cause):
        resolved(VAN).chunks(**arguments)

"""Properties of the step from a source to its prose."""

import html
import json
import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from prose import read, shown

import anaphora
from anaphora import Document, Mention, Resolution
from anaphora.core.validation import check_document
from anaphora.formats.completion import with_every_word

SENTENCES = [
    "Sue bought a van, and she loves it.",
    "Her son drives it to his school.",
    "AT&T hired Tom O’Neill, but it didn’t pay him.",
    "“I will pay,” the sailor said, “and my wife will too.”",
    '"You are late," Renée told Omar.',
    "She’s glad that they came.",
    "The girls lost their ball when it fell into the river.",
    "E*Trade said that its fees were < 5 dollars.",
    "Dr. Ito met Priya, and they shared a taxi.",
]


def as_text(paragraphs, chance):
    return "\n\n".join(" ".join(words) for words in paragraphs)


def as_markdown(paragraphs, chance):
    blocks = ["---\ntitle: Her van\n---"]
    for words in paragraphs:
        opener, indent = chance.choice([("", ""), ("> ", "> "), ("- ", "  ")])
        block, space = opener, ""
        for word in words:
            marks = ["{}", "{}", "*{}*", "**{}**", "[{}](/her/it)", "[{}][it]", "<b title='he'>{}</b>"]
            block += space + chance.choice(marks).format(re.sub(r"[*<]", r"\\\g<0>", word))
            space = chance.choice([" ", " ", " ", " <!-- he --> ", f"\n{indent}"])
        blocks += block, "```\nShe loves it.\n```"
    return "\n\n".join([*blocks, "[it]: /her/van"])


def as_html(paragraphs, chance):
    blocks = ["<!DOCTYPE html>"]
    for words in paragraphs:
        block = ""
        for word in words:
            escaped = (
                html.escape(word).encode(chance.choice(["ascii", "utf-8"]), "xmlcharrefreplace").decode()
            )
            block += chance.choice(["{}", "{}", "<em>{}</em>", '<a\n title="She loves it">{}</a>']).format(
                escaped
            )
            block += chance.choice([" ", " ", "\n    ", "\n\n", " <!-- he --> "])
        blocks += (
            chance.choice(["<p>{}</p>", "<LI>{}", "<div>{}</div>"]).format(block),
            "<pre>She loves it.</pre>",
        )
    return "\n".join(blocks)


def as_subtitles(paragraphs, chance):
    is_vtt = chance.random() < 0.5
    cues = []
    for words in paragraphs:
        for number, word in enumerate(words):
            word = chance.choice(["{}", "{}", "<i>{}</i>"]).format(
                html.escape(word, quote=False) if is_vtt else word
            )
            if number == 0:
                cues.append(f"- {word}")
            elif chance.random() < 0.25:
                cues.append(word)
            else:
                cues[-1] += chance.choice("   \n") + word
    timing = "00:00:01.000 --> 00:00:02.000" if is_vtt else "00:00:01,000 --> 00:00:02,000"
    head = "WEBVTT\n\n" if is_vtt else ""
    return head + "".join(f"{number}\n{timing}\n{cue}\n\n" for number, cue in enumerate(cues, 1))


def by_words(result):
    """The links and names, in terms that do not depend on the notation."""
    covering = result.document.covering
    links = [
        (
            covering(link.anaphor.span),
            [covering(mention.span) for mention in link.antecedents],
            link.probability,
        )
        for link in result.links
    ]
    return links, [entity.name for entity in result.entities]


@pytest.mark.parametrize(
    ("seed", "algorithm"), list(enumerate(["neural"] * 12 + ["hobbs", "mention-pair"] * 2))
)
def test_the_same_prose_gives_the_same_links_and_rewrite_in_every_notation(seed, algorithm):
    chance = random.Random(seed)
    paragraphs = [" ".join(chance.sample(SENTENCES, 2)).split() for _ in range(2)]
    expected = anaphora.resolve(as_text(paragraphs, chance), algorithm)
    assert expected.links
    for notation, write in {"markdown": as_markdown, "html": as_html, "subtitles": as_subtitles}.items():
        text = write(paragraphs, chance).replace("\n", chance.choice(["\n", "\r\n"]))
        result = anaphora.resolve(Document(text, notation=chance.choice([notation, None])), algorithm)
        assert by_words(result) == by_words(expected), text
        assert all(text[m.start : m.end] == m.text for entity in result.entities for m in entity.mentions)
        assert shown(result.rewrite(), notation) == shown(expected.rewrite())
        assert Resolution.from_dict(json.loads(json.dumps(result.to_dict()))).rewrite() == result.rewrite()


PIECES = [
    *(
        "Sue",
        "she",
        "her",
        "van",
        "I",
        "Ana: ",
        "Ben (Ops): ",
        "Okafor3",
        "a-\nb",
        "é",
        "ﬁ",
        "\u00ad",
        "\0",
        "\ud800",
    ),
    *(
        " ",
        " ",
        "    ",
        "\t",
        "\n",
        "\n",
        "\n\n",
        "\r\n",
        "\r",
        "\f",
        "\u00a0",
        "\u2028",
        "\ufeff",
        "\x1c",
        "İ",
    ),
    *"*_`~[]()<>&;#|\\!-=:.\"'{}",
    *(
        "**",
        "```",
        "~~~",
        "# ",
        "> ",
        "- ",
        "1. ",
        "](a)",
        "[a]: b\n",
        "![",
        "|-|-|\n",
        "\\|",
        "http://a.b/c",
        "[^1]",
    ),
    *(
        "<p>",
        "</p>",
        "<b>",
        "<br>",
        "<q>",
        "<sup>1</sup>",
        "<code>",
        "</code>",
        "<script>",
        "</script>",
        "<a b='",
    ),
    *("<!--", "-->", "<![", "</>", "<?", "&amp;", "&#0;", "&#1;", "&#xD800;", "&nvlt;", "&fjlig;", "&copy"),
    *("WEBVTT\n\n", "\n00:01.000 --> 00:02.000\n", "<v Ana>", "NOTE ", "10:42", " [3]\n"),
]
SOURCES = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)
NOTATIONS = st.sampled_from([None, "plain", "markdown", "html", "subtitles"])


def check_places(text, notation):
    document = read(text, notation)
    check_document(document)
    prose = document.prose
    assert len(prose.text) == len(prose.starts) == len(prose.ends)
    assert list(prose.starts) == sorted(prose.starts) and list(prose.ends) == sorted(prose.ends)
    for character, start, end in zip(prose.text, prose.starts, prose.ends, strict=True):
        assert end - start != 1 or character.isspace() or text[start] in (character, "ﬁ")
    for token in document.tokens:
        assert token.text in prose.text[slice(*prose.from_source((token.start, token.end)))]


@settings(max_examples=600)
@given(SOURCES, NOTATIONS)
def test_any_source_gives_words_in_order_at_their_places(text, notation):
    check_places(text, notation)


def visible(text):
    return "".join(filter(str.isprintable, "".join(text.split())))


@settings(max_examples=80)
@given(SOURCES, SOURCES, NOTATIONS)
def test_any_source_is_resolved_written_and_rewritten(before, after, notation):
    text = f"{before} Sue bought a van. She loves it. {after}".replace("\ud800", "")
    result = anaphora.resolve(Document(text, notation=notation))
    for edit in result.edits(threshold=0, all_persons=True):
        assert edit.original == text[edit.start : edit.end] and edit.original.isalpha()
    words = with_every_word(result.document).tokens
    assert visible("".join(word.text for word in words)) == visible(text)


def test_the_callers_mentions_may_lie_in_markup():
    text = '<img alt="Sue loves her van">'
    mentions = (Mention(10, 13, "Sue"), Mention(20, 23, "her"))
    [link] = anaphora.resolve(Document(text, mentions=mentions)).links
    assert (link.anaphor.text, link.antecedents[0].text) == ("her", "Sue")


@pytest.mark.parametrize(
    ("name", "notation", "changes"),
    [
        ("markup.html", "html", {}),
        ("markup.md", "markdown", {"[her page]": "[Sue's page]"}),
        ("stray-address.txt", None, {"She loves it": "Sue loves the van"}),
        ("subtitles.srt", "subtitles", {"She": "Sue", " it": " the van", "her": "Sue's"}),
    ],
)
def test_files_that_were_once_misread(data, name, notation, changes):
    text = expected = (data / "failing-files" / name).read_text(encoding="utf-8")
    for old, new in changes.items():
        expected = expected.replace(old, new)
    assert anaphora.resolve(Document(text, notation=notation)).rewrite() == expected
    assert anaphora.resolve(text).rewrite() == expected


def test_more_files_that_were_once_misread(data):
    def resolved(name):
        return anaphora.resolve((data / "failing-files" / name).read_text(encoding="utf-8"))

    assert {"Sue", "a van"} <= {entity.name for entity in resolved("stray-tag.txt").entities}
    assert [turn.speaker for turn in resolved("play.txt").document.turns] == ["Jack", "Cecily"] * 2
    rewritten = resolved("entities.html").rewrite(all_persons=True, threshold=0)
    assert "&ldquo;The sailor will pay,&rdquo;" in rewritten and " is glad." in rewritten


def test_real_cases_of_input(data):
    kinds = ("html_", "pdf_", "label_", "teams_", "earnings_")
    lines = (data / "real-cases.jsonl").read_text(encoding="utf-8").splitlines()
    cases = [case for case in map(json.loads, lines) if case["kind"].startswith(kinds)]
    assert cases
    for case in cases:
        assert anaphora.resolve(case["text"]).rewrite(**case.get("options", {})) == case["rewritten"], case[
            "kind"
        ]

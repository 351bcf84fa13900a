import itertools
import json
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import CONLL, CONLLU, chains, one

import anaphora
from anaphora import AnaphoraError, Document, Mention, Resolution, Sentence, Token
from anaphora.core.validation import LONGEST_TEXT
from anaphora.network.graphs import Graph

VAN = "Sue bought a van. She loves it."
FILLER = "Rain fell on the hills all night. The roads flooded, and the trains stopped. "


def check(result, text):
    """What holds for every result."""
    assert result.text == text
    mentions = [mention for entity in result.entities for mention in entity.mentions]
    assert len({mention.span for mention in mentions}) == len(mentions)
    for mention in mentions:
        assert mention.text == text[mention.start : mention.end] != ""
        assert mention.start <= mention.head[0] < mention.head[1] <= mention.end
    entity_of = {mention: entity.id for entity in result.entities for mention in entity.mentions}
    for link in result.links:
        is_shared = {entity_of[link.anaphor]} == {entity_of[part] for part in link.antecedents}
        assert is_shared == (len(link.antecedents) == 1)
        assert 0 < link.probability <= 1
    assert sum(len(link.antecedents) == 1 for link in result.links) == len(mentions) - len(result.entities)
    assert Resolution.from_dict(json.loads(json.dumps(result.to_dict()))) == result


def test_the_documented_record():
    record = anaphora.resolve(VAN).to_dict()
    assert (record["version"], record["id"], record["text"]) == (1, None, VAN)
    assert record["entities"][0] == {
        "id": 0,
        "name": "Sue",
        "type": "person",
        "aliases": ["Sue"],
        "pronouns": {"she": 1},
        "count": 2,
        "mentions": [
            {"start": 0, "end": 3, "head": [0, 3], "text": "Sue", "form": "proper"},
            {"start": 18, "end": 21, "head": [18, 21], "text": "She", "form": "pronoun"},
        ],
    }
    links = [(link["anaphor"], link["antecedents"]) for link in record["links"]]
    assert links == [([18, 21], [[0, 3]]), ([28, 30], [[11, 16]])]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I met Sue and John. She waved.", ["Sue", "She"]),
        ("I met Sue and John. They waved.", ["Sue and John", "They"]),
        ("John said that Bill bought himself an ice cream.", ["Bill", "himself"]),
        ("John said that Bill bought him an ice cream.", ["John", "him"]),
        ("Microsoft released a new version. They hope to sell it.", ["Microsoft", "They"]),
        ("Priya's bike was stolen, so she walked.", ["Priya", "she"]),
        ("Sue is a pilot. She flies to Oslo.", ["Sue", "She"]),
    ],
)
def test_easy_cases(text, expected):
    assert expected in chains(anaphora.resolve(text))


def test_a_pleonastic_it_has_no_link():
    assert anaphora.resolve("Tom bought a coat. It is important to stay warm.").links == ()


def test_a_pronoun_may_point_ahead():
    [link] = anaphora.resolve("Before she boarded the ferry, Lucia bought a sandwich.").links
    assert (link.anaphor.text, link.antecedents[0].text) == ("she", "Lucia")


def test_schemes_differ_in_what_a_mention_is():
    text = "Sue is a pilot. She bought a lamp and she loves it."
    found = {
        scheme: chains(anaphora.resolve(text, scheme=scheme)) for scheme in ("gum", "ontonotes", "litbank")
    }
    assert found["gum"] == [["Sue", "a pilot", "She", "she"], ["a lamp", "it"]]
    assert found["ontonotes"] == [["Sue", "She", "she"], ["a lamp", "it"]]
    assert found["litbank"] == [["Sue", "She", "she"]]


def test_singletons_come_only_on_request():
    assert chains(anaphora.resolve("Sue bought a van.")) == []
    assert chains(anaphora.resolve("Sue bought a van.", singletons=True)) == [["Sue"], ["a van"]]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("Ilse Varga (1902-1988) taught physics. She never married.", "Ilse Varga"),
        ("I rang the landlord, who lives abroad. He did not answer.", "the landlord"),
        ("I rang the man who owns the flat. He did not answer.", "the man who owns the flat"),
    ],
)
def test_a_mention_ends_before_a_remark_about_it(text, first):
    assert chains(anaphora.resolve(text))[0][0] == first


def test_a_name_leaves_out_what_is_said_in_passing():
    text = "Dorothea Lindqvist (née Falk), a botanist who lived in Uppsala, catalogued mosses. She retired."
    assert anaphora.resolve(text).entities[0].name == "Dorothea Lindqvist"


@pytest.mark.parametrize("text", ["", " \r\n", "\ufeff", "Thanks", "...", "\x00"])
def test_a_text_without_coreference_gives_an_empty_result(text):
    result = anaphora.resolve(text)
    assert (result.text, result.entities, result.links) == (text, (), ())


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + VAN,
        "Sue bought a\r\nvan. She\r\nloves it.\r\n",
        "Sue\u00a0bought  a van.\tShe loves\u200b it.",
        "Sue \x07bought a van. \x00She loves it.",
    ],
)
def test_spacing_and_invisible_characters_change_nothing(text):
    result = anaphora.resolve(text)
    check(result, text)
    assert [entity.name for entity in result.entities] == ["Sue", "a van"]
    assert [link.probability for link in result.links] == [
        link.probability for link in anaphora.resolve(VAN).links
    ]


def test_offsets_count_code_points():
    text = "🎉👩‍🔬 Zoe\u0308 won the prize 🏆 and she thanked the jury."
    result = anaphora.resolve(text)
    check(result, text)
    assert [text[slice(*mention.head)] for mention in result.entities[0].mentions] == ["Zoe\u0308", "she"]


PARTS = [
    "Sue",
    "Tom",
    " ",
    " ",
    " ",
    "she",
    "his",
    "it",
    "and",
    "saw",
    "the van",
    ".",
    '"',
    "\n\n",
    "[SEP]",
    "\ud800",
]


@settings(max_examples=150)
@given(st.lists(st.sampled_from(PARTS) | st.text(max_size=3), max_size=40).map(" ".join), st.booleans())
def test_any_text_gives_a_sound_result(text, singletons):
    check(anaphora.resolve(text, singletons=singletons), text)


@pytest.mark.parametrize(
    "text", ["a" * 200_000, "he she it " * 700, "(" * 3000, "x." * 3000, "a" + "\u0301" * 50_000]
)
def test_endless_words_and_sentences_give_a_result(text):
    check(anaphora.resolve(text), text)


@pytest.mark.parametrize("sentences", [30, 250])
def test_links_cross_windows(sentences):
    text = (
        f"Ingrid Halvorsen opened the shop. {FILLER * sentences}Ingrid Halvorsen closed the shop. She left."
    )
    result = anaphora.resolve(text)
    check(result, text)
    assert chains(result)[0] == ["Ingrid Halvorsen", "Ingrid Halvorsen", "She"]


def test_a_result_depends_on_neither_neighbours_nor_workers():
    texts = [VAN, "", FILLER * 60 + VAN, "Tom lost his keys."] * 3
    alone = [anaphora.resolve(text, workers=1) for text in texts]
    assert list(anaphora.load(workers=3).pipe(texts)) == alone
    assert anaphora.resolve(texts[2], workers=3) == alone[2]


def test_pipe_is_lazy_and_keeps_what_came_before_a_failure():
    assert next(anaphora.load().pipe(itertools.repeat(VAN))).text == VAN

    def texts():
        yield from [VAN, VAN]
        raise OSError("gone")

    results = anaphora.load(workers=2).pipe(texts())
    assert [next(results).text, next(results).text] == [VAN, VAN]
    with pytest.raises(OSError, match="gone"):
        next(results)


def test_progress_adds_up_to_the_whole():
    shares = []
    anaphora.load()(FILLER * 60, progress=shares.append)
    assert len(shares) > 1 and sum(shares) == pytest.approx(1)


def test_given_tokens_trees_and_speakers_are_kept():
    document = one(CONLLU).document
    assert anaphora.resolve(document).document == document
    document = one(CONLL).document
    result = anaphora.resolve(document)
    assert result.document.sentences == document.sentences
    assert [token.xpos for token in result.document.tokens] == [token.xpos for token in document.tokens]
    assert result.document.parsed


def test_given_mentions_are_the_only_ones():
    mentions = Mention(0, 3, "Sue"), Mention(4, 10, "bought"), Mention(18, 21, "She")
    assert chains(anaphora.resolve(Document(VAN, mentions=mentions), singletons=True)) == [
        ["Sue", "She"],
        ["bought"],
    ]


def test_a_given_sentence_longer_than_a_window_is_one_tree():
    tokens = tuple(Token(4 * i, 4 * i + 3, "dog") for i in range(800))
    result = anaphora.resolve(Document("dog " * 800, tokens=tokens, sentences=(Sentence(range(800)),)))
    assert [token.head for token in result.document.tokens].count(anaphora.ROOT) == 1


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: anaphora.load("hobs"), "unknown algorithm 'hobs': choose from neural"),
        (lambda: anaphora.load(scheme="ace"), "choose from gum, litbank, ontonotes"),
        (lambda: anaphora.load(singleton=True), "no option 'singleton': choose from .*singletons"),
        (lambda: anaphora.load(workers=0), "from 1 up"),
        (lambda: anaphora.load(model="nowhere"), "cannot open the model folder nowhere"),
        (lambda: anaphora.resolve("a" * (LONGEST_TEXT + 1)), "the limit is 10,000,000"),
        (lambda: anaphora.resolve(Document("ab", tokens=(Token(0, 3, "abc"),))), "token 0"),
        (lambda: anaphora.resolve(Document("ab", mentions=(Mention(1, 9, "b"),))), "outside the text"),
        (lambda: Resolution.from_dict({"version": 2}), "version 2"),
        (
            lambda: Resolution.from_dict({"text": "a", "entities": [{"mentions": [{"start": 0, "end": 2}]}]}),
            "not at",
        ),
    ],
)
def test_errors_name_the_value_and_the_way_out(call, message):
    with pytest.raises(AnaphoraError, match=message):
        call()


def test_wrong_types_are_refused():
    with pytest.raises(TypeError, match="not bytes"):
        anaphora.resolve(b"Sue")
    with pytest.raises(TypeError, match="iterable of texts"):
        anaphora.load().pipe(VAN)


def test_inference_needs_no_torch_and_turns_telemetry_off():
    script = (
        "import os, sys; os.environ.pop('ORT_DISABLE_TELEMETRY', None); import anaphora;"
        "assert 'onnxruntime' not in sys.modules; anaphora.resolve('Sue left.');"
        "print({'torch', 'transformers', 'scipy'} & set(sys.modules), os.environ['ORT_DISABLE_TELEMETRY'])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set() 1\n"


def test_explaining_does_not_run_the_network_again(monkeypatch):
    result = anaphora.resolve("Sue bought a van. She loves it. " * 80)
    monkeypatch.setattr(Graph, "__call__", None)
    assert [step.antecedents for step in result.explain().steps] == [
        link.antecedents for link in result.links if link.anaphor.form == "pronoun"
    ]

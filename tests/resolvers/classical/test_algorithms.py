"""What holds for every algorithm."""

import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from trees import answers, penn, steps, ud

import anaphora
from anaphora import AnaphoraError, Document, Resolution, Sentence, Token
from anaphora.formats.penn import read_penn
from anaphora.resolvers import ALGORITHMS

CLASSICAL = [name for name in ALGORITHMS if name != "neural"]
RACE = "Sue drives an Alfa Romeo. She drives too fast. Mary races her on weekends. "
TEXTS = {
    "car": "John saw a beautiful Integra at the dealership. He showed it to Bob. He bought it.",
    "mgb": "John saw a beautiful MGB at the dealership. He showed it to Bob. He bought it.",
    "race a": RACE + "She goes to Laguna Seca.",
    "race b": RACE + "She often beats her.",
    "shop": "Bob opened a new bike shop last week. John took a look at the road bikes in his shop. He ended up buying one.",
}
SPECIFIED = [
    *(
        (name, "car", "John Integra John Integra")
        for name in ("hobbs", "lappin-leass", "bfp", "lrc", "lrc-f")
    ),
    *((name, "mgb", "John MGB John MGB") for name in ("hobbs", "bfp")),
    *((name, "race a", "Sue Sue Sue") for name in ("lappin-leass", "bfp")),
    *((name, "race a", "Sue Sue Mary") for name in ("s-list", "lrc", "lrc-f")),
    ("lappin-leass", "race b", "Sue Sue Sue Mary"),
    *((name, "race b", "Sue Sue Mary Sue") for name in ("bfp", "s-list", "lrc", "lrc-f")),
    ("bfp", "shop", "Bob Bob"),
    *((name, "shop", "John John") for name in ("lrc", "lrc-f")),
]


@pytest.mark.parametrize(("algorithm", "text", "expected"), SPECIFIED)
def test_the_textbook_examples_from_raw_text(algorithm, text, expected):
    assert answers(anaphora.resolve(TEXTS[text], algorithm)) == expected.split()


def test_salience_and_transitions_from_raw_text():
    table = steps(anaphora.resolve(TEXTS["car"], "lappin-leass"), "salience")[1].rows
    weights = {row["entity"].text: row["weight"] for row in table}
    assert (weights["John"], weights["Bob"]) == (465, 270)
    utterances = anaphora.resolve(TEXTS["race b"], "bfp").centering().utterances
    assert [utterance.transition for utterance in utterances] == [None, "continue", "retain", "smooth-shift"]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_every_pronoun_is_explained_as_it_was_decided(algorithm):
    result = anaphora.resolve("Sue bought a van. She loves it. It is raining, and I saw them.", algorithm)
    found = {step.mention.span: step for step in steps(result) if step.mention.form == "pronoun"}
    assert [step.mention.text for _, step in sorted(found.items())] == ["She", "it", "It", "I", "them"]
    links = {link.anaphor.span: [mention.span for mention in link.antecedents] for link in result.links}
    for span, step in found.items():
        assert [mention.span for mention in step.antecedents] == links.get(span, [])
        assert step.antecedents or step.reason
    assert "She → Sue" in str(result.explain()) and "It has no link" in str(result.explain())
    assert json.loads(json.dumps(result.explain().to_dict()))["algorithm"] == algorithm
    assert (result.links[0].probability is None) == (algorithm in CLASSICAL[:6])


def sound(result):
    entity_of = {mention.span: entity.id for entity in result.entities for mention in entity.mentions}
    assert all(entity_of[link.anaphor.span] == entity_of[link.antecedents[0].span] for link in result.links)
    assert len(result.links) == len(entity_of) - len(result.entities)
    assert Resolution.from_dict(result.to_dict()) == result
    assert isinstance(str(result.explain()), str)
    assert result.centering(utterance="clause", traces=True, bridging=True).shares
    assert isinstance(result.rewrite(), str)


WORDS = {
    "John": "NNP", "Sue": "NNP", "dog": "NN", "boys": "NNS", "he": "PRP", "her": "PRP$", "it": "PRP", "they": "PRP",
    "himself": "PRP", "saw": "VBD", "is": "VBZ", "and": "CC", "of": "IN", "who": "WP", ",": ",", "'s": "POS",
    "each": "DT", "other": "JJ",
}  # fmt: skip
DEPRELS = [
    "nsubj", "obj", "iobj", "obl", "nmod", "nmod:poss", "conj", "cc", "case", "cop", "xcomp", "ccomp", "acl:relcl",
    "appos", "punct", "expl", "det", "flat", "mark",
]  # fmt: skip


@pytest.mark.parametrize("seed", range(40))
def test_any_dependency_tree_gives_a_sound_result(seed):
    rng = random.Random(seed)
    sentences = []
    for _ in range(4):
        order = rng.sample(range(size := rng.randint(1, 12)), size)
        heads = {word: rng.choice(order[:i]) + 1 if i else 0 for i, word in enumerate(order)}
        words = rng.choices(list(WORDS), k=size)
        sentences.append(
            " ".join(
                f"{w}/{WORDS[w]}/{heads[i]}/{rng.choice(DEPRELS) if heads[i] else 'root'}"
                for i, w in enumerate(words)
            )
        )
    for algorithm in CLASSICAL:
        sound(anaphora.resolve(ud(*sentences), algorithm, singletons=bool(seed % 2)))


LEAVES = st.sampled_from([f"({tag} {text})" for text, tag in WORDS.items()] + ["(-NONE- *-1)"])
LABELS = st.sampled_from(["S", "NP", "NP-SBJ-1", "VP", "PP", "SBAR", "ADJP", "FRAG", "WHNP", "SINV"])
TREES = st.recursive(
    LEAVES,
    lambda inner: st.builds(
        lambda label, children: f"({label} {' '.join(children)})",
        LABELS,
        st.lists(inner, min_size=1, max_size=5),
    ),
)


@settings(max_examples=150)
@given(st.lists(TREES, min_size=1, max_size=3), st.sampled_from(list(ALGORITHMS)))
def test_any_phrase_tree_gives_a_sound_result(trees, algorithm):
    [given] = read_penn("\n".join(trees), "test")
    result = anaphora.resolve(given.document, algorithm)
    assert result.document.parsed or not result.document.tokens
    if algorithm != "neural":
        sound(result)


@pytest.mark.parametrize("algorithm", CLASSICAL)
def test_deep_trees_fragments_and_empty_texts(algorithm):
    deep = " ".join(f"he/PRP/{i + 2}/nsubj said/VBD/{i}/{'ccomp' if i else 'root'}" for i in range(0, 600, 2))
    assert len(anaphora.resolve(ud(deep, "Him/PRP/0/root"), algorithm).links) > 0
    nested = "(S (NP (PRP he)) (VP (VBD said) " * 140 + "(NP (PRP it))" + "))" * 140
    assert anaphora.resolve(penn(nested), algorithm).text.endswith("it")
    assert anaphora.resolve("", algorithm).entities == anaphora.resolve("Thanks!", algorithm).entities == ()
    tokens = tuple(Token(4 * i, 4 * i + 3, "dog") for i in range(1001))
    with pytest.raises(AnaphoraError, match="sentence 1 has 1,001 words"):
        anaphora.resolve(
            Document("dog " * 1001, tokens=tokens, sentences=(Sentence(range(1001)),)), algorithm
        )


@pytest.mark.parametrize(
    ("algorithm", "options", "message"),
    [
        ("hobbs", {"windows": 1}, "no option 'windows': choose from .*window"),
        ("hobbs", {"window": -1}, "window cannot be -1"),
        ("bfp", {"ranking": "best"}, "choose from role, surface, givenness, thematic"),
        ("lappin-leass", {"weights": {"subjekt": 1}}, "choose from recency, subject"),
        ("hobbs", {"selection": {"eat": {"object": ["cake"]}}}, "'cake'"),
        ("hobbs", {"selection": "nowhere.json"}, "nowhere.json: cannot be read"),
        ("log-linear", {"model": "nowhere"}, "cannot open the model folder nowhere"),
    ],
)
def test_bad_options_name_the_valid_ones(algorithm, options, message):
    with pytest.raises(AnaphoraError, match=message):
        anaphora.load(algorithm, **options)

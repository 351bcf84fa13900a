"""What holds for every algorithm, and the learned ones."""

import json
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import CONLLU, chains
from trees import CAR, answers, penn, steps, ud

import anaphora
from anaphora import AnaphoraError, Document, Resolution, Sentence, Token
from anaphora.formats.penn import read_penn
from anaphora.resolvers import ALGORITHMS
from anaphora.resolvers.classical.features import PAIR_FEATURES, PRONOUN_FEATURES, Describer, similarities
from anaphora.resolvers.classical.linear import LinearModel, Parameters, write_parameters
from anaphora.resolvers.classical.questions import pair_questions, pronoun_questions
from anaphora.resolvers.classical.state import State
from anaphora.training.fit.linear import log_linear, naive_bayes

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
    assert [own.transition for own in utterances] == [None, "continue", "retain", "smooth-shift"]


def described(state, question, features):
    rows = Describer(state).rows([question], features).tolist()
    return {
        own.markable.mention.text: {
            name: values[i] for (name, values), i in zip(features.items(), row, strict=True)
        }
        for own, row in zip(question[1], rows, strict=True)
    }


def test_the_features_of_he_in_the_third_sentence():
    state = State(penn(*CAR))
    found = described(state, list(pronoun_questions(state, 4))[2], PRONOUN_FEATURES)
    assert {name: " ".join(found[name].values()) for name in ("He", "it", "Bob", "John")} == {
        "He": "1 1 1 1 1 0 subject pronoun",
        "it": "1 1 0 0 1 1 object pronoun",
        "Bob": "1 1 1 1 1 2 PP proper",
        "John": "1 1 1 1 2 3 subject proper",
    }


def test_edit_similarity():
    ante, ana = similarities(["mr. powell", "colin powell"], ["powell", "he"])
    assert (ante.round(2).tolist(), ana.round(2).tolist()) == ([60, 8.33], [33.33, -450])


def test_the_features_of_a_pair_and_names_beyond_the_window():
    document = ud(
        "Colin/NNP/3/nsubj Powell/NNP/1/flat sued/VBD/0/root Microsoft/NNP/3/obj the/DT/6/det company/NN/4/appos",
        "Rain/NN/2/nsubj fell/VBD/0/root",
        "Mr./NNP/2/nmod:desc Powell/NNP/3/nsubj won/VBD/0/root",
    )
    state = State(document)
    questions = list(pair_questions(state, 1))
    pair = described(state, questions[2], PAIR_FEATURES)["Microsoft"]
    assert [pair[name] for name in ("appositive", "class match", "anaphor form", "alias")] == [
        "1",
        "1",
        "definite",
        "0",
    ]
    far = described(state, questions[4], PAIR_FEATURES)
    assert list(far) == ["Rain", "Colin Powell"]
    assert [far["Colin Powell"][name] for name in ("alias", "hobbs distance", "sim_ante", "sim_ana")] == [
        "1",
        "10",
        "50",
        "50",
    ]


def test_mention_pair_links_to_the_nearest_mention_that_its_model_accepts(tmp_path):
    weights = {"alias=1": 2, "compatible gender=1 & anaphor form=pronoun": 2}
    write_parameters(Parameters(1, "mention-pair", -1, weights), tmp_path)
    text = (
        "Secretary of State Colin Powell spoke, and he left. Condoleezza Rice said she agreed. Mr. Powell met"
        " President Bush. Rice thanked Bush and Powell."
    )
    found = [
        [own.split()[-1] for own in chain]
        for chain in chains(anaphora.resolve(text, "mention-pair", model=tmp_path))
    ]
    assert found == [["Powell", "he", "Powell", "Powell"], ["Rice", "she", "Rice"], ["Bush", "Bush"]]


FLAGS = {"a": ("0", "1"), "b": ("0", "1")}


def test_naive_bayes_smooths_by_one():
    rows, labels = np.array([[1, 1], [1, 0], [0, 0], [0, 0], [1, 0]]), np.array([1, 1, 0, 0, 0], bool)
    true, false = 2 / 5 * 3 / 4 * 2 / 4, 3 / 5 * 2 / 5 * 1 / 5
    model = LinearModel(naive_bayes("naive-bayes", FLAGS, rows, labels), FLAGS)
    assert model.probabilities(rows[:1])[0] == pytest.approx(true / (true + false), abs=1e-4)


def test_the_log_linear_model_learns_conjunctions_and_its_shares_add_up():
    rows = np.array([[0, 0], [0, 1], [1, 0], [1, 1]] * 50)
    model = LinearModel(log_linear("log-linear", FLAGS, rows, rows[:, 0] != rows[:, 1]), FLAGS)
    probabilities = model.probabilities(rows[:4])
    assert probabilities.round().tolist() == [0, 1, 1, 0]
    odds = model.bias + sum(share for _, share in model.contributions(rows[1]).values())
    assert 1 / (1 + np.exp(-odds)) == pytest.approx(probabilities[1])


def test_training_on_ones_own_corpus(command, tmp_path):
    """In this corpus a pronoun is always the object of the sentence before."""
    block = """1 {} _ PROPN NNP _ 2 nsubj _ _
2 met _ VERB VBD _ 0 root _ _
3 {} _ PROPN NNP _ 2 obj _ Entity=(e{n})

1 He _ PRON PRP _ 2 nsubj _ Entity=(e{n})
2 left _ VERB VBD _ 0 root _ _

"""
    (tmp_path / "own.conllu").write_text(
        "".join(f"# newdoc\n{block.format('John', 'Bill', n=n)}" for n in range(20))
    )
    (tmp_path / "a.txt").write_text("Tom met Paul. He left.")
    for algorithm in ("naive-bayes", "log-linear"):
        assert command("train", "own.conllu", "--algorithm", algorithm, "-o", algorithm).returncode == 0
        assert chains(anaphora.resolve("Tom met Paul. He left.", algorithm)) == [["Tom", "He"]]
        record = json.loads(
            command("resolve", "a.txt", "--algorithm", algorithm, "--model", algorithm).stdout
        )
        assert record["entities"][0]["name"] == "Paul"
    assert (
        "add --overwrite"
        in command("train", "own.conllu", "--algorithm", "log-linear", "-o", "log-linear").stderr
    )
    assert "add --raw" in command("train", "a.txt", "--algorithm", "log-linear", "-o", "new").stderr
    with pytest.raises(AnaphoraError, match="trained for log-linear, not mention-pair"):
        anaphora.load("mention-pair", model=tmp_path / "log-linear")


def test_self_training_learns_from_pronouns_with_one_plausible_antecedent(command, tmp_path):
    (tmp_path / "raw.txt").write_text(
        "Sue bought a van. She loves it. The rain stopped. Tom sold a lamp. He hated it. " * 10
    )
    assert command("train", "raw.txt", "--algorithm", "log-linear", "--raw", "-o", "own").returncode == 0
    result = anaphora.resolve("A dog bit Anna. She cried.", "log-linear", model=tmp_path / "own")
    assert chains(result) == [["Anna", "She"]]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_every_pronoun_is_explained_as_it_was_decided(algorithm):
    result = anaphora.resolve("Sue bought a van. She loves it. It is raining, and I saw them.", algorithm)
    found = {step.mention.span: step for step in steps(result) if step.mention.form == "pronoun"}
    assert [step.mention.text for _, step in sorted(found.items())] == ["She", "it", "It", "I", "them"]
    links = {link.anaphor.span: [own.span for own in link.antecedents] for link in result.links}
    for span, step in found.items():
        assert [own.span for own in step.antecedents] == links.get(span, [])
        assert step.antecedents or step.reason
    assert "She → Sue" in str(result.explain()) and "It is unresolved (pleonastic)" in str(result.explain())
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
    "John": "NNP",
    "Sue": "NNP",
    "dog": "NN",
    "boys": "NNS",
    "he": "PRP",
    "her": "PRP$",
    "it": "PRP",
    "they": "PRP",
}
WORDS |= {
    "himself": "PRP",
    "saw": "VBD",
    "is": "VBZ",
    "and": "CC",
    "of": "IN",
    "who": "WP",
    ",": ",",
    "'s": "POS",
    "each": "DT",
    "other": "JJ",
}
DEPRELS = [
    "nsubj",
    "obj",
    "iobj",
    "obl",
    "nmod",
    "nmod:poss",
    "conj",
    "cc",
    "case",
    "cop",
    "xcomp",
    "ccomp",
    "acl:relcl",
    "appos",
    "punct",
    "expl",
    "det",
    "flat",
    "mark",
]


@pytest.mark.parametrize("seed", range(40))
def test_any_dependency_tree_gives_a_sound_result(seed):
    rng = random.Random(seed)
    sentences = []
    for _ in range(4):
        order = rng.sample(range(size := rng.randint(1, 12)), size)
        heads = {own: rng.choice(order[:i]) + 1 if i else 0 for i, own in enumerate(order)}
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
        lambda label, own: f"({label} {' '.join(own)})", LABELS, st.lists(inner, min_size=1, max_size=5)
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


def test_the_verbs(command, tmp_path):
    (tmp_path / "race.txt").write_text(TEXTS["race a"])
    (tmp_path / "key.conllu").write_text(CONLLU)
    explained = command(
        "explain", "race.txt", "--algorithm", "lappin-leass:accumulate=false,weights.object=55"
    ).stdout
    assert "She → Mary" in explained and "Salience" in explained
    record = json.loads(
        command(
            "centering", "race.txt", "--algorithm", "bfp", "-p", "preference=cheap", "--format", "json"
        ).stdout
    )
    assert [own["cb"] and own["cb"]["name"] for own in record["utterances"]] == [None, "Sue", "Sue", "Mary"]
    assert "Cf: Oscar" in command("centering", "key.conllu").stdout
    assert "choose from utterance" in command("centering", "race.txt", "-p", "a=b").stderr
    assert command("rewrite", "-", stdin=b"Sue left.\r\nShe ran.").stdout == "Sue left.\r\nSue ran."
    record = json.loads(command("rewrite", "-", "--format", "json", stdin=b"Susan left. She ran.").stdout)
    [edit] = record["edits"]
    assert (record["rewritten"], edit["start"], edit["end"], edit["new_end"]) == (
        "Susan left. Susan ran.",
        12,
        15,
        17,
    )
    assert command("cast", "race.txt").stdout.splitlines()[2].split()[:3] == ["Sue", "person", "she"]

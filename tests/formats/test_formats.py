from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import CONLL, CONLLU, PENN, chains, one, read_all, written_afresh

import anaphora
from anaphora import AnaphoraError, Document, Entity, InputError, Resolution
from anaphora.core.document import Node
from anaphora.evaluation import score
from anaphora.formats import dumps, read
from anaphora.formats.gap import COLUMNS
from anaphora.formats.inputs import parse
from anaphora.text.words import split_words

LOOSE = "# begin document \n0\tHis\t(1(2)\n1\tdog\t1)\n2\tbit\t_\n3\thim\t(2)\n# end document"
GAP = "\t".join(COLUMNS) + "\nq1\tSue met Ann. She left.\tShe\t13\tSue\t0\tTRUE\tAnn\t8\tFALSE\n"
JSON = dumps(one(CONLL), "json")
SAMPLES = {
    "conllu": CONLLU,
    "conll": CONLL,
    "penn": PENN,
    "gap": GAP,
    "json": JSON,
    "winobias": "1 [A cook] said [he] left.",
}


def test_corefud_gives_heads_empty_nodes_discontinuous_mentions_and_split_antecedents():
    result = one(CONLLU)
    assert (result.id, result.text) == (
        "taxi",
        "Oscar met Priya's friend. They took a taxi home that smelled and left.",
    )
    assert [sentence.speaker for sentence in result.document.sentences] == ["Ana", None]
    _, friend, _, they, taxi = result.entities
    assert result.text[slice(*friend.mentions[0].head)] == "friend"
    assert they.mentions[1].empty_head == Node(13, 1)
    assert taxi.mentions[0].nodes == (Node(8), Node(9), Node(11), Node(12))
    [link] = result.links
    assert [link.anaphor.text, *(m.text for m in link.antecedents)] == ["They", "Oscar", "Priya's friend"]


def test_conll_gives_tags_trees_and_speakers():
    result = one(CONLL)
    assert chains(result) == [["Sue", "She"], ["an old van", "it"]]
    first, second = result.document.sentences
    assert (first.speaker, second.speaker, result.document.tokens[1].lemma) == ("Ana", "Bo", "buy")
    assert [child.label for child in first.tree.children[0].children] == ["NP", "VP", "."]


def test_loose_conll_has_no_sentences():
    result = one(LOOSE)
    assert (chains(result), result.document.sentences) == ([["His dog"], ["His", "him"]], ())


def test_a_blank_word_of_a_numbered_row_is_not_its_number():
    assert one(LOOSE.replace("bit", "")).text == "His dog _ him"
    assert one("# begin document\nGate\t(1\n1\t\t1)\n# end document").text == "Gate 1"


def test_penn_trees_keep_empty_elements_out_of_the_text_and_survive_conll():
    result = one(PENN)
    assert result.text == "Sue wanted to leave .\nShe left ( early ) ."
    assert one(dumps(result, "conll")).document.sentences[1].tree == result.document.sentences[1].tree


@pytest.mark.parametrize(("text", "format"), [(CONLLU, "conllu"), (CONLL, "conll")])
def test_reading_and_writing_loses_nothing(text, format):
    assert dumps(one(text), format) == written_afresh(one(text), format) == text


@pytest.mark.parametrize("text", [CONLLU, CONLL, LOOSE + "\n", CONLL.replace(" -\n", "\t_\t\n")])
def test_writing_into_a_file_changes_only_its_coreference(text):
    key = one(text)
    result = anaphora.resolve(key.document, singletons=True)
    written = dumps(result, key.document.source.format)
    assert chains(one(written)) == chains(result)
    for old, new in zip(text.splitlines(), written.splitlines(), strict=True):
        columns = len(old.split()) - (not old.endswith("\t"))
        assert old.split()[:columns] == new.split()[:columns]
        assert all((note in old) == (note in new) for note in ("Gloss=met", "SpaceAfter=No"))


@pytest.mark.parametrize("text", [CONLLU, CONLL, PENN, LOOSE])
@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.rstrip().encode("utf-16"),
        lambda text: text.replace("\t", "   ").encode(),
        lambda text: ("\n\n" + text.replace("\n", " \n")).encode(),
    ],
)
def test_files_as_people_save_them_read_as_clean_ones(tmp_path, text, save):
    (tmp_path / "sample").write_bytes(save(text))
    [result], clean = read(tmp_path / "sample"), one(text)
    assert (result.entities, result.document.tokens) == (clean.entities, clean.document.tokens)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CONLL.replace(" 1)\n", " -\n"), r"sample:4: the bracket \(1 is never closed"),
        (
            CONLL.replace("* (1\n", "* -\n"),
            r"sample:6: the bracket 1\) closes a mention that was never opened",
        ),
        (CONLL.replace("(PERSON) (0)", "(PERSON) (x)"), r"sample:2: .* ends in '\(x\)'"),
        (CONLL.replace("(NP*)) -", "(NP*) -"), r"sample:9: the bracket \(TOP is never closed"),
        (CONLLU.replace("Entity=e2)|", ""), r"sample:9: the bracket \(e2 is never closed"),
        (CONLLU.replace("person-3", "person-4"), "sample:9: the head of e2 must be from 1 to 3"),
        (CONLLU.replace("e1<e4", "e9<e4"), "sample:16: SplitAnte names the entity 'e9'"),
        (CONLLU.replace("[2/2]", "[2/3]"), r"sample:21: e5\[2/3\] follows no part 1"),
        (CONLLU.replace("\t0\troot\t0:root\tGloss", "\t1\tdep\t_\tGloss"), "sample:6: .* cycle"),
        (
            CONLLU.replace("2\tmet\tmeet\t", "2\tmet\t"),
            "sample:7: CoNLL-U has 10 columns, and this line has 9",
        ),
        (CONLLU.replace("2\tmet", "3\tmet"), "sample:7: expected word 2"),
        (PENN[:-2], r"sample:2: the bracket \(ROOT is never closed"),
        ("(ROOT (S (NP (NN a)) " + "(S " * 5000, "sample:1: the tree is nested more than 300 deep"),
        (GAP.replace("\t13\t", "\t12\t"), "sample:2: Pronoun 'She' is not at offset '12'"),
        ('{"text": ' + "[" * 100_000, "sample:1: broken JSON"),
    ],
    ids=range(15),
)
def test_errors_name_the_file_the_line_and_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        read_all(text)


def test_a_bad_document_does_not_take_the_next_with_it():
    first, second = parse(CONLL.replace(" 1)\n", " -\n") + CONLL, Path("sample"))
    assert isinstance(first, InputError) and chains(second) == chains(one(CONLL))


def test_litbank(tmp_path):
    (tmp_path / "a.txt").write_text("Her sister read .\nShe slept .\n")
    lines = ["MENTION\tT1\t0\t0\t0\t1\tHer sister\tPER\tNOM", "MENTION\tT2\t1\t0\t1\t0\tShe\tPER\tPRON"]
    (tmp_path / "a.ann").write_text("\n".join([*lines, "COREF\tT1\ts-1", "COREF\tT2\ts-1"]))
    [result] = read(tmp_path)
    assert (result.id, chains(result), result.entities[0].type) == ("a", [["Her sister", "She"]], "person")
    (tmp_path / "a.ann").write_text(lines[1].replace("She", "He"))
    with pytest.raises(InputError, match=r"a\.ann:1: the mention T2 is 'He', but the text there is 'She'"):
        list(read(tmp_path))


@given(
    st.sets(st.tuples(st.integers(0, 6), st.integers(1, 4))),
    st.randoms(),
    st.sampled_from(["conll", "conllu"]),
)
def test_any_entities_are_written_and_read_back_or_refused_as_crossing(spans, random, format):
    text = "a b c d e f g h i j"
    document, groups = Document(text, tokens=split_words(text)), {}
    for start, length in sorted(spans):
        groups.setdefault(random.randrange(3), []).append(document.mention(range(start, start + length)))
    result = Resolution(document, tuple(Entity(i, "", None, tuple(group)) for i, group in groups.items()))
    if any(
        a.start < b.start < a.end - 1 < b.end - 1 for group in groups.values() for a in group for b in group
    ):
        with pytest.raises(AnaphoraError, match="cross"):
            dumps(result, format)
    else:
        assert sorted(map(sorted, chains(one(dumps(result, format))))) == sorted(map(sorted, chains(result)))


EDITS = st.lists(
    st.tuples(st.floats(0, 1), st.integers(0, 12), st.text('()[]/|-_.*#<=,\t\n 0129e"²', max_size=4)),
    min_size=1,
    max_size=3,
)


def mangled(text, edits):
    for share, removed, added in edits:
        at = int(share * len(text))
        text = text[:at] + added + text[at + removed :]
    return text


@pytest.mark.parametrize("format", SAMPLES)
@settings(max_examples=400)
@given(EDITS)
def test_mangled_files_give_results_or_located_errors(format, edits):
    for item in parse(mangled(SAMPLES[format], edits), Path("sample"), format):
        if isinstance(item, InputError):
            assert str(item).startswith("sample")
            continue
        assert all(m.text == item.text[m.start : m.end] for entity in item.entities for m in entity.mentions)
        if format in ("conll", "conllu") and item.entities:
            assert one(dumps(item, format), format=format).entities == item.entities
            assert score(item, item, singletons=True).metrics["ceafm"].f1 == 1


@given(EDITS)
def test_mangled_litbank_gives_a_result_or_a_located_error(tmp_path_factory, edits):
    path = tmp_path_factory.getbasetemp() / "fuzz.ann"
    path.with_suffix(".txt").write_text("Her sister read .\n")
    [item] = parse(
        mangled("MENTION\tT1\t0\t0\t0\t1\tHer sister\tPER\tNOM\nCOREF\tT1\ts\n", edits), path, "litbank"
    )
    assert item.line if isinstance(item, InputError) else chains(item) in ([], [["Her sister"]])

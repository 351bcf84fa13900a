from itertools import islice

import pytest
from samples import chains

from anaphora.formats.corpora.contrack import contrack
from anaphora.formats.corpora.craft import craft
from anaphora.formats.corpora.docred import docred
from anaphora.formats.corpora.tne import tne
from anaphora.formats.corpora.winogrande import with_pronoun


@pytest.mark.parametrize(
    ("sentence", "options", "expected"),
    [
        ("Emily lent Sarah a coat because _ was cold.", ("Emily", "Sarah"), [["Emily"], ["Sarah", "she"]]),
        ("Brian rang Kevin. _ did not answer.", ("Brian", "Kevin"), [["Brian"], ["Kevin", "He"]]),
        ("Brian paid Kevin for _'s van.", ("Brian", "Kevin"), [["Brian"], ["Kevin", "his"]]),
        ("The box held no nails as the _ were long.", ("box", "nails"), [["box"], ["nails", "they"]]),
        ("The box held no rice as the _ were long.", ("box", "rice"), None),
        ("Emily rang Kevin because _ was ill.", ("Emily", "Kevin"), None),
        ("Emily is taller than _, says Sarah.", ("Emily", "Sarah"), None),
    ],
)
def test_a_blank_becomes_a_pronoun_only_where_one_reads_naturally(sentence, options, expected):
    key = with_pronoun(sentence, options, answer=options[1])
    assert (key and chains(key)) == expected


@pytest.mark.parametrize(
    "reader",
    [
        lambda corpora: craft(corpora / "CRAFT", "dev"),
        lambda corpora: tne(corpora / "TNE" / "data" / "dev-v1.1.jsonl.gz"),
        lambda corpora: docred(corpora / "Re-DocRED" / "data" / "dev_revised.json"),
        lambda corpora: contrack(corpora / "contrack"),
    ],
    ids=["craft", "tne", "docred", "contrack"],
)
def test_mentions_lie_where_their_corpus_says(data, reader):
    keys = list(islice(reader(data / "corpora"), 5))
    mentions = [
        (key, mention)
        for key in keys
        for entity in key.entities
        if entity.count > 1
        for mention in entity.mentions
    ]
    assert len(mentions) > 20
    for key, mention in mentions:
        assert key.text[mention.start : mention.end] == mention.text == mention.text.strip() != ""

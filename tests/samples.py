"""Small annotated documents, spelled out so that no test of them needs the model."""

from dataclasses import replace
from pathlib import Path

from anaphora import Document, Entity, Link, Resolution
from anaphora.formats import dumps
from anaphora.formats.builder import strictly
from anaphora.formats.inputs import parse
from anaphora.text.words import split_words

CONLLU = """\
# newdoc id = taxi
# global.Entity = eid-etype-head-other
# sent_id = taxi-1
# speaker = Ana
# text = Oscar met Priya's friend.
1\tOscar\tOscar\tPROPN\tNNP\tNumber=Sing\t2\tnsubj\t2:nsubj\tEntity=(e1-person-1)
2\tmet\tmeet\tVERB\tVBD\t_\t0\troot\t0:root\tGloss=met
3-4\tPriya's\t_\t_\t_\t_\t_\t_\t_\t_
3\tPriya\tPriya\tPROPN\tNNP\tNumber=Sing\t5\tnmod:poss\t5:nmod:poss\tEntity=(e2-person-3(e3-person-1)
4\t's\t's\tPART\tPOS\t_\t3\tcase\t3:case\t_
5\tfriend\tfriend\tNOUN\tNN\tNumber=Sing\t2\tobj\t2:obj\tEntity=e2)|SpaceAfter=No
6\t.\t.\tPUNCT\t.\t_\t2\tpunct\t2:punct\t_

# sent_id = taxi-2
# text = They took a taxi home that smelled and left.
1\tThey\tthey\tPRON\tPRP\tNumber=Plur\t2\tnsubj\t2:nsubj\tEntity=(e4-person-1)|SplitAnte=e1<e4,e2<e4
2\ttook\ttake\tVERB\tVBD\t_\t0\troot\t0:root\t_
3\ta\ta\tDET\tDT\t_\t4\tdet\t4:det\tEntity=(e5[1/2]-object-2
4\ttaxi\ttaxi\tNOUN\tNN\tNumber=Sing\t2\tobj\t2:obj\tEntity=e5[1/2])
5\thome\thome\tADV\tRB\t_\t2\tadvmod\t2:advmod\t_
6\tthat\tthat\tPRON\tWDT\t_\t7\tnsubj\t7:nsubj\tEntity=(e5[2/2]-object-2
7\tsmelled\tsmell\tVERB\tVBD\t_\t4\tacl:relcl\t4:acl\tEntity=e5[2/2])
8\tand\tand\tCCONJ\tCC\t_\t9\tcc\t9:cc\t_
8.1\tthey\tthey\tPRON\tPRP\t_\t_\t_\t9:nsubj\tEntity=(e4-person-1)
9\tleft\tleave\tVERB\tVBD\t_\t2\tconj\t2:conj\tSpaceAfter=No
10\t.\t.\tPUNCT\t.\t_\t2\tpunct\t2:punct\t_

"""

CONLL = """\
#begin document (nw/van); part 001
nw/van 1 0 Sue NNP (TOP(S(NP*) - - - Ana (PERSON) (0)
nw/van 1 1 bought VBD (VP* buy 01 1 Ana * -
nw/van 1 2 an DT (NP* - - - Ana * (1
nw/van 1 3 old JJ * - - - Ana * -
nw/van 1 4 van NN *)) - - - Ana * 1)
nw/van 1 5 . . *)) - - - Ana * -

nw/van 1 0 She PRP (TOP(S(NP*) - - - Bo * (0)
nw/van 1 1 loves VBZ (VP* love 01 1 Bo * -
nw/van 1 2 it PRP (NP*)) - - - Bo * (1)
nw/van 1 3 . . *)) - - - Bo * -

#end document
"""

PENN = """\
( (S (NP-SBJ (NNP Sue)) (VP (VBD wanted) (S (NP-SBJ (-NONE- *)) (VP (TO to) (VP (VB leave))))) (. .)))
(ROOT (S (NP (PRP She)) (VP (VBD left) (PRN (-LRB- -LRB-) (ADVP (RB early)) (-RRB- -RRB-))) (. .)))
"""


def read_all(text, name="sample", format=None):
    return list(strictly(parse(text, Path(name), format)))


def one(text, name="sample", format=None):
    [result] = read_all(text, name, format)
    return result


def written_afresh(result, format):
    """As after a resolver, rather than from the file's own lines."""
    return dumps(replace(result, algorithm="any"), format)


def chains(result):
    return [[mention.text for mention in entity.mentions] for entity in result.entities]


def over(text, *entities, links=()):
    """A result whose mentions are single words of `text`, given by index."""
    document = Document(text, tokens=split_words(text))

    def word(i):
        return document.mention(range(i, i + 1), i)

    return Resolution(
        document,
        tuple(Entity(n, "", None, tuple(map(word, sorted(entity)))) for n, entity in enumerate(entities)),
        tuple(Link(word(anaphor), (word(antecedent),)) for anaphor, antecedent in links),
    )


def parsed(*sentences):
    """A document from sentences such as `Sue/NNP/2/nsubj left/VBD/0/root`."""
    upos = {"NNP": "PROPN", "NN": "NOUN", "PR": "PRON", "VB": "VERB", "DT": "DET", "JJ": "ADJ", "IN": "ADP"}
    upos |= {"CD": "NUM", "CC": "CCONJ", "RB": "ADV", "EX": "PRON", ".": "PUNCT", ",": "PUNCT"}
    numbers = {"NN": "Number=Sing", "NNP": "Number=Sing", "NNS": "Number=Plur", "NNPS": "Number=Plur"}
    lines = []
    for sentence in sentences:
        for i, word in enumerate(sentence.split(), 1):
            form, tag, head, deprel = word.split("/")
            coarse = next((value for prefix, value in upos.items() if tag.startswith(prefix)), "X")
            coarse = "AUX" if deprel in ("cop", "aux", "aux:pass") else coarse
            lines.append(
                "\t".join([str(i), form, "_", coarse, tag, numbers.get(tag, "_"), head, deprel, "_", "_"])
            )
        lines.append("")
    return one("\n".join(lines), format="conllu").document

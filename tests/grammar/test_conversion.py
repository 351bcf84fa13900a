from trees import CAMELOT, CAMELOT_UD, CAR, CAR_UD, penn, ud, word

from anaphora import ROOT
from anaphora.grammar.to_phrases import phrase_tree


def arcs(document):
    return [(token.head, token.deprel) for token in document.tokens]


def test_phrase_trees_become_ud():
    assert arcs(penn(*CAR)) == arcs(ud(*CAR_UD))
    assert arcs(penn(CAMELOT)) == arcs(ud(CAMELOT_UD))
    tree = (
        """(S (NP (EX There)) (VP (VBZ is) (NP (NP (NNP Sue) (POS 's)) (NN cat) (CC and) (NN dog))) (. .))"""
    )
    assert arcs(penn(tree)) == [
        (1, "expl"), (ROOT, "root"), (4, "nmod:poss"), (2, "case"), (1, "nsubj"), (6, "cc"), (4, "conj"), (1, "punct"),
    ]  # fmt: skip


def bracketed(document, tree):
    parts = (
        document.tokens[child].text if isinstance(child, int) else bracketed(document, child)
        for child in tree.children
    )
    return f"({tree.label} {' '.join(parts)})"


def test_ud_becomes_phrase_trees():
    for sentences, trees in (CAR_UD[:1], CAR[:1]), ([CAMELOT_UD], [CAMELOT.replace("(TO to)", "(IN to)")]):
        document = ud(*sentences)
        [tree] = phrase_tree(word(document, "the")[0], document.sentences[0].tokens).children
        assert bracketed(document, tree) == " ".join(trees[0].split())

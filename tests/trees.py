"""Small documents, spelt out, so that tests of the grammar and the classical algorithms need no model."""

from msgspec.structs import replace

from anaphora import ROOT, Document, Sentence, Token
from anaphora.analysis import analysed
from anaphora.core.pronouns import pronoun_of
from anaphora.formats.penn import read_penn
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.to_dependencies import _UPOS

PEOPLE = "John Bob Bill Sue Mary Jane Fred Smith Powell Rice king driver man mother student boys Bush"
TYPES = dict.fromkeys(PEOPLE.split(), "person") | {
    **dict.fromkeys(["Colin", "Condoleezza"], "person"),
    **dict.fromkeys(["Camelot", "London", "Seca"], "place"),
    **dict.fromkeys(["Microsoft", "company", "IBM", "Corp."], "organization"),
    "536": "time",
}


def typed(document):
    """With its noun phrases as mentions. Whatever `TYPES` leaves out is a thing."""
    document = analysed(document, network=None)
    mentions = []
    for mention in document.mentions:
        pronoun = pronoun_of(mention)
        usual = "person" if pronoun and pronoun.family != "it" else "object"
        mentions.append(replace(mention, type=TYPES.get(document.text[slice(*mention.head)], usual)))
    return replace(document, mentions=tuple(mentions))


def penn(*trees):
    [result] = read_penn("\n".join(trees), "test")
    return typed(result.document)


def ud(*sentences):
    """Each word is `text/tag/head/deprel`, where heads count from 1. An empty string ends a paragraph."""
    text, tokens, runs = "", [], []
    for sentence in sentences:
        if not sentence:
            text += "\n\n"
            continue
        first = len(tokens)
        for word, tag, head, deprel in (word.split("/") for word in sentence.split()):
            upos = "AUX" if deprel.startswith(("aux", "cop")) else _UPOS[tag]
            head = first + int(head) - 1 if int(head) else ROOT
            tokens.append(Token(len(text), len(text) + len(word), word, upos, tag, "", head, deprel))
            text += word + " "
        runs.append(Sentence(range(first, len(tokens))))
    return typed(Document(text, tokens=tuple(tokens), sentences=tuple(runs)))


def word(document, text):
    return Dependencies(document), [token.text for token in document.tokens].index(text)


def answers(result):
    """For each pronoun in order, the head word of its entity's first name or description."""
    names = {}
    for entity in result.entities:
        named = next((m for m in entity.mentions if m.form != "pronoun"), entity.mentions[0])
        names |= dict.fromkeys((mention.span for mention in entity.mentions), result.text[slice(*named.head)])
    steps = [
        step for step in result.explain().steps if step.kind == "anaphor" and step.mention.form == "pronoun"
    ]
    steps.sort(key=lambda step: step.mention.start)
    return [names[step.mention.span] if step.antecedents else step.reason for step in steps]


def steps(result, kind="anaphor"):
    return [step for step in result.explain().steps if step.kind == kind]


def heads(result, mentions):
    return " ".join(result.text[slice(*mention.head)] for mention in mentions)


CAR = (
    """(S (NP (NNP John)) (VP (VBD saw) (NP (DT a) (JJ beautiful) (NNP Integra))
          (PP (IN at) (NP (DT the) (NN dealership)))))""",
    "(S (NP (PRP He)) (VP (VBD showed) (NP (PRP it)) (PP (TO to) (NP (NNP Bob)))))",
    "(S (NP (PRP He)) (VP (VBD bought) (NP (PRP it))))",
)
CAR_UD = (
    """John/NNP/2/nsubj saw/VBD/0/root a/DT/5/det beautiful/JJ/5/amod Integra/NNP/2/obj at/IN/8/case
       the/DT/8/det dealership/NN/2/obl""",
    "He/PRP/2/nsubj showed/VBD/0/root it/PRP/2/obj to/IN/5/case Bob/NNP/2/obl",
    "He/PRP/2/nsubj bought/VBD/0/root it/PRP/2/obj",
)
CAMELOT = """
(S (NP (NP (DT The) (NN castle)) (PP (IN in) (NP (NNP Camelot))))
   (VP (VBD remained)
     (NP (NP (DT the) (NN residence)) (PP (IN of) (NP (DT the) (NN king))))
     (PP (IN until) (NP (NP (CD 536)) (SBAR (WHADVP (WRB when))
       (S (NP (PRP he)) (VP (VBD moved) (NP (PRP it)) (PP (TO to) (NP (NNP London))))))))))"""
CAMELOT_UD = """The/DT/2/det castle/NN/5/nsubj in/IN/4/case Camelot/NNP/2/nmod remained/VBD/0/root the/DT/7/det
    residence/NN/5/xcomp of/IN/10/case the/DT/10/det king/NN/7/nmod until/IN/12/case 536/CD/5/obl
    when/WRB/15/advmod he/PRP/15/nsubj moved/VBD/12/acl:relcl it/PRP/15/obj to/IN/18/case London/NNP/15/obl"""
RACE = (
    "Sue/NNP/2/nsubj drives/VBZ/0/root an/DT/5/det Alfa/NNP/5/compound Romeo/NNP/2/obj",
    "She/PRP/2/nsubj drives/VBZ/0/root too/RB/4/advmod fast/RB/2/advmod",
    "Mary/NNP/2/nsubj races/VBZ/0/root her/PRP/2/obj on/IN/5/case weekends/NNS/2/obl",
)
RACE_A = *RACE, "She/PRP/2/nsubj goes/VBZ/0/root to/IN/5/case Laguna/NNP/5/compound Seca/NNP/2/obl"
RACE_B = *RACE, "She/PRP/3/nsubj often/RB/3/advmod beats/VBZ/0/root her/PRP/3/obj"
SHOP = (
    """Bob/NNP/2/nsubj opened/VBD/0/root a/DT/6/det new/JJ/6/amod bike/NN/6/compound shop/NN/2/obj
       last/JJ/8/amod week/NN/2/obl:unmarked""",
    """John/NNP/2/nsubj took/VBD/0/root a/DT/4/det look/NN/2/obj at/IN/8/case the/DT/8/det road/NN/8/compound
       bikes/NNS/4/nmod in/IN/11/case his/PRP$/11/nmod:poss shop/NN/8/nmod""",
    "He/PRP/2/nsubj ended/VBD/0/root up/RP/2/compound:prt buying/VBG/2/xcomp one/CD/4/obj",
)

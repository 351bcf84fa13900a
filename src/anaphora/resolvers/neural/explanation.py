"""The decoder's choices for pronouns, as the steps of an explanation."""

from collections.abc import Iterator, Sequence

from anaphora.core.entities import Link
from anaphora.core.steps import Row, Step
from anaphora.grammar.markable import Markable
from anaphora.grammar.mentions import is_personal_pronoun
from anaphora.grammar.pleonastic import pleonastic
from anaphora.resolvers.decisions import Decision
from anaphora.resolvers.neural.decoder import Decoder
from anaphora.resolvers.neural.evidence import OBJECTIONS
from anaphora.resolvers.neural.ranking import SETTLED, Contest

SHOWN = 0.001  # the probability from which a candidate is listed
FEWEST = 3  # candidates that are listed however unlikely


def steps_of(decoder: Decoder, decisions: Sequence[Decision], links: Sequence[Link]) -> Iterator[Step]:
    """A step for each pronoun of the text, also for one that the network took for no mention.

    The `decisions` are the final ones, which the cast and the speakers may have changed.
    """
    tree = decoder.tree
    linked = {link.anaphor.span: link for link in links}
    pronouns = {
        markable.head: markable for markable in decoder.markables if markable.mention.form == "pronoun"
    }
    for word, token in enumerate(tree.tokens):
        sentence = tree.sentence_numbers[word]
        if pronoun := pronouns.get(word):
            rows = tuple(_rows(decoder, decoder.choices[pronoun.index]))
            mention, pattern = pronoun.mention, pronoun.pleonastic
            if link := linked.get(mention.span):
                rule = _rule(decoder, pronoun, decisions[pronoun.index], link)
                yield Step("anaphor", sentence, mention, link.antecedents, rule, rows, link.probability)
            else:
                reason = "pleonastic" if pattern else "new-entity"
                yield Step("anaphor", sentence, mention, reason=reason, rows=rows, pattern=pattern)
        elif token.upos == "PRON" and is_personal_pronoun(tree, word):
            mention = tree.document.mention(range(word, word + 1), word, form="pronoun")
            yield Step("anaphor", sentence, mention, reason="pleonastic", pattern=pleonastic(tree, word))


def _rule(decoder: Decoder, pronoun: Markable, decision: Decision, link: Link) -> str | None:
    """What gave a pronoun its link, where that was not the contest of its candidates."""
    if decision.rule:
        return decision.rule
    if decision.antecedent is None and link.antecedents[0].start > pronoun.mention.start:
        return "cataphor"
    return "narrator" if decoder.choices[pronoun.index].kind == SETTLED else None


def _rows(decoder: Decoder, choice: Contest) -> Iterator[Row]:
    weights = decoder.weights[choice.kind]
    for place, option in enumerate(sorted(choice.options, key=lambda option: -option.probability)):
        if place < FEWEST or max(option.network, option.probability) >= SHOWN:
            objections = [name for name in OBJECTIONS if name in option.features and weights.get(name, 0) < 0]
            yield {
                "candidate": decoder.markables[option.antecedent].mention,
                "entity": decoder.markables[option.entity].mention,
                "role": decoder.markables[option.antecedent].role,
                "network": round(option.network, 4),
                "with grammar": round(option.probability, 4),
                "against it": option.veto or ", ".join(objections) or None,
            }
    yield {
        "candidate": None,
        "entity": "(a new one)",
        "network": round(choice.new.network, 4),
        "with grammar": round(choice.new.probability, 4),
    }

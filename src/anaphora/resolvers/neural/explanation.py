"""The decoder's choices for pronouns, as the steps of an explanation."""

from collections.abc import Iterator, Sequence

from anaphora.core.entities import Link
from anaphora.core.steps import Row, Step
from anaphora.grammar.mentions import is_personal_pronoun
from anaphora.resolvers.neural.decoder import Decoder
from anaphora.resolvers.neural.evidence import OBJECTIONS
from anaphora.resolvers.neural.ranking import Contest

SHOWN = 0.001  # the probability from which a candidate is listed


def steps_of(decoder: Decoder, links: Sequence[Link]) -> Iterator[Step]:
    """A step for each pronoun of the text, also for one that the network took for no mention."""
    tree = decoder.tree
    linked = {link.anaphor.span: link for link in links}
    pronouns = {
        markable.head: markable for markable in decoder.markables if markable.mention.form == "pronoun"
    }
    for word, token in enumerate(tree.tokens):
        sentence = tree.sentence_numbers[word]
        if pronoun := pronouns.get(word):
            rows = tuple(_rows(decoder, decoder.choices[pronoun.index]))
            if link := linked.get(pronoun.mention.span):
                rule = decoder.decisions[pronoun.index].rule
                yield Step(
                    "anaphor", sentence, pronoun.mention, link.antecedents, rule, rows, link.probability
                )
            else:
                reason = "pleonastic" if pronoun.pleonastic else "new-entity"
                yield Step("anaphor", sentence, pronoun.mention, reason=reason, rows=rows)
        elif token.upos == "PRON" and is_personal_pronoun(tree, word):
            mention = tree.document.mention(range(word, word + 1), word, form="pronoun")
            yield Step("anaphor", sentence, mention, reason="pleonastic")


def _rows(decoder: Decoder, choice: Contest) -> Iterator[Row]:
    weights = decoder.weights[choice.kind]
    for option in sorted(choice.options, key=lambda option: -option.probability):
        if max(option.network, option.probability) >= SHOWN:
            objections = [name for name in OBJECTIONS if name in option.features and weights.get(name, 0) < 0]
            yield {
                "candidate": decoder.markables[option.antecedent].mention,
                "entity": decoder.markables[option.entity].mention,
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

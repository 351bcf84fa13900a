"""What makes a pronoun hard: how far back its antecedent lies, and how many entities it could be."""

from collections import defaultdict

from anaphora.core.document import Document
from anaphora.evaluation.pronouns import Outcome
from anaphora.grammar.agreement import Profile, clash, profile_of
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.mentions import completed
from anaphora.result import Resolution


def sentences_back(document: Document, outcome: Outcome) -> int | None:
    """How far back the nearest earlier mention of the pronoun's entity lies."""
    if not document.sentences or outcome.previous is None:
        return None
    pronoun = document.tokens[outcome.token]
    return document.sentence_at(pronoun.start) - document.sentence_at(outcome.previous.start)


class Rivals:
    """Counts a pronoun's plausible antecedents in a parsed key."""

    def __init__(self, key: Resolution) -> None:
        self.tree = tree = Dependencies(key.document)
        # For each sentence: the head, entity and profile of each of its mentions
        self.mentions: defaultdict[int, list[tuple[int, int, Profile]]] = defaultdict(list)
        self.profiles = {}
        for entity in key.entities:
            for annotated in entity.mentions:
                if not annotated.text:
                    continue
                mention = completed(tree, annotated, None)
                head = tree.head_of(mention)
                profile = profile_of(tree, mention)
                self.mentions[tree.sentence_numbers[head]].append((head, entity.id, profile))
                self.profiles[mention.span] = profile

    def count(self, outcome: Outcome) -> int:
        """The entities that agree with it, among those mentioned earlier in its sentence or in the last."""
        token = self.tree.tokens[outcome.token]
        pronoun = self.profiles[token.start, token.end]
        sentence = self.tree.sentence_numbers[outcome.token]
        near = self.mentions[sentence - 1] + self.mentions[sentence]
        agreeing = {
            entity for head, entity, profile in near if head < outcome.token and not clash(pronoun, profile)
        }
        return len(agreeing)

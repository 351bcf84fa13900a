"""The first assignment of entities to pronouns that binding allows, without trying them all."""

from collections.abc import Sequence

EFFORT = 400_000  # choices tried for one utterance; a dozen co-arguments take under a tenth of it


class Exhausted(Exception):
    """The search would take too long."""


class Search:
    """`rivals` lists, for each pronoun, the later ones that cannot share its entity."""

    def __init__(self, rivals: Sequence[Sequence[int]]) -> None:
        self.rivals = rivals
        self.effort = EFFORT

    def first(self, domains: Sequence[int]) -> tuple[int, ...] | None:
        """Each domain is a set of entities as bits. Earlier pronouns get lower bits where they can."""
        if not all(domains):
            return None
        stack: list[tuple[int, dict[int, int]]] = [(domains[0], {})]  # choices left, and what is taken
        chosen: list[int] = []
        dead_ends = set()
        while stack:
            at, (choices, taken) = len(stack) - 1, stack[-1]
            if not choices:
                dead_ends.add((at, frozenset(taken.items())))
                stack.pop()
                continue
            self.effort -= 1 + (len(taken) + len(self.rivals[at])) // 16
            if self.effort < 0:
                raise Exhausted
            bit = choices & -choices
            stack[-1], chosen[at:] = (choices ^ bit, taken), [bit.bit_length() - 1]
            if len(chosen) == len(domains):
                return tuple(chosen)
            after = {pronoun: bits for pronoun, bits in taken.items() if pronoun > at}
            for rival in self.rivals[at]:
                after[rival] = after.get(rival, 0) | bit
            if (at + 1, frozenset(after.items())) not in dead_ends:
                stack.append((domains[at + 1] & ~after.get(at + 1, 0), after))
        return None

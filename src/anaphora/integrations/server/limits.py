"""What one request may take. docs/integrations.md states these figures."""

from collections.abc import Iterable
from typing import NamedTuple

LARGEST_BODY = 2_000_000  # bytes: two long novels
LARGEST_BATCH = 1000  # texts
LONGEST_PLAYED = 5000  # characters, in the playground
QUEUE = 32  # requests that may wait for a worker

UPLOAD_SECONDS = 30
SLOWEST_UPLOAD = 10_000  # bytes that earn one more second

WORK_SECONDS, WORK_MEGABYTES = 20, 500
# Characters that earn one more second and one more megabyte. That is about 170 words, so a model that reads
# 800 words a second finishes on a machine that is four times slower.
CHARACTERS = 1000
SHORTEST_TEXT = 100  # characters that any text counts for, as even one word takes a pass of the network


class Allowance(NamedTuple):
    seconds: int
    megabytes: int


class Limits(NamedTuple):
    """Fixed limits for every request. One that is None grows with the request's texts."""

    seconds: int | None = None
    megabytes: int | None = None

    def allowance(self, texts: Iterable[str]) -> Allowance:
        earned = sum(max(len(text), SHORTEST_TEXT) for text in texts) // CHARACTERS
        return Allowance(self.seconds or WORK_SECONDS + earned, self.megabytes or WORK_MEGABYTES + earned)

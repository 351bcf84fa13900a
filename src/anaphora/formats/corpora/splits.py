"""The parts of a corpus."""

from typing import Literal

Split = Literal["train", "dev", "test"]

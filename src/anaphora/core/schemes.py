"""The corpora whose ideas of a mention a network can follow."""

from typing import Literal

Scheme = Literal["gum", "litbank", "ontonotes"]

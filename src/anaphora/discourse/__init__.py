"""A parsed text as the classical algorithms see it: mentions, their classes, and the shared filters."""

from anaphora.discourse.markable import Markable
from anaphora.discourse.state import Discourse

__all__ = ["Discourse", "Markable"]

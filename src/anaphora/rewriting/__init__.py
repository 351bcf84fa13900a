"""Replace pronouns by names, and leave every other character as it was."""

from anaphora.rewriting.edits import Options, applied, edits_of, rewritten_fields

__all__ = ["Options", "applied", "edits_of", "rewritten_fields"]

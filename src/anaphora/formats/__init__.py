"""Readers and writers, a file for each format."""

from anaphora.formats.inputs import read
from anaphora.formats.outputs import dumps

__all__ = ["dumps", "read"]

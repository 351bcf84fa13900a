"""Runs over many documents: workers, and going on after an interruption."""

"""Decide a story's characters over its whole text, after the decoder has linked it from left to right."""

"""The public corpora, each in a folder laid out like its own repository."""

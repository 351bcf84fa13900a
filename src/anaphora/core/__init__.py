"""The data that every other package passes around, and its limits."""

"""Replace pronouns by names, and leave every other character as it was."""

"""English grammar that every resolver shares."""

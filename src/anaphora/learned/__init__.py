"""Features and linear models for the classical learned resolvers."""

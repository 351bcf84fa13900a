"""The classical algorithms, a file for each, with the state and the linear models that they share."""

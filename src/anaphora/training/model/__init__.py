"""The networks in torch, and the way to and from a model folder."""

"""How the networks and the linear models learn."""

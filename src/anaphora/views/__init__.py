"""Results for people to read: in a terminal, as tables and as pages."""

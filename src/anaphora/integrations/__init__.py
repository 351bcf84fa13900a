"""Other frameworks' ways in. Each module needs its own extra."""

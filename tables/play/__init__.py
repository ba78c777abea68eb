"""A table's page: its frames, its socket and a player's moves."""

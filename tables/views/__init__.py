"""The pages of the lobby and the tables."""

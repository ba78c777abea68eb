"""The lobby and the live tables."""

"""The lobby, and private tables."""

"""Advice for a player at a live table."""

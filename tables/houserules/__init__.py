"""Versioned rule sets and their editor."""

"""Counting and exchanging chips."""

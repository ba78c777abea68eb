"""Deadlines, and what happens when one passes."""

"""Telling every screen that a table has changed."""

"""Fixing a practice round before its first move."""

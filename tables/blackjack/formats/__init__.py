"""Rounds, rules and shoes as files."""

"""Anonymising an account, and the free text that may mention its owner."""

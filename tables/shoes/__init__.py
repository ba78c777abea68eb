"""Shuffles that can be checked: published hashes, revealed seeds and their records."""

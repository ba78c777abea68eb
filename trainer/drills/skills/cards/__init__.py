"""Totals, results and what a hand may do."""

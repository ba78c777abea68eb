"""Spotting cheating and wrong payouts."""

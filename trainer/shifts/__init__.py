"""Shifts in the dealer's seat: stored rounds, their pages, and the debrief."""

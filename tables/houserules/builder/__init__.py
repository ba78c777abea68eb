"""The part of the editor in which a house builds its own side bets."""

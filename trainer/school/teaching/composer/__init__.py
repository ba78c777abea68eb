"""Composing an exercise card by card. The page holds the work, and the engine says what is next."""

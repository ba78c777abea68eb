"""What a house adds to the game: chips, limits, conduct and remedies."""

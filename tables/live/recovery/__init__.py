"""Taking a damaged table out of play."""

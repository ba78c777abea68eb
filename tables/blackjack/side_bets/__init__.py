"""What each side bet is, and the deals that win it."""

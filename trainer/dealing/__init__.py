"""What the drills and the dealer's seat share. No database."""

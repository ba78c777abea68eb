"""What a house's rules are worth, as the pages state it."""

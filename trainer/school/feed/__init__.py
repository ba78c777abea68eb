"""The records feed, from which a company's learning or HR system pulls."""

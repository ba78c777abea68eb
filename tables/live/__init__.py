"""Playing at a table: one transaction for each move, then a broadcast."""

"""The dealer's seat, with no database: moves, duties, incidents and their grading."""

"""The pages on which exams are set, sat and read."""

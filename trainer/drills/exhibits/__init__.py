"""What a question, a lesson or a working shows."""

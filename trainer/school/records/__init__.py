"""Sign-offs, classroom hours, training records and certificates."""

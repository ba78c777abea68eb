"""Where a trainee stands, and what to do next."""

"""What is due next, what to call, and what to do when it goes wrong."""

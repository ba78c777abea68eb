"""The instructor's view of a class and of each trainee, and its exports."""

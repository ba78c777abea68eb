"""Questions, their keys and their explanations, in plain Python."""

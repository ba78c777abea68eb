"""Drills in plain Python: rules and a random source give a question, its key and the working."""

"""Reading a roster file, and adding its people to a class."""

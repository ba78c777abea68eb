"""Writing the house's manual: its lessons and their pictures."""

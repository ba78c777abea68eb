"""The pages of the house rules."""

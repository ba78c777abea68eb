"""Practice for dealers."""

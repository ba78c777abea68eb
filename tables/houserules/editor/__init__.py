"""The form in which rules are changed."""

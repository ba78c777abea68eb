"""Asking questions and grading answers, in each mode of practice."""

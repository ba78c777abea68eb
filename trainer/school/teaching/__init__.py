"""What instructors do: targets, the house's own questions, and worksheets."""

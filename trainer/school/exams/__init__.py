"""Setting, sitting and marking exams."""

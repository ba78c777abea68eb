"""A dealer school: classes, assignments, exams and training records."""

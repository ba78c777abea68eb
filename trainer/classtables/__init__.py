"""Class tables: a trainee deals to classmates at a live table, and an instructor watches."""

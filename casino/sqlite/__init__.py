"""A database backend: Django's own for SQLite, with connections that a server uses again."""

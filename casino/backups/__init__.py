"""Backups that load into either database, and the care that an upgrade takes of the data."""

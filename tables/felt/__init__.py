"""Turning a snapshot of a table into what its screens show."""

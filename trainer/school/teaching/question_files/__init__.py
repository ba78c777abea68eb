"""Importing questions from a CSV or XLSX file."""

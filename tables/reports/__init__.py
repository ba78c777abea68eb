"""What the house checks: the audit, and what each table won."""

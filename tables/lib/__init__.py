"""What has no subject: transactions, locks, amounts, text and files."""

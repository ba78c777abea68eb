"""What the skills of the Payouts group share."""

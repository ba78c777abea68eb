"""The staff register, recertification, and reminders."""

"""What a finished shift comes to: its figures, its page and its replay."""

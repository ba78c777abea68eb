"""Real server processes, bots that play on them, and things going wrong meanwhile."""

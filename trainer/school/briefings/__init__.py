"""When the rules change: adopting a version, and briefing each dealer on it."""

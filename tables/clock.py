async def run() -> None:
    """Act on the deadlines of the tables."""

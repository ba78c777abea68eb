def install() -> None:
    """Create the default rules and tables."""

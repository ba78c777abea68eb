"""Players for real server processes. They know only what a browser is told."""

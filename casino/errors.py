class CannotRun(Exception):
    """A problem that whoever runs Cutcard can mend. It is shown without a traceback."""

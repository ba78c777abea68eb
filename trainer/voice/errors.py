class NotSoundError(Exception):
    """The bytes are not a recording."""


class TooLongError(Exception):
    """The recording is longer than any call."""


class BusyError(Exception):
    """The queue is full, or the recogniser did not answer in time."""


class ModelError(Exception):
    """The model is missing or damaged."""

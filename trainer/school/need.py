from datetime import date
from typing import NamedTuple


class Need(NamedTuple):
    """A line on someone's home: what waits for them, and the button that leads to it."""

    title: str
    detail: str
    button: str
    path: str
    due: date | None = None
    is_urgent: bool = False

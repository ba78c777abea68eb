"""What an instructor's own classes need of them."""

from typing import Any

from ..need import Need


def needs_of(user: Any) -> list[Need]:
    return []

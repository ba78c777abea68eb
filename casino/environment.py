"""Settings that come from environment variables, each refused by name if it cannot be used."""

import os
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from casino.errors import CannotRun


def time_zone() -> str:
    name = os.environ.get("CUTCARD_TIME_ZONE", "").strip() or "UTC"
    try:
        return ZoneInfo(name).key
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise CannotRun(
            f"CUTCARD_TIME_ZONE is {name!r}, which is no time zone. Give one such as Asia/Tokyo."
        ) from None

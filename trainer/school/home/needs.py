"""Everything that waits for someone, the most pressing first."""

from datetime import date
from typing import Any

from ..briefings import outstanding
from ..feed import tokens
from ..need import Need
from ..plans import needs as exam_days
from ..register import reminders
from ..team import needs as team
from . import compliance, teaching

_SOURCES = (exam_days, outstanding, reminders, team, tokens, teaching, compliance)


def needs_of(user: Any) -> list[Need]:
    found = [need for source in _SOURCES for need in source.needs_of(user)]
    return sorted(found, key=lambda need: (not need.is_urgent, need.due or date.max))

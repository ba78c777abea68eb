"""What falls due with the date, whether or not anyone opens a page."""

from collections.abc import Callable

from .assignments.setting import judge_those_that_opened
from .briefings.adopting import adopt_what_is_due
from .briefings.arrivals import brief_every_arrival
from .overview.census import judge_large_classes
from .register.mailing import mail_reminders
from .teaching.manual.pictures import clear_unused_pictures

# Every server process does each of them once a minute, so each must be safe to do twice at once.
CHORES: list[Callable[[], None]] = [
    adopt_what_is_due,
    brief_every_arrival,
    judge_those_that_opened,
    clear_unused_pictures,
    judge_large_classes,
    # Last, since it may wait for the mail server.
    mail_reminders,
]

"""How long an answer took. The server's clock judges speed, and a page can only withhold a time."""

from datetime import datetime, timedelta
from typing import NamedTuple

from trainer.drills.marks import Goal, Mark
from trainer.models import Attempt

LONGEST_MILLISECONDS = 60_000
LONGEST_IN_TARGETS = 4
# What a round trip and drawing the page may add to an answer: so long, or such a part of it.
ROUND_TRIP_MILLISECONDS = 2000
ROUND_TRIP_PARTS = 4


class Timing(NamedTuple):
    """`milliseconds` is practice time. If the answer `was_interrupted`, it is no speed."""

    milliseconds: int
    was_interrupted: bool


def longest_answer(goal: Goal) -> int:
    """Whoever takes more milliseconds than this was away."""
    return max(LONGEST_MILLISECONDS, LONGEST_IN_TARGETS * goal.milliseconds)


def timing_of(attempt: Attempt, goal: Goal, now: datetime, on_screen: int | None) -> Timing:
    """`on_screen` is for how many milliseconds the page says that it showed the question."""
    waited, longest = milliseconds_between(attempt.asked_at, now), longest_answer(goal)
    if on_screen is None:
        on_screen = milliseconds_between(attempt.shown_again_at or attempt.asked_at, now)
    if waited <= longest and not unexplained(waited, on_screen):
        return Timing(waited, was_interrupted=False)
    return Timing(min(on_screen, waited, longest), was_interrupted=True)


def unexplained(waited: int, on_screen: int) -> int:
    """By how much the server's milliseconds exceed the page's, if a round trip cannot be why."""
    round_trip = max(ROUND_TRIP_MILLISECONDS, on_screen // ROUND_TRIP_PARTS)
    return waited - on_screen if waited > on_screen + round_trip else 0


def milliseconds_between(start: datetime, end: datetime) -> int:
    return max(0, (end - start) // timedelta(milliseconds=1))


def stored_timing(attempt: Attempt, goal: Goal) -> Timing:
    """What an answered attempt was counted with."""
    assert attempt.answered_at is not None
    waited = milliseconds_between(attempt.asked_at, attempt.answered_at)
    if attempt.milliseconds is None:
        return Timing(min(waited, longest_answer(goal)), was_interrupted=False)
    return Timing(attempt.milliseconds, was_interrupted=attempt.milliseconds < waited)


def mark_of(attempt: Attempt, is_right: bool, level: int, timing: Timing) -> Mark | None:
    """None for an answer that one has been shown, since knowing that is no proof of the skill."""
    if attempt.redoes is not None and attempt.redoes.given == attempt.given:
        return None
    if not attempt.is_timed:
        return Mark(is_right, None, level)
    spent, was_interrupted = timing
    return Mark(is_right, None if was_interrupted else spent, level, was_interrupted)

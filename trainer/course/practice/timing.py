"""How long an answer took, by the server's clock.

A page can withhold a time, or have a limited part of it put down to hearing a spoken answer.
"""

from datetime import datetime, timedelta
from typing import NamedTuple

from trainer.drills.marks import Goal, Mark
from trainer.models import Attempt

LONGEST_MILLISECONDS = 60_000
LONGEST_IN_TARGETS = 4
# What a round trip and drawing the page may add to an answer: so long, or such a part of it.
ROUND_TRIP_MILLISECONDS = 2000
ROUND_TRIP_PARTS = 4
MOST_HEARING_MILLISECONDS = 15_000
# Speech that begins sooner answers nothing, so no allowance makes an answer quicker than this.
QUICKEST_MILLISECONDS = 400


class Timing(NamedTuple):
    """`milliseconds` is practice time. If the answer `was_interrupted`, it is no speed.

    Nor is the part of it that went on `hearing`: from when the trainee spoke, and on asking again.
    """

    milliseconds: int
    was_interrupted: bool
    hearing: int = 0


def longest_answer(goal: Goal) -> int:
    """Whoever takes more milliseconds than this was away."""
    return max(LONGEST_MILLISECONDS, LONGEST_IN_TARGETS * goal.milliseconds)


def timing_of(
    attempt: Attempt, goal: Goal, now: datetime, on_screen: int | None, hearing: int = 0
) -> Timing:
    """By the page's word, it showed the question for `on_screen` milliseconds, with `hearing`."""
    waited, longest = milliseconds_between(attempt.asked_at, now), longest_answer(goal)
    if on_screen is None:
        on_screen = milliseconds_between(attempt.shown_again_at or attempt.asked_at, now)
    if waited <= longest and not unexplained(waited, on_screen):
        most = min(MOST_HEARING_MILLISECONDS, max(0, waited - QUICKEST_MILLISECONDS))
        return Timing(waited, was_interrupted=False, hearing=min(hearing, most))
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
    return Timing(attempt.milliseconds, attempt.milliseconds < waited, attempt.milliseconds_hearing)


def mark_of(attempt: Attempt, level: int, timing: Timing) -> Mark | None:
    """None if it was misheard, or its answer had been shown, which is no proof of the skill."""
    if attempt.is_right is None or (attempt.redoes and attempt.redoes.given == attempt.given):
        return None
    mark = Mark(attempt.is_right, None, level, is_proper=attempt.is_proper)
    if not attempt.is_timed:
        return mark
    if timing.was_interrupted:
        return mark._replace(was_interrupted=True)
    return mark._replace(milliseconds=timing.milliseconds - timing.hearing)

"""When each kind of question comes back, by the fsrs library, and which mistakes wait."""

from datetime import UTC, date, datetime, time, timedelta

from django.db.models import QuerySet
from django.utils import timezone
from fsrs import Card, Rating, Scheduler, State

from trainer.drills.marks import Goal, Mark
from trainer.drills.skill import Kind, Skill
from trainer.models import Attempt, KindStanding

from .trainee import Trainee

MOST_COUNTED = 100
LONGEST_INTERVAL_DAYS = 60
# After a holiday the backlog is spread over days, so that there is time for new skills too.
MOST_REVIEWS_A_DAY = 40
REVIEW_STREAM = "review"

# One step of no length: a missed kind stays in today's review until it is answered rightly.
_SCHEDULER = Scheduler(
    learning_steps=[timedelta()],
    relearning_steps=[timedelta()],
    maximum_interval=LONGEST_INTERVAL_DAYS,
    enable_fuzzing=False,
)


def reschedule(standing: KindStanding, mark: Mark, goal: Goal, today: date) -> bool:
    """A right answer counts only when the kind is due, or a long run would pass for memory."""
    if mark.is_faultless and standing.due > today:
        return False
    card = Card.from_dict(standing.card) if standing.card else Card(card_id=0)
    is_slow = mark.milliseconds is not None and mark.milliseconds > goal.milliseconds
    if not mark.is_faultless:
        rating = Rating.Again
    else:
        # Accuracy first: while a kind is being learnt, Hard would keep it due for ever.
        rating = Rating.Hard if is_slow and card.state is State.Review else Rating.Good
    _review(standing, card, rating, today)
    return True


def bring_back(standing: KindStanding, today: date) -> None:
    """As after a miss: due today, and at short intervals until it is known again."""
    card = Card.from_dict(standing.card) if standing.card else Card(card_id=0)
    _review(standing, card, Rating.Again, today)


def _review(standing: KindStanding, card: Card, rating: Rating, today: date) -> None:
    # Whole days, so that an evening's practice is due on the morning of its day.
    card, _log = _SCHEDULER.review_card(card, rating, datetime.combine(today, time(), UTC))
    standing.card, standing.due = card.to_dict(), card.due.date()


def due_kinds(trainee: Trainee, now: datetime) -> list[tuple[Skill, Kind]]:
    """Today's share, the longest overdue first, without any that the rules no longer use."""
    today = timezone.localdate(now)
    latest = trainee.attempts.filter(stream=REVIEW_STREAM, is_right=True).order_by("-id")
    latest = latest.exclude(is_proper=False)
    times = latest.values_list("answered_at", flat=True)[:MOST_REVIEWS_A_DAY]
    done = sum(timezone.localdate(answered_at) == today for answered_at in times)
    rows = trainee.kind_standings.filter(due__lte=today).order_by("due", "id")
    found = (trainee.course.find(*names) for names in rows.values_list("skill", "kind"))
    return [pair for pair in found if pair][: MOST_REVIEWS_A_DAY - done]


def mistakes_to_redo(trainee: Trainee) -> QuerySet[Attempt]:
    """The oldest first. One that was made under other keys waits for those rules to return."""
    return trainee.attempts.filter(trainee.keys.same_for_own_skill, awaits_redo=True).order_by("id")


def mistakes_waiting(trainee: Trainee) -> int:
    names = mistakes_to_redo(trainee).values_list("skill", "kind")[:MOST_COUNTED]
    return sum(trainee.course.find(*pair) is not None for pair in names)

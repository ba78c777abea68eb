"""The kinds of work that a shift's time is shared between."""

from django.db.models import TextChoices
from django.utils.translation import pgettext_lazy

from trainer.seat.moves import MOVES_CHIPS, Verb

from ..replaying import Replayed


class Work(TextChoices):
    CALLS = "calls", pgettext_lazy("a kind of work", "Calls and checking bets")
    CARDS = "cards", pgettext_lazy("a kind of work", "Dealing cards")
    TOTALS = "totals", pgettext_lazy("a kind of work", "Announcing totals")
    SETTLING = "settling", pgettext_lazy("a kind of work", "Taking and paying")
    CLEARING = "clearing", pgettext_lazy("a kind of work", "Collecting and shuffling")
    INCIDENTS = "incidents", pgettext_lazy("a kind of work", "Incidents")
    ROUTINES = "routines", pgettext_lazy("a kind of work", "Table routines")
    MENDING = "mending", pgettext_lazy("a kind of work", "Putting mistakes right")


_BY_VERB = {
    **dict.fromkeys((Verb.CALL, Verb.CHECK_BETS), Work.CALLS),
    **dict.fromkeys((Verb.DEAL, Verb.BURN, Verb.PEEK, Verb.REVEAL), Work.CARDS),
    Verb.ANNOUNCE: Work.TOTALS,
    **dict.fromkeys(MOVES_CHIPS, Work.SETTLING),
    **dict.fromkeys((Verb.COLLECT, Verb.SHUFFLE), Work.CLEARING),
}


def work_of(replayed: Replayed) -> Work:
    """The time before a wrong move goes to the work that was due."""
    if replayed.before.stopped_at:
        return Work.MENDING
    if replayed.before.position.routine:
        return Work.ROUTINES
    move, right, wrong = replayed.graded.move, replayed.graded.right, replayed.graded.wrong
    duty = wrong.due if wrong else right
    if duty and duty.incident:
        return Work.INCIDENTS
    return _BY_VERB.get((duty.move if duty else move).verb, Work.INCIDENTS)

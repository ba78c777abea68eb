"""The kinds of work that a shift's time is shared between."""

from enum import StrEnum, auto

from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from trainer.seat.moves import Verb

from ..replaying import Turn


class Work(StrEnum):
    CALLS = auto()
    CARDS = auto()
    TOTALS = auto()
    SETTLING = auto()
    CLEARING = auto()
    INCIDENTS = auto()
    MENDING = auto()


WORK_TITLES: dict[Work, StrOrPromise] = {
    Work.CALLS: pgettext_lazy("a kind of work", "Calls and checking bets"),
    Work.CARDS: pgettext_lazy("a kind of work", "Dealing cards"),
    Work.TOTALS: pgettext_lazy("a kind of work", "Announcing totals"),
    Work.SETTLING: pgettext_lazy("a kind of work", "Taking and paying"),
    Work.CLEARING: pgettext_lazy("a kind of work", "Collecting and shuffling"),
    Work.INCIDENTS: pgettext_lazy("a kind of work", "Incidents"),
    Work.MENDING: pgettext_lazy("a kind of work", "Putting mistakes right"),
}

_BY_VERB = {
    **dict.fromkeys((Verb.CALL, Verb.CHECK_BETS), Work.CALLS),
    **dict.fromkeys((Verb.DEAL, Verb.BURN, Verb.PEEK, Verb.REVEAL), Work.CARDS),
    Verb.ANNOUNCE: Work.TOTALS,
    **dict.fromkeys((Verb.PAY, Verb.TAKE, Verb.PUSH), Work.SETTLING),
    **dict.fromkeys((Verb.COLLECT, Verb.SHUFFLE), Work.CLEARING),
}


def work_of(turn: Turn) -> Work:
    """The time before a wrong move goes to the work that was due."""
    if turn.before.stopped_at:
        return Work.MENDING
    move, right, wrong = turn.graded.move, turn.graded.right, turn.graded.wrong
    duty = wrong.due if wrong else right
    if duty and duty.incident:
        return Work.INCIDENTS
    return _BY_VERB.get((duty.move if duty else move).verb, Work.INCIDENTS)

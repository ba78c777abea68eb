"""The kinds of work that a shift's time is shared between."""

from collections.abc import Iterator, Sequence

from django.db.models import TextChoices
from django.utils.translation import pgettext_lazy

from tables.blackjack.round import Stage
from trainer.seat.dealing import Verdict
from trainer.seat.moves import MOVES_CHIPS, SAID, Verb
from trainer.seat.position import Position

from ..replaying import Replayed
from .mishearing import excused_in


class Work(TextChoices):
    CALLS = "calls", pgettext_lazy("a kind of work", "Calls and checking bets")
    CARDS = "cards", pgettext_lazy("a kind of work", "Dealing cards")
    TOTALS = "totals", pgettext_lazy("a kind of work", "Announcing totals")
    SETTLING = "settling", pgettext_lazy("a kind of work", "Taking and paying")
    CLEARING = "clearing", pgettext_lazy("a kind of work", "Collecting and shuffling")
    INCIDENTS = "incidents", pgettext_lazy("a kind of work", "Incidents")
    ROUTINES = "routines", pgettext_lazy("a kind of work", "Table routines")
    MENDING = "mending", pgettext_lazy("a kind of work", "Putting mistakes right")
    MISHEARD = "misheard", pgettext_lazy("a kind of work", "Being misheard")


_BY_VERB = {
    **dict.fromkeys((Verb.CALL, Verb.CHECK_BETS), Work.CALLS),
    **dict.fromkeys((Verb.DEAL, Verb.BURN, Verb.PEEK, Verb.REVEAL), Work.CARDS),
    Verb.ANNOUNCE: Work.TOTALS,
    **dict.fromkeys(MOVES_CHIPS, Work.SETTLING),
    **dict.fromkeys((Verb.COLLECT, Verb.SHUFFLE), Work.CLEARING),
}


def work_in(moves: Sequence[Replayed]) -> Iterator[Work]:
    """What the time before each move of a round went on."""
    once_stopped = Work.MENDING
    for each in moves:
        if each.graded.move.verb is Verb.MISHEARD:
            yield Work.MISHEARD
        elif each.before.stopped_at:
            yield once_stopped
        else:
            once_stopped = Work.MISHEARD if excused_in(each) else Work.MENDING
            yield _work_of(each)


def _work_of(replayed: Replayed) -> Work:
    """The time before a wrong move, or one that was held back, goes to the work that was due."""
    (move, judgement, right), position = replayed.graded, replayed.before.position
    if position.routine:
        return Work.ROUTINES
    wrong = judgement.wrong or excused_in(replayed)
    duty = wrong.due if wrong else right
    if judgement.verdict is Verdict.HELD_BACK:
        duty = next((each for each in position.duties if each.move.verb in SAID), None)
    if duty:
        return Work.INCIDENTS if duty.incident else _BY_VERB.get(duty.move.verb, Work.INCIDENTS)
    if move.verb is Verb.SAY:
        return _of_an_amount_said(position)
    return _BY_VERB.get(move.verb, Work.INCIDENTS)


def _of_an_amount_said(position: Position) -> Work:
    if position.planted or (position.made and position.made[-1].duty.incident):
        return Work.INCIDENTS
    return Work.SETTLING if position.round.stage > Stage.DEALING else Work.CALLS

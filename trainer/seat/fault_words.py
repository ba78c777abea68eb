"""Modes, classes of mistake and mistakes, in the reader's language."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy
from django_stubs_ext import StrOrPromise

from tables.blackjack.house import House
from tables.blackjack.steps import Announce

from ..drills.currency import money
from .dealing import Mode
from .duties import Duty, Fault
from .grading import Slip
from .incidents import INCIDENTS
from .move_words import instruction_for
from .moves import Move, Verb

FAULT_TITLES: dict[Fault, StrOrPromise] = {
    Fault.MONEY: pgettext_lazy("a class of mistake", "Money"),
    Fault.PROTECTION: gettext_lazy("Game protection"),
    Fault.PROCEDURE: pgettext_lazy("a class of mistake", "Procedure"),
    Fault.CALL: pgettext_lazy("a class of mistake", "Call"),
}

MODE_TITLES: dict[Mode, StrOrPromise] = {
    Mode.GUIDED: pgettext_lazy("a mode of dealing", "Guided"),
    Mode.PRACTICE: pgettext_lazy("a mode of dealing", "Practice"),
    Mode.AUDITION: pgettext_lazy("a mode of dealing", "Audition"),
}


class SlipWords(NamedTuple):
    """`done` and `due` are worded as orders. `gloss`, `cost` and `incident` may be empty."""

    fault: str
    done: str
    due: str
    gloss: str
    why: str
    cost: str
    incident: str


def slip_words(house: House, slip: Slip) -> SlipWords:
    fault, done = str(FAULT_TITLES[slip.fault]), instruction_for(house, slip.move)
    if slip.due is None:
        why = _("Nothing is due from the dealer until the players have acted.")
        return SlipWords(fault, done, _("Wait for the players"), "", why, _cost(house, slip), "")
    words = slip.due.words()
    incident = str(INCIDENTS[slip.due.incident].title) if slip.due.incident else ""
    why = _why_that_total(slip.due, slip.move) or words.reason
    if slip.is_early and not incident:
        why = _("That move came too soon. %(reason)s") % {"reason": why}
    return SlipWords(
        fault, done, due_words(house, slip.due), words.gloss, why, _cost(house, slip), incident
    )


def due_words(house: House, duty: Duty) -> str:
    """Where chips must be counted out, it names the amount and not only the odds."""
    return instruction_for(house, duty.move) if duty.move.amount else duty.words().instruction


def _why_that_total(due: Duty, move: Move) -> str:
    """For a total that was called in its turn, but wrongly."""
    step = due.step
    if not isinstance(step, Announce) or (move.verb, move.place) != (Verb.ANNOUNCE, due.move.place):
        return ""
    told = step.total._asdict()
    if step.blackjack:
        return _("An ace and a ten as the first two cards are called as blackjack.")
    if not step.total.is_soft:
        return _("These cards add up to %(best)s.") % told
    return _("An ace can count 1 or 11 here, so these cards make %(hard)s or %(best)s.") % told


def _cost(house: House, slip: Slip) -> str:
    told = {"amount": money(house, abs(slip.overpaid))}
    if slip.overpaid > 0:
        return _("The house would have lost %(amount)s.") % told
    return _("The player would have been %(amount)s short.") % told if slip.overpaid else ""

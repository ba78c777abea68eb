"""Modes, classes of mistake and mistakes, in the reader's language."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy
from django_stubs_ext import StrOrPromise

from tables.blackjack.house.house_rules import House
from trainer.dealing.currency import money

from .dealing import Mode
from .duties import Duty, Fault
from .error_words import what_was_wrong
from .grading import Slip
from .incidents import INCIDENTS
from .move_words import instruction_for
from .moves import Verb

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
    why = _why(slip, slip.due, words.reason)
    return SlipWords(
        fault, done, due_words(house, slip.due), words.gloss, why, _cost(house, slip), incident
    )


def due_words(house: House, duty: Duty) -> str:
    """Where chips must be counted out, it names the amount and not only the odds."""
    return instruction_for(house, duty.move) if duty.move.amount else duty.words().instruction


def _why(slip: Slip, due: Duty, reason: str) -> str:
    wrong = what_was_wrong(slip)
    if not wrong:
        is_early = slip.is_early and not due.incident
        return _("That move came too soon. %(reason)s") % {"reason": reason} if is_early else reason
    # A total that was called in its turn needs no word on when to call it.
    is_total = slip.move.verb is due.move.verb is Verb.ANNOUNCE
    return wrong if is_total else f"{wrong} {reason}".replace("。 ", "。")


def _cost(house: House, slip: Slip) -> str:
    told = {"amount": money(house, abs(slip.overpaid))}
    if slip.overpaid > 0:
        return _("The house would have lost %(amount)s.") % told
    return _("The player would have been %(amount)s short.") % told if slip.overpaid else ""

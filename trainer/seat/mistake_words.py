"""Mistakes and their classes, in the reader's language."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy
from django_stubs_ext import StrOrPromise

from tables.blackjack.house.house_rules import House
from tables.wording.sentences import in_a_row, labelled
from trainer.dealing.currency import money, unbroken_piles
from trainer.dealing.mistakes import MistakeClass

from .diagnosis import WRONG_TOTAL, diagnose
from .duties import Duty
from .false_calls import why_false
from .grading import WrongMove
from .incidents import INCIDENTS
from .move_words import instruction_for
from .position import Position

CLASS_TITLES: dict[MistakeClass, StrOrPromise] = {
    MistakeClass.MONEY: pgettext_lazy("a class of mistake", "Money"),
    MistakeClass.PROTECTION: gettext_lazy("Game protection"),
    MistakeClass.PROCEDURE: pgettext_lazy("a class of mistake", "Procedure"),
    MistakeClass.CALL: pgettext_lazy("a class of mistake", "Call"),
    MistakeClass.METHOD: pgettext_lazy("a class of mistake", "Method"),
}


class MistakeWords(NamedTuple):
    """`done` and `due` are worded as orders. `gloss`, `cost` and `incident` may be empty."""

    mistake_class: str
    done: str
    due: str
    gloss: str
    why: str
    cost: str
    incident: str


def mistake_words(position: Position, wrong: WrongMove) -> MistakeWords:
    house, due = position.house, wrong.due
    title, done = str(CLASS_TITLES[wrong.mistake_class]), instruction_for(house, wrong.move)
    if wrong.mistake_class is MistakeClass.METHOD:
        # Or it would read the same as the move that was due.
        done = labelled(done, unbroken_piles(house, wrong.move.chips))
    cost = _cost(house, wrong)
    if due is None:
        why = _("Nothing is due from the dealer until the players have acted.")
        if untrue := why_false(position, wrong.move):
            why = in_a_row(untrue, why)
        return MistakeWords(title, done, _("Wait for the players"), "", why, cost, "")
    words, mistake = due.words(), diagnose(position, wrong)
    why = words.reason
    if mistake.text:
        # A total or a payout that came in its turn needs no word on why it was due.
        was_in_turn = mistake.code == WRONG_TOTAL or wrong.mistake_class is MistakeClass.METHOD
        why = mistake.text if was_in_turn else in_a_row(mistake.text, why)
    elif wrong.is_early and not due.incident:
        why = _("That move came too soon. %(reason)s") % {"reason": why}
    incident = str(INCIDENTS[due.incident].title) if due.incident else ""
    return MistakeWords(title, done, due_words(house, due), words.gloss, why, cost, incident)


def due_words(house: House, duty: Duty) -> str:
    """Where chips must be counted out, it names the amount and not only the odds."""
    return instruction_for(house, duty.move) if duty.move.amount else duty.words().instruction


def _cost(house: House, wrong: WrongMove) -> str:
    told = {"amount": money(house, abs(wrong.overpaid))}
    if wrong.overpaid > 0:
        return _("The house would have lost %(amount)s.") % told
    return _("The player would have been %(amount)s short.") % told if wrong.overpaid else ""

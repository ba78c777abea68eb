"""Modes, classes of mistake and mistakes, in the reader's language."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy
from django_stubs_ext import StrOrPromise

from tables.blackjack.house.house_rules import House
from trainer.dealing.currency import money
from trainer.dealing.mistakes import MistakeClass

from .dealing import Mode
from .duties import Duty
from .error_words import what_was_wrong
from .grading import WrongMove
from .incidents import INCIDENTS
from .move_words import instruction_for
from .moves import Verb

CLASS_TITLES: dict[MistakeClass, StrOrPromise] = {
    MistakeClass.MONEY: pgettext_lazy("a class of mistake", "Money"),
    MistakeClass.PROTECTION: gettext_lazy("Game protection"),
    MistakeClass.PROCEDURE: pgettext_lazy("a class of mistake", "Procedure"),
    MistakeClass.CALL: pgettext_lazy("a class of mistake", "Call"),
}

MODE_TITLES: dict[Mode, StrOrPromise] = {
    Mode.GUIDED: pgettext_lazy("a mode of dealing", "Guided"),
    Mode.PRACTICE: pgettext_lazy("a mode of dealing", "Practice"),
    Mode.AUDITION: pgettext_lazy("a mode of dealing", "Audition"),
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


def mistake_words(house: House, wrong: WrongMove) -> MistakeWords:
    mistake_class, done = str(CLASS_TITLES[wrong.mistake_class]), instruction_for(house, wrong.move)
    if wrong.due is None:
        why = _("Nothing is due from the dealer until the players have acted.")
        return MistakeWords(
            mistake_class, done, _("Wait for the players"), "", why, _cost(house, wrong), ""
        )
    words = wrong.due.words()
    incident = str(INCIDENTS[wrong.due.incident].title) if wrong.due.incident else ""
    why = _why(wrong, wrong.due, words.reason)
    return MistakeWords(
        mistake_class,
        done,
        due_words(house, wrong.due),
        words.gloss,
        why,
        _cost(house, wrong),
        incident,
    )


def due_words(house: House, duty: Duty) -> str:
    """Where chips must be counted out, it names the amount and not only the odds."""
    return instruction_for(house, duty.move) if duty.move.amount else duty.words().instruction


def _why(wrong: WrongMove, due: Duty, reason: str) -> str:
    told = what_was_wrong(wrong)
    if not told:
        is_early = wrong.is_early and not due.incident
        return _("That move came too soon. %(reason)s") % {"reason": reason} if is_early else reason
    # A total that was called in its turn needs no word on when to call it.
    is_total = wrong.move.verb is due.move.verb is Verb.ANNOUNCE
    return told if is_total else f"{told} {reason}".replace("。 ", "。")


def _cost(house: House, wrong: WrongMove) -> str:
    told = {"amount": money(house, abs(wrong.overpaid))}
    if wrong.overpaid > 0:
        return _("The house would have lost %(amount)s.") % told
    return _("The player would have been %(amount)s short.") % told if wrong.overpaid else ""

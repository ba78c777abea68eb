"""The table routines and their steps, in words. The stock ones are house practice, never law."""

from typing import NamedTuple

from django.utils import translation
from django.utils.translation import gettext, ngettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from tables.blackjack.house.house_rules import House
from tables.blackjack.house.routines import (
    LANGUAGES,
    Proviso,
    Routine,
    RoutineStep,
    check_unalike,
)
from tables.blackjack.reading import at

from .calls import Spoken, house_call

TITLES: dict[Routine, StrOrPromise] = {
    Routine.OPENING: _("Opening the table"),
    Routine.SHUFFLE: _("The shuffle and cut"),
    Routine.RELIEF: pgettext_lazy("a change of dealer", "Relief"),
    Routine.CLOSING: _("Closing the table"),
}
PROVISOS: dict[Proviso, StrOrPromise] = {
    Proviso.CONTINUOUS: _("Only with a continuous shuffler"),
    Proviso.APPROVAL: _("Only if a shuffle needs approval"),
    Proviso.BURN: _("Only if cards are burned after a shuffle"),
    Proviso.RELIEF_BURN: _("Only if a card is burned at a change of dealer"),
}


class _Stock(NamedTuple):
    words: StrOrPromise
    why: StrOrPromise


_SIGN = _Stock(
    _("Sign the slip, and have the floor sign it"),
    _("Two signatures show that two people agreed on the count."),
)
_STOCK: dict[Routine, dict[str, _Stock]] = {
    Routine.OPENING: {
        "unlock_tray": _Stock(
            _("Have the floor unlock the chip tray"),
            _("The chips are never opened with only one person there."),
        ),
        "count_tray": _Stock(
            _("Count the tray against the slip, with the floor"),
            _("The slip says what the tray held when the table closed."),
        ),
        "report_difference": _Stock(
            _("Report any difference from the slip"),
            _("Once you have signed, the count is yours to answer for."),
        ),
        "sign_slip": _SIGN,
        "check_faces": _Stock(
            _("Spread each new deck face up, and check that it is whole"),
            _("A missing or extra card is easy to see while the deck is still in order."),
        ),
        "check_backs": _Stock(
            _("Spread the cards face down, and check the backs"),
            _("A mark or a flaw on a back would give its card away."),
        ),
        "wash": _Stock(
            _("Wash the cards, mixing them face down on the felt"),
            _("New decks come in order, and a wash breaks that up."),
        ),
        "load_shuffler": _Stock(
            _("Load the cards into the shuffler"),
            _("The machine does the shuffling, so there is no cut."),
        ),
    },
    Routine.SHUFFLE: {
        "call_shuffle": _Stock(
            _("Call the shuffle"), _("The floor is told before the cards are touched.")
        ),
        "await_approval": _Stock(
            _("Wait for the floor’s approval"),
            _("At this house a shuffle does not start until the floor has answered."),
        ),
        "shuffle": _Stock(
            _("Shuffle all the cards in the house’s way"),
            _("Every dealer shuffles alike, so that any departure stands out."),
        ),
        "offer_cut": _Stock(
            _("Offer the cut card to a player"),
            _(
                "Ask a different player each time. If nobody takes it, call “Dealer’s cut” and "
                "wait for approval."
            ),
        ),
        "cut": _Stock(
            _("Cut the cards at the place that was chosen"),
            _("The cut must be at least 10 cards from either end."),
        ),
        "place_cut_card": _Stock(
            _("Put the cut card in to mark the end of the shoe"),
            _("When it comes out, that round is the shoe’s last."),
        ),
        "load_shoe": _Stock(
            _("Load the cards into the shoe"),
            _("They go in squared up, with no face showing."),
        ),
        "burn": _Stock(
            _("Burn the house’s number of cards"),
            _("Somebody may have glimpsed the front of the stack."),
        ),
    },
    Routine.RELIEF: {
        "tap": _Stock(
            _("The incoming dealer taps the dealer’s left shoulder, and waits"),
            _("A tap lets the dealer know without looking away from the table."),
        ),
        "finish": _Stock(
            _("The outgoing dealer finishes the work in hand"),
            _("No round or payout is handed over half done."),
        ),
        "clear_hands": _Stock(
            _("The outgoing dealer shows clear hands"),
            _("Open hands show the cameras that no chip leaves with them."),
        ),
        "change_places": _Stock(
            _("The outgoing dealer steps away, and the incoming one steps in"),
            _("The chip tray is never left with nobody behind it."),
        ),
        "burn": _Stock(
            _("The incoming dealer burns a card"),
            _("At this house a dealer who takes over the table burns a card first."),
        ),
    },
    Routine.CLOSING: {
        "tell_players": _Stock(
            _("Tell the players that the table is closed"),
            _("No chips may change hands once the count has begun."),
        ),
        "call_floor": _Stock(
            _("Call the floor to the table"), _("A tray is never counted by one person alone.")
        ),
        "count_tray": _Stock(
            _("Count the tray with the floor, and fill in the slip"),
            _("Whoever opens the table next counts against that slip."),
        ),
        "sign_slip": _SIGN,
        "lock_tray": _Stock(
            _("Lock the chip tray"), _("It must stay as it was counted until the table opens.")
        ),
    },
}


def _own_words(step: RoutineStep) -> str:
    return step.own_words(translation.get_language() or "")


def general_words(step: RoutineStep) -> str:
    """True under any rules, for the editor and for the history of versions."""
    return _own_words(step) or str(_STOCK[step.routine][step.stock].words)


def step_words(house: House, step: RoutineStep) -> str:
    """With the house's own call and number of cards."""
    if step.routine is Routine.SHUFFLE and not _own_words(step):
        if step.stock == "call_shuffle":
            return gettext("Call “%(call)s”") % {"call": house_call("shuffle", house.calls).english}
        if step.stock == "burn" and house.burn:
            burn = ngettext("Burn %(count)s card", "Burn %(count)s cards", house.burn)
            return burn % {"count": house.burn}
    return general_words(step)


def step_call(house: House, step: RoutineStep) -> Spoken | None:
    is_a_call = step.stock == "call_shuffle" and not _own_words(step)
    return house_call("shuffle", house.calls) if is_a_call else None


def step_gloss(house: House, step: RoutineStep) -> str:
    """The reading and meaning of the English call that it names, if any."""
    call = step_call(house, step)
    return call.gloss if call else ""


def step_reason(step: RoutineStep) -> str:
    """A step in the house's words has none, since the stock one may no longer be true of it."""
    return "" if step.en or step.ja else str(_STOCK[step.routine][step.stock].why)


def check_readings(house: House) -> None:
    """Raises MalformedError if a house's own words repeat stock ones, which the engine cannot see.

    It is for rules on their way in. A stored version must open whatever becomes of our wording.
    """
    for routine, steps in house.procedure.checklists.items():
        for language in LANGUAGES:
            with translation.override(language), at("procedure", "checklists", str(routine)):
                check_unalike(step_words(house, step) for step in steps)
                check_unalike(map(general_words, steps))

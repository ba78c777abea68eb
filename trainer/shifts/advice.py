"""What the screen tells the dealer: always in Guided, after a mistake in Practice, else nothing."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from tables.blackjack.house.house_rules import House
from tables.blackjack.steps import DEALER, Announce, Shuffle
from tables.wording.calls import house_call
from tables.wording.sentences import in_a_row
from trainer.dealing.currency import money
from trainer.dealing.step_words import StepWords
from trainer.seat.dealing import Dealing, Mode
from trainer.seat.duties import Duty
from trainer.seat.house_mistakes import has_a_bust_waiting
from trainer.seat.incidents import INCIDENTS
from trainer.seat.mistake_words import mistake_words
from trainer.seat.move_words import place_words, spoken
from trainer.seat.moves import BLACKJACK, Move, Verb
from trainer.seat.places import Place
from trainer.seat.position import Position

from .controls import Control, presses_for, target_of
from .gestures import Gesture, gesture_for, sizing_in


class Advice(NamedTuple):
    """`done` is the wrong move, and `mistake` its class. `presses` make the move that is due.

    `target` is the part of its `place` to tap: the "hand" or the "stake".
    Saying `say` makes the move too, and so does the `gesture`. With the number pad put away it
    takes `presses_without_pad`, if there are any.
    """

    due: StepWords
    mistake: str = ""
    done: str = ""
    incident: str = ""
    amount: str = ""
    place: Place | None = None
    target: str = ""
    presses: tuple[Control, ...] = ()
    presses_without_pad: tuple[Control, ...] = ()
    say: str = ""
    gesture: Gesture | None = None
    may_be_misheard: bool = False


def advice_for(dealing: Dealing) -> Advice | None:
    advice = _advice_for(dealing)
    if not dealing.may_be_misheard:
        return advice
    offer = StepWords("", "", _("If you had said it right the first time, press Misheard."))
    return (advice or Advice(offer))._replace(may_be_misheard=True)


def _advice_for(dealing: Dealing) -> Advice | None:
    position, wrong = dealing.position, dealing.stopped_at
    if dealing.mode is Mode.AUDITION or (dealing.mode is Mode.PRACTICE and wrong is None):
        return None
    # Real players may have moved on since the mistake.
    due = wrong.due if wrong and wrong.due in position.duties else next(iter(position.duties), None)
    advice = _to_do(dealing, due) if due else Advice(StepWords(_("Wait for the players"), "", ""))
    if wrong is None:
        if waiting := _bust_left_waiting(position):
            reason = in_a_row(waiting, advice.due.reason)
            return advice._replace(due=advice.due._replace(reason=reason))
        return advice
    words = mistake_words(position, wrong)
    why = words.why if due == wrong.due else advice.due.reason
    told = advice.due._replace(reason=f"{why} {words.cost}".strip())
    return advice._replace(due=told, mistake=words.mistake_class, done=words.done)


def _bust_left_waiting(position: Position) -> str:
    """Said once it is called, which is when any other bust would be taken."""
    round, step = position.round, position.made[-1].duty.step if position.made else None
    if not isinstance(step, Announce) or step.spot == DEALER:
        return ""
    place = Place(step.spot, str(step.hand))
    if not has_a_bust_waiting(round, round.spot(step.spot), place):
        return ""
    return _(
        "Leave the bust on %(place)s as it is. It was split or doubled, so it waits to see "
        "whether you have blackjack."
    ) % {"place": place_words(position.house, place)}


def _to_do(dealing: Dealing, duty: Duty) -> Advice:
    house, move, planted = dealing.position.house, duty.move, dealing.position.planted
    payment = sizing_in(dealing.position, duty)
    presses = tuple(presses_for(house, move, payment))
    without_pad = tuple(presses_for(house, move, payment, has_pad=False)) if move.chips else presses
    return Advice(
        duty.words(),
        incident=str(INCIDENTS[duty.incident].title) if duty.incident else "",
        # An incident's own words name the amount.
        amount=money(house, move.amount) if move.amount and not duty.incident else "",
        # A call to the floor has no place, but what it is about may have.
        place=move.place or (planted.place if planted and duty.incident else None),
        target=target_of(move),
        presses=presses,
        presses_without_pad=() if without_pad == presses else without_pad,
        say=_to_say(house, duty),
        # A mistake is put right one move at a time.
        gesture=None if dealing.stopped_at else gesture_for(dealing.position, duty, payment),
    )


def _to_say(house: House, duty: Duty) -> str:
    """In English, as calls are made. Where a call will do for a total, a dealer makes the call."""
    if isinstance(duty.step, Shuffle) or (duty.is_routine and Move(Verb.SHUFFLE) in duty.moves):
        return house_call("shuffle", house.calls).english
    if call := next((move for move in duty.moves if move.verb is Verb.CALL), None):
        return spoken(house, call.words).english
    if duty.move.verb is not Verb.ANNOUNCE:
        return ""
    return "Blackjack" if duty.move.words == BLACKJACK else duty.move.words.replace("/", " or ")

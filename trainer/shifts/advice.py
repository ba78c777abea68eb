"""What the screen tells the dealer: always in Guided, after a mistake in Practice, else nothing."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from tables.blackjack.steps import DEALER, Announce
from tables.wording.sentences import in_a_row
from trainer.dealing.currency import money
from trainer.dealing.step_words import StepWords
from trainer.seat.dealing import Dealing, Mode
from trainer.seat.duties import Duty
from trainer.seat.house_mistakes import has_a_bust_waiting
from trainer.seat.incidents import INCIDENTS
from trainer.seat.mistake_words import mistake_words
from trainer.seat.move_words import place_words
from trainer.seat.places import Place
from trainer.seat.position import Position

from .controls import Control, presses_for, target_of


class Advice(NamedTuple):
    """`done` is the wrong move, and `mistake` its class. `presses` make the move that is due.

    `target` is the part of its `place` to tap: the "hand" or the "stake".
    """

    due: StepWords
    mistake: str = ""
    done: str = ""
    incident: str = ""
    amount: str = ""
    place: Place | None = None
    target: str = ""
    presses: tuple[Control, ...] = ()


def advice_for(dealing: Dealing) -> Advice | None:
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
    return Advice(
        duty.words(),
        incident=str(INCIDENTS[duty.incident].title) if duty.incident else "",
        # An incident's own words name the amount.
        amount=money(house, move.amount) if move.amount and not duty.incident else "",
        # A call to the floor has no place, but what it is about may have.
        place=move.place or (planted.place if planted and duty.incident else None),
        target=target_of(move),
        presses=tuple(presses_for(house, move)),
    )

"""Comparing a move with what is due, and classing it if it is wrong."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from tables.blackjack.money import Amount
from tables.blackjack.round import Stage
from tables.blackjack.steps import DEALER, Deal, Peek, Reveal, Settlement, Wager
from trainer.dealing.mistakes import MistakeClass

from .duties import Duty
from .moves import FLOOR, MOVES_CHIPS, SAID, Move, Verb, call
from .places import EXCHANGE, HOLE, Place
from .position import Position

# How many things a dealer can have left out, for a move to be taken as the right one made early.
MOST_SKIPPED = 3

_ACCUSES = (Verb.GIVE_BACK, Verb.ASK_FOR_MORE, Verb.ASK_FOR_SIGNAL)


@dataclass(frozen=True, slots=True)
class WrongMove:
    """A wrong move. `due` is None if the dealer had only to wait.

    `overpaid` is what it would have cost the house; below zero, it is the player who is short.
    """

    move: Move
    due: Duty | None
    mistake_class: MistakeClass
    overpaid: Amount = 0
    is_early: bool = False


def goes_past_the_incident(position: Position, move: Move) -> bool:
    """For a move that is not due. One that would be, but for an incident, has missed that."""
    is_barred = any(move in duty.moves for duty in position.ordinary_duties)
    return is_barred or position.is_overlooked_by(move)


def ahead(position: Position) -> Iterator[tuple[Duty, Position]]:
    """Each duty in turn as a good dealer would do it, with the table after it."""
    while position.duties:
        duty = _most_pressing(position)
        position = position.after(duty)
        yield duty, position


def settlement_at(position: Position, place: Place | None) -> Duty | None:
    """Among the stakes that are to be settled next. The one touched may not be the one due."""
    duties = (duty for duty, _later in ahead(position))
    settling = takewhile(lambda duty: isinstance(duty.step, Settlement), duties)
    return next((duty for duty in settling if duty.move.place == place), None)


def _most_pressing(position: Position) -> Duty:
    """An incident that the dealer still has time to notice is not yet owed."""
    return next((duty for duty in position.duties if not duty.incident), position.duties[0])


def skipped_for(position: Position, move: Move) -> list[Duty]:
    """The duties that stand between now and this move being right, if they are few."""
    if goes_past_the_incident(position, move):
        return list(position.remedy[position.mended or 0 :])
    skipped, things = list[Duty](), set[object]()
    for duty, later in ahead(position):
        # An incident is not counted, however many moves its remedy takes.
        if not duty.incident:
            things.add(_part_of(duty, move) or len(skipped))
        # That a move was only early would tell what lies under an unchecked hole card.
        is_secret = isinstance(duty.step, Reveal) and position.round.is_unchecked
        if len(things) > MOST_SKIPPED or is_secret:
            break
        skipped.append(duty)
        if later.duty_done_by(move):
            return skipped
    return _before_the_hands(position) if _answers_a_signal(position, move) else []


def _part_of(duty: Duty, move: Move) -> str | None:
    """Duties that are forgotten together, as one thing."""
    stage = duty.round.stage if duty.round else Stage.OPENING
    if stage is Stage.SIDE_BETS:
        return "side bets"
    if Stage.SIDE_BETS < stage <= Stage.PEEK:
        return "checking for blackjack"
    if isinstance(duty.step, Settlement) and move.verb in MOVES_CHIPS:
        return "the order of settling"
    if isinstance(duty.step, Settlement) and duty.step.wager is Wager.HAND:
        return f"the stakes on hand {duty.step.hand} of spot {duty.step.spot}"
    return None


def _answers_a_signal(position: Position, move: Move) -> bool:
    signal = position.signal_out_of_turn
    return signal is not None and move == Move(Verb.DEAL, Place(signal.spot))


def _before_the_hands(position: Position) -> list[Duty]:
    duties = (duty for duty, _later in ahead(position))
    return list(takewhile(lambda d: not d.round or d.round.stage <= Stage.PEEK, duties))


def wrong_move_of(position: Position, move: Move) -> WrongMove:
    """For a move that is neither due nor harmless."""
    if not position.duties:
        return WrongMove(move, None, _class_of(move))
    same_place = (duty for duty in position.duties if move.place and duty.move.place == move.place)
    due = next(same_place, _most_pressing(position))
    if position.planted and (
        goes_past_the_incident(position, move) or _is_about_the_incident(position, move)
    ):
        due = position.duties[0]
    skipped = skipped_for(position, move)
    is_early = bool(skipped)
    if due.is_routine:
        return WrongMove(move, due, MistakeClass.PROCEDURE, is_early=is_early)
    if due.incident and position.incident:
        is_missed = not position.mended and not _is_about_the_incident(position, move)
        overpaid = _overpaid(due, move)
        in_mending = MistakeClass.MONEY if overpaid else due.mistake_class
        mistake_class = position.incident.mistake_class if is_missed else in_mending
        return WrongMove(move, due, mistake_class, overpaid, is_early)
    # A dealer who answers a signal out of turn has left out what was due, however much that is.
    has_gone_on = is_early or _answers_a_signal(position, move)
    if _exposes_a_card(due, move) and not (is_early and isinstance(due.step, Settlement)):
        return WrongMove(move, due, MistakeClass.PROTECTION, is_early=is_early)
    if isinstance(due.step, Settlement) and move.verb in MOVES_CHIPS:
        return _wrong_in_settling(position, due, move)
    if isinstance(due.step, Settlement) and (has_gone_on or move.verb is Verb.COLLECT):
        return WrongMove(move, due, MistakeClass.MONEY, -due.step.net, is_early)
    if any(isinstance(duty.step, Peek) for duty in skipped):
        return WrongMove(move, due, MistakeClass.PROTECTION, is_early=True)
    # A dealer's card too few is the same fault as one too many, whatever was done instead.
    if has_gone_on or (due.move == Move(Verb.DEAL, Place(DEALER)) and move.verb in MOVES_CHIPS):
        return WrongMove(move, due, due.mistake_class, is_early=is_early)
    return WrongMove(move, due, _class_of(move), _paid(move))


def _is_about_the_incident(position: Position, move: Move) -> bool:
    return move.verb in (*_ACCUSES, Verb.REFUSE) or any(
        (move.verb, move.place, move.words) == (each.verb, each.place, each.words)
        for duty in position.remedy
        for each in duty.moves
    )


def _exposes_a_card(due: Duty, move: Move) -> bool:
    if move.verb in (Verb.PEEK, Verb.REVEAL):
        return move.verb is Verb.REVEAL or due.mistake_class is not MistakeClass.CALL
    is_hole_card = isinstance(due.step, Deal) and due.move.place == Place(DEALER, HOLE)
    return is_hole_card and move == Move(Verb.DEAL, Place(DEALER))


def _class_of(move: Move) -> MistakeClass:
    if move.verb in MOVES_CHIPS:
        return MistakeClass.MONEY
    if move.verb in (*_ACCUSES, Verb.PEEK, Verb.REVEAL) or move == call(FLOOR):
        return MistakeClass.PROTECTION
    return MistakeClass.CALL if move.verb in SAID else MistakeClass.PROCEDURE


def _wrong_in_settling(position: Position, due: Duty, move: Move) -> WrongMove:
    """The right chips in the wrong order lose nobody anything."""
    meant = settlement_at(position, move.place)
    if meant and move in meant.moves:
        return WrongMove(move, due, MistakeClass.PROCEDURE, is_early=True)
    overpaid = _overpaid(meant, move) if meant else _paid(move)
    return WrongMove(move, due, MistakeClass.MONEY, overpaid)


def _paid(move: Move) -> Amount:
    return (move.amount or 0) if move.verb is Verb.PAY else 0


def _overpaid(due: Duty, move: Move) -> Amount:
    right = due.move
    if move.place != right.place or move.verb not in MOVES_CHIPS:
        return 0
    if isinstance(due.step, Settlement):
        taken = (move.amount or due.step.stake) if move.verb is Verb.TAKE else 0
        return _paid(move) - taken - due.step.net
    is_exchange = right.place is not None and right.place.part == EXCHANGE
    if is_exchange and move.verb is right.verb is Verb.PAY:
        return (move.amount or 0) - (right.amount or 0)
    return 0

"""The engine's due steps, as the moves that make them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import assert_never

from django.utils.translation import gettext as _

from tables.blackjack.house.house_rules import House
from tables.blackjack.house.paying import Payment, payment_for
from tables.blackjack.round import Round
from tables.blackjack.steps import (
    Announce,
    Burn,
    Call,
    CloseOffer,
    Collect,
    Deal,
    FeedShuffler,
    OpenOffer,
    Outcome,
    Pay,
    Peek,
    Reveal,
    Settlement,
    Shuffle,
    ShuffleDiscards,
    Step,
    Take,
    Void,
)
from tables.wording.calls import name_of_call
from trainer.dealing.mistakes import MistakeClass
from trainer.dealing.notation import Stack
from trainer.dealing.step_words import StepWords, words_for, words_for_total

from .method import Placed, chips_staked, pays_properly
from .moves import BLACKJACK, Move, Verb, call
from .places import HAND_PARTS, HOLE, Place, place_settled_by
from .routines import UnderWay


def _in_any_chips(chips: Stack) -> bool:
    return True


@dataclass(frozen=True, slots=True)
class Duty:
    """Something that is due. Any of `moves` does it, and the first is the one to teach.

    `mistake_class` is that of leaving it out. It has no `step` if the engine has none.
    """

    moves: tuple[Move, ...]
    mistake_class: MistakeClass
    words: Callable[[], StepWords] = field(compare=False, repr=False)
    step: Step | None = None
    incident: str = ""
    # As it stands before the step, for explaining a mistake. It holds the hole card.
    round: Round | None = field(default=None, compare=False, repr=False)
    # Whether a dealer would pay its amount in these chips.
    is_proper: Callable[[Stack], bool] = field(default=_in_any_chips, compare=False, repr=False)
    # How a winning stake's `move` is made up.
    payment: Payment | None = field(default=None, compare=False, repr=False)

    @property
    def move(self) -> Move:
        return self.moves[0]

    @property
    def name(self) -> Move:
        """Enough to find it among those that are due, whichever totals and chips are accepted."""
        move = self.move
        is_named_by_words = move.verb in (Verb.CALL, Verb.ROUTINE)
        return Move(move.verb, move.place, move.words if is_named_by_words else "")

    @property
    def is_routine(self) -> bool:
        return self.move.verb is Verb.ROUTINE


def _why_bets_are_checked() -> StepWords:
    return StepWords(
        _("Check the bets"),
        "",
        _("Before the first card, every bet must be within the limits. Remember each of them."),
    )


CHECK_BETS = Duty((Move(Verb.CHECK_BETS),), MistakeClass.PROCEDURE, _why_bets_are_checked)


def routine_duty(house: House, routine: UnderWay) -> Duty:
    """The shuffle can also be called as in any other shift: aloud, or by its own control."""
    step = house.routine_step(routine.left[0])
    aloud = [Move(Verb.SHUFFLE)] if step.stock == "call_shuffle" else []
    moves = (Move(Verb.ROUTINE, words=step.code), *aloud)
    return Duty(moves, MistakeClass.PROCEDURE, partial(routine.words, house))


def duty_of(house: House, round: Round, step: Step, placed: Placed | None = None) -> Duty:
    words = partial(words_for, house, round, step)
    if isinstance(step, Pay) and step.amount:
        bet = chips_staked(house, placed or {}, round, step)
        payment = payment_for(house, bet, step.amount)
        move = Move.in_chips(Verb.PAY, place_settled_by(step), payment.chips)
        return Duty(
            (move,),
            MistakeClass.MONEY,
            partial(words, payment),
            step,
            round=round,
            is_proper=partial(pays_properly, house, placed or {}, round, step),
            payment=payment,
        )
    moves, mistake_class = _moves_for(house, round, step)
    if isinstance(step, Announce):
        words = partial(words_for_total, house, round, step)
    return Duty(tuple(moves), mistake_class, words, step, round=round)


def _moves_for(house: House, round: Round, step: Step) -> tuple[list[Move], MistakeClass]:
    match step:
        case Settlement():
            return list(_settling(house, step)), MistakeClass.MONEY
        case Announce():
            aloud = [call(name)] if (name := name_of_call(step)) else []
            return [*announcing(step), *aloud], MistakeClass.CALL
        case Peek():
            return [Move(Verb.PEEK)], MistakeClass.PROTECTION
        case Deal():
            move = Move(Verb.DEAL, Place(step.spot, HOLE if step.face_down else str(step.hand)))
        case Collect():
            parts = HAND_PARTS[: len(round.spot(step.spot).hands) if step.spot else 1]
            return [
                Move(Verb.COLLECT, Place(step.spot, part)) for part in parts
            ], MistakeClass.PROCEDURE
        case Burn():
            move = Move(Verb.BURN)
        case Reveal():
            move = Move(Verb.REVEAL)
        case Shuffle() | ShuffleDiscards() | FeedShuffler():
            move = Move(Verb.SHUFFLE)
        case Call() | OpenOffer() | CloseOffer() | Void():
            return [call(name_of_call(step) or "")], MistakeClass.CALL
        case _:
            assert_never(step)
    return [move], MistakeClass.PROCEDURE


def _settling(house: House, step: Settlement) -> Iterator[Move]:
    place = place_settled_by(step)
    if not step.net:
        if step.outcome is Outcome.VOID:
            yield Move(Verb.GIVE_BACK, place)
        yield Move(Verb.PUSH, place)
    elif isinstance(step, Take):
        if step.amount == step.stake:
            yield Move(Verb.TAKE, place)
        yield Move.in_chips(Verb.TAKE, place, house.chips.stack(step.amount))


def announcing(step: Announce) -> list[Move]:
    """The engine's call. A soft total that goes by its best alone is also right both ways."""
    totals = [BLACKJACK] if step.blackjack else [step.call.written, step.total.written]
    place = Place(step.spot, str(step.hand))
    return [Move(Verb.ANNOUNCE, place, words) for words in dict.fromkeys(totals)]

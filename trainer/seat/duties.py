"""The engine's due steps, as the moves that make them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum, auto
from functools import partial

from django.utils.translation import gettext as _

from tables.blackjack.cards import BEST_TOTAL, Total, total_of
from tables.blackjack.house import House
from tables.blackjack.options import actions_for
from tables.blackjack.procedure import dealer_must_draw
from tables.blackjack.round import Round, Stage
from tables.blackjack.steps import (
    DEALER,
    Announce,
    Burn,
    Collect,
    Deal,
    Outcome,
    Pay,
    Peek,
    Reveal,
    Settlement,
    Shuffle,
    ShuffleDiscards,
    Step,
    Take,
)
from tables.wording.calls import name_of_call

from ..drills.step_words import StepWords, words_for, words_for_total
from .moves import BLACKJACK, HOLE, Move, Place, Verb, call, place_of


class Fault(StrEnum):
    """The classes of mistake, the gravest first."""

    MONEY = auto()
    PROTECTION = auto()
    PROCEDURE = auto()
    CALL = auto()


@dataclass(frozen=True, slots=True)
class Duty:
    """Something that is due. Any of `moves` does it, and the first is the one to teach.

    `fault` is the class of mistake in leaving it out. It has no `step` if the engine has none.
    """

    moves: tuple[Move, ...]
    fault: Fault
    words: Callable[[], StepWords] = field(compare=False, repr=False)
    step: Step | None = None
    incident: str = ""
    # As it stands before the step, for explaining a mistake. It holds the hole card.
    round: Round | None = field(default=None, compare=False, repr=False)

    @property
    def move(self) -> Move:
        return self.moves[0]


def _why_bets_are_checked() -> StepWords:
    return StepWords(
        _("Check the bets"),
        "",
        _("Before the first card, every bet must be within the limits. Remember each of them."),
    )


CHECK_BETS = Duty((Move(Verb.CHECK_BETS),), Fault.PROCEDURE, _why_bets_are_checked)


def duty_of(house: House, round: Round, step: Step) -> Duty:
    moves, fault = _moves_for(house, round, step)
    words = partial(words_for, house, round, step)
    if isinstance(step, Announce):
        words = partial(words_for_total, house, round, step, is_both_ways="/" in moves[0].words)
    return Duty(tuple(moves), fault, words, step, round=round)


def _moves_for(house: House, round: Round, step: Step) -> tuple[list[Move], Fault]:
    match step:
        case Settlement():
            return list(_settling(house, step)), Fault.MONEY
        case Announce():
            aloud = [call(name)] if (name := name_of_call(step)) else []
            return [*announcing(round, step), *aloud], Fault.CALL
        case Peek():
            return [Move(Verb.PEEK)], Fault.PROTECTION
        case Deal():
            move = Move(Verb.DEAL, Place(step.spot, HOLE if step.face_down else str(step.hand)))
        case Collect():
            move = Move(Verb.COLLECT, Place(step.spot))
        case Burn():
            move = Move(Verb.BURN)
        case Reveal():
            move = Move(Verb.REVEAL)
        case Shuffle() | ShuffleDiscards():
            move = Move(Verb.SHUFFLE)
        case _:
            return [call(name_of_call(step) or "")], Fault.CALL
    return [move], Fault.PROCEDURE


def _settling(house: House, step: Settlement) -> Iterator[Move]:
    place = place_of(step.spot, step.wager, step.hand)
    if not step.net:
        if step.outcome is Outcome.VOID:
            yield Move(Verb.GIVE_BACK, place)
        yield Move(Verb.PUSH, place)
    elif isinstance(step, Pay):
        yield Move.in_chips(Verb.PAY, place, house.chips.stack(step.amount))
    elif isinstance(step, Take):
        if step.amount == step.stake:
            yield Move(Verb.TAKE, place)
        yield Move.in_chips(Verb.TAKE, place, house.chips.stack(step.amount))


def announcing(round: Round, step: Announce) -> list[Move]:
    """A soft total is called both ways, but one that will take no more cards may go by its best."""
    total = step.total
    if step.blackjack:
        totals = [BLACKJACK]
    elif not total.is_soft:
        totals = [str(total.best)]
    elif _is_final(round, step, total):
        totals = [str(total.best), f"{total.hard}/{total.best}"]
    else:
        totals = [f"{total.hard}/{total.best}", *([str(total.best)] * (total.best == BEST_TOTAL))]
    return [Move(Verb.ANNOUNCE, Place(step.spot, str(step.hand)), words) for words in totals]


def _is_final(round: Round, step: Announce, total: Total) -> bool:
    if step.spot == DEALER:
        return not dealer_must_draw(round.rules, total)
    spot = round.spot(step.spot)
    return not actions_for(round, spot, spot.hands[step.hand])


def true_totals(round: Round) -> Iterator[Move]:
    """The totals that a dealer may say again. To call one before its turn is to skip something."""
    if round.stage <= Stage.DEALING or round.is_void:
        return
    face_up = round.dealer[:1] if round.hole_card_down else round.dealer
    is_blackjack = round.dealer_has_blackjack and not round.hole_card_down
    yield from announcing(round, Announce(DEALER, 0, total_of(face_up), is_blackjack))
    for spot in round.spots:
        for index, hand in enumerate(spot.hands):
            if hand.announced == len(hand.cards) or round.stage >= Stage.DEALER:
                step = Announce(spot.number, index, hand.total, hand.is_blackjack)
                yield from announcing(round, step)

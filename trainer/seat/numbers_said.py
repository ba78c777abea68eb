"""What a number that is said aloud is about. Unlike a tapped total, it comes with no place."""

from collections.abc import Iterator
from dataclasses import replace

from tables.blackjack.money import Amount, format_amount
from tables.blackjack.round import Stage
from tables.blackjack.steps import DEALER, Announce, Deal, Reveal, Settlement

from .duties import Duty
from .latitude import is_true, may_be_done_early, totals_known
from .moves import Move, Verb
from .places import Place
from .position import Position


def aimed(position: Position, said: Move) -> Move:
    """As the total of the hand that a listener would take it for, or else left as an amount."""
    if not said.may_be_a_total:
        return said

    def on(place: Place) -> Move:
        return replace(said, verb=Verb.ANNOUNCE, place=place)

    is_amount, last = is_a_true_amount(position, said), on(_hand_last_seen_to(position))
    for duty in position.ordinary_duties:
        if isinstance(duty.step, Announce) and duty.move.place:
            total = on(duty.move.place)
            if total in duty.moves:
                return total
            if is_amount:
                return said
            return last if last.place != total.place and _is_news(position, last) else total
    if is_true(position, last):
        return last
    if is_amount:
        return said
    others = [on(Place(step.spot, str(step.hand))) for step in totals_known(position)]
    # Only after the deal does a dealer go along the table calling totals.
    if position.round.stage > Stage.DEALING:
        others.sort(key=lambda total: not may_be_done_early(position, total))
        if true := next((total for total in others if is_true(position, total)), None):
            return true
    is_about_money = not others or any(_settlements_at_hand(position))
    return said if is_about_money and said.amounts else last


def is_a_true_amount(position: Position, said: Move) -> bool:
    return not set(said.amounts).isdisjoint(_amounts_at_hand(position))


def amounts_to_trail(position: Position) -> list[Move]:
    """Of a round that is over. If chips ended it, the words for them come in the next."""
    amounts = sorted(set(_amounts_at_hand(position)))
    said = (Move(Verb.SAY, words=format_amount(amount)) for amount in amounts)
    return [move for move in said if move.amounts]


def _is_news(position: Position, total: Move) -> bool:
    """Such as the 17 that a "7 or 17" stands on. A repeat may be the next hand's wrong total."""
    said = (position.remark, *(made.move for made in position.made))
    early = (duty.move for duty in position.early)
    return total not in (*said, *early) and is_true(position, total)


def _hand_last_seen_to(position: Position) -> Place:
    for move in reversed(position.round.log):
        if isinstance(move, Deal | Announce):
            return Place(move.spot, str(move.hand))
        if isinstance(move, Reveal):
            break
    return Place(DEALER)


def _settlements_at_hand(position: Position) -> Iterator[Settlement]:
    """Those that are due, and the one just made, since the words may trail the chips."""
    own = [made.duty for made in position.made if not made.is_automatic]
    duties = (*position.ordinary_duties, *_once_a_blackjack_is_called(position), *own[-1:])
    return (duty.step for duty in duties if isinstance(duty.step, Settlement))


def _once_a_blackjack_is_called(position: Position) -> Iterator[Duty]:
    """A dealer names it and what it pays in one breath."""
    for duty in position.ordinary_duties:
        if isinstance(duty.step, Announce) and duty.step.blackjack and duty.step.spot != DEALER:
            then = position.after(duty).ordinary_duties
            yield from (each for each in then if each.move.place == duty.move.place)


def _amounts_at_hand(position: Position) -> Iterator[Amount]:
    round, settlements = position.round, list(_settlements_at_hand(position))
    for step in settlements:
        yield from (step.stake, abs(step.net), step.stake + step.net)
    if position.planted or (position.made and position.made[-1].duty.incident):
        yield from (duty.move.amount for duty in position.remedy if duty.move.amount)
    has_a_card = any(isinstance(move, Deal) for move in round.log)
    if not has_a_card:
        for spot in round.spots:
            for bettor in spot.bettors:
                yield from (bettor.bet, *bettor.side_bets.values())

"""The chips on the felt: each stake until it is taken or handed back, and each payout."""

from collections import defaultdict
from dataclasses import dataclass

from tables.blackjack.house.chips import ChipSet, Pile
from tables.blackjack.money import Amount
from tables.blackjack.moves import Act, Answer, Bet
from tables.blackjack.steps import DEALER, Collect, Pay, Settlement, Take, Wager
from tables.blackjack.view import RoundView

from .timeline import Timed, from_step


@dataclass(frozen=True, slots=True)
class Stack:
    """`classes` names any wager but the hand's, and has "taken" if it goes to the dealer."""

    piles: tuple[Pile, ...]
    classes: str


def _stakes(view: RoundView) -> dict[tuple[int, Wager, int], list[Amount]]:
    """What was put up on each wager. A double stands beside its bet."""
    bets = {move.spot: move for move in view.log if isinstance(move, Bet)}
    stakes: dict[tuple[int, Wager, int], list[Amount]] = {}
    for spot in view.spots:
        for name, stake in bets[spot.number].side_bets.items():
            stakes[spot.number, Wager(name), 0] = [stake]
        for number, hand in enumerate(spot.hands):
            added = [hand.stake - spot.bet] if hand.doubled else []
            stakes[spot.number, Wager.HAND, number] = [spot.bet, *added]
    for move in view.log:
        if isinstance(move, Answer) and move.amount:
            stakes[move.spot, Wager.INSURANCE, 0] = [move.amount]
    return stakes


def _handed_back(view: RoundView, settled: int) -> int | None:
    """Winnings lie on the felt until somebody next decides, or the round is cleared."""
    for index in range(settled, len(view.log)):
        if isinstance(view.log[index], Answer | Act) or view.log[index] == Collect(DEALER):
            return index
    return None


def stacks_by_spot(view: RoundView, chips: ChipSet, since: int) -> dict[int, list[Timed[Stack]]]:
    settled = {
        (move.spot, move.wager, move.hand): (index, move)
        for index, move in enumerate(view.log)
        if isinstance(move, Settlement)
    }
    stacks: dict[int, list[Timed[Stack]]] = defaultdict(list)
    for (spot, wager, hand), amounts in _stakes(view).items():
        index, step = settled.get((spot, wager, hand), (None, None))
        size = "" if wager is Wager.HAND else wager
        is_taken = isinstance(step, Take)
        until = index if index is None or is_taken or view.is_void else _handed_back(view, index)
        classes = f"{size} taken".strip() if is_taken else size
        things = [Timed(Stack(chips.stack(amount), classes), None, until) for amount in amounts]
        if isinstance(step, Pay) and step.amount:
            things.append(Timed(Stack(chips.stack(step.amount), size), index, until))
        stacks[spot] += from_step(since, things)
    return stacks

"""How long each step takes to show. Screens animate by this, and deadlines allow for it."""

from collections.abc import Iterable
from datetime import timedelta
from typing import assert_never

from tables.blackjack import steps
from tables.blackjack.moves import Act, Action, Answer, Bet, Follow, Withdraw
from tables.blackjack.round import Move

# The slowest speed that a player can choose, as a multiple of these times.
SLOWEST = 1.5


def milliseconds(move: Move) -> int:
    match move:
        case steps.Deal(spot=steps.DEALER, face_down=False) | steps.Reveal():
            return 600
        case steps.Deal():
            return 320
        case steps.Peek() | steps.Shuffle() | steps.ShuffleDiscards() | steps.Void():
            return 900
        case steps.Collect(spot=steps.DEALER) | steps.FeedShuffler():
            return 500
        case steps.Settlement() | steps.Call() | steps.CloseOffer() | Act(action=Action.SPLIT):
            return 450
        case steps.Announce(spot=steps.DEALER) | Act(action=Action.STAND):
            return 250
        case steps.Burn() | steps.OpenOffer() | steps.Announce() | steps.Collect():
            return 0
        case Bet() | Withdraw() | Answer() | Act() | Follow():
            return 0
        case _:
            assert_never(move)


def time_to_show(log: Iterable[Move]) -> timedelta:
    return timedelta(milliseconds=sum(map(milliseconds, log)) * SLOWEST)

"""Questions on a chosen bet."""

from random import Random
from unittest.mock import patch

from tables.blackjack.chips import Pile
from tables.blackjack.money import parse_amount
from trainer.drills import blackjack_payout


def chip_set(*values):
    return [{"value": str(value), "color": "#336699"} for value in values]


YEN = {
    "smallest_chip": "100",
    "min_bet": "1000",
    "max_bet": "500000",
    "chips": chip_set(100, 500, 1_000, 5_000, 10_000, 100_000),
}


def betting(counts):
    """Inside this, every new question is on these chips."""
    bet = tuple(Pile(parse_amount(chip), count) for chip, count in counts.items())
    return patch.object(blackjack_payout, "choose_bet", return_value=bet)


def question_on(house, counts):
    with betting(counts):
        return blackjack_payout.ask(house, Random(0))

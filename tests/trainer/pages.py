from unittest.mock import patch

from tables.blackjack.house.chips import Pile
from tables.blackjack.money import parse_amount
from trainer.drills.skills.payouts import blackjack_payout


def betting(counts):
    """Inside this, every new blackjack is on these chips."""
    bet = tuple(Pile(parse_amount(chip), count) for chip, count in counts.items())
    return patch.object(blackjack_payout, "try_bet", return_value=bet)

"""What a stake wins."""

from .money import HALF, Amount, Odds
from .round import Hand
from .rules import Rules
from .steps import Outcome

FIVE_UNDER_CARDS = 5
_THREE_CARD_PREMIUMS = {"678": Outcome.SIX_SEVEN_EIGHT, "777": Outcome.TRIPLE_SEVEN}


def winnings(rules: Rules, stake: Amount, odds: Odds) -> Amount:
    """The profit on a stake, rounded to the smallest chip in the house's direction."""
    chips, remainder = divmod(stake * odds.profit, odds.stake * rules.smallest_chip)
    if remainder and rules.rounding == "up":
        chips += 1
    return chips * rules.smallest_chip


def surrender_refund(rules: Rules, bet: Amount) -> Amount:
    return winnings(rules, bet, HALF)


def most_insurance(rules: Rules, bet: Amount) -> Amount:
    """Half the bet, always rounded down: insurance may never be more."""
    return bet // (2 * rules.smallest_chip) * rules.smallest_chip


def earns_premiums(rules: Rules, hand: Hand) -> bool:
    return rules.premiums_on == "any" or not (hand.is_split or hand.doubled)


def premium_of(rules: Rules, hand: Hand) -> tuple[Outcome, Odds] | None:
    """The premium that a hand has made under these rules, if any."""
    if hand.total.is_bust or not earns_premiums(rules, hand):
        return None
    if len(hand.cards) == FIVE_UNDER_CARDS:
        outcome: Outcome | None = Outcome.FIVE_UNDER
    else:
        outcome = _THREE_CARD_PREMIUMS.get("".join(sorted(card.rank for card in hand.cards)))
    if outcome is None or outcome not in rules.premiums:
        return None
    return outcome, rules.premiums[outcome]

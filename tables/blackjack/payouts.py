"""What a stake wins."""

from .money import HALF, Amount, Odds
from .premiums import premiums_in
from .round import Hand
from .rules import Rules


def winnings(rules: Rules, stake: Amount, odds: Odds) -> Amount:
    """The profit on a stake, rounded to the smallest chip in the house's direction."""
    chips, remainder = divmod(stake * odds.profit, odds.stake * rules.smallest_chip)
    if remainder and rules.rounding == "up":
        chips += 1
    return chips * rules.smallest_chip


def surrender_refund(rules: Rules, bet: Amount) -> Amount:
    return winnings(rules, bet, HALF)


def most_insurance(rules: Rules, bet: Amount) -> Amount:
    """Half a bet is always rounded down: insurance may never be more than its limit."""
    if rules.insurance_limit == "full":
        return bet
    return bet // (2 * rules.smallest_chip) * rules.smallest_chip


def earns_premiums(rules: Rules, hand: Hand) -> bool:
    return rules.premiums_on == "any" or not (hand.is_split or hand.doubled)


def premiums_made(rules: Rules, hand: Hand) -> list[str]:
    """The best first. They go by its cards alone, so it may be a hand that earns none."""
    made = [
        name for name in premiums_in(hand.cards) if name in rules.premiums and not hand.is_blackjack
    ]
    return sorted(made, key=lambda name: rules.premiums[name].ratio, reverse=True)


def premium_of(rules: Rules, hand: Hand) -> tuple[str, Odds] | None:
    """The name and odds of the premium that a hand is paid as, if any."""
    if not (premiums_in(hand.cards) and earns_premiums(rules, hand)):
        return None
    made = premiums_made(rules, hand)
    return (made[0], rules.premiums[made[0]]) if made else None

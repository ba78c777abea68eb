"""What a hand may do, and what a stake may be."""

from itertools import permutations

from .cards import BEST_TOTAL, Card
from .errors import IllegalError, Problem
from .money import Amount, format_amount
from .moves import Action, Offer, OfferChoice, StakeRange
from .payouts import earns_premiums, most_insurance
from .premium_examples import example_hand
from .premiums import PREMIUMS
from .round import Hand, Round, Spot
from .rules import Rules

_DOUBLE_TOTALS = {"9-11": {9, 10, 11}, "10-11": {10, 11}}


def check_stake(rules: Rules, amount: Amount, least: Amount | None, most: Amount | None) -> None:
    written = format_amount(amount)
    if amount <= 0:
        raise IllegalError(Problem.NOT_POSITIVE, amount=written)
    if amount % rules.smallest_chip:
        chip = format_amount(rules.smallest_chip)
        raise IllegalError(Problem.OFF_CHIP_SIZE, amount=written, chip=chip)
    if least is not None and amount < least:
        raise IllegalError(Problem.BELOW_MINIMUM, amount=written, least=format_amount(least))
    if most is not None and amount > most:
        raise IllegalError(Problem.ABOVE_MAXIMUM, amount=written, most=format_amount(most))


def affordable(rules: Rules, stake: StakeRange, balance: Amount) -> StakeRange | None:
    """The part of a range of stakes that a balance covers."""
    most = min(stake.most, balance - balance % rules.smallest_chip)
    return StakeRange(stake.least, most) if most >= stake.least else None


def _may_surrender_against(rules: Rules, up_card: Card) -> bool:
    return rules.surrender != "none" and (rules.surrender_against_ace or not up_card.is_ace)


def offer_to(round: Round, spot: Spot, offer: Offer) -> OfferChoice | None:
    """The offer as this spot gets it, unless it gets none or has answered."""
    rules, hand = round.rules, spot.hands[0]
    if not hand.is_open or offer in spot.answered:
        return None
    stake = None
    match offer:
        case Offer.EARLY_SURRENDER:
            made = (
                rules.surrender == "early"
                and rules.peeks_under(round.up_card)
                and _may_surrender_against(rules, round.up_card)
                and not hand.is_blackjack
            )
        case Offer.EVEN_MONEY:
            made = rules.even_money and round.up_card.is_ace and hand.is_blackjack
        case Offer.INSURANCE:
            stake = StakeRange(rules.smallest_chip, most_insurance(rules, spot.bet))
            made = rules.insurance and round.up_card.is_ace and stake.most > 0
    return OfferChoice(spot.number, offer, stake) if made else None


def _is_split_ace(hand: Hand) -> bool:
    return hand.is_split and hand.cards[0].is_ace


def _may_double(rules: Rules, hand: Hand) -> bool:
    if len(hand.cards) != 2 or (hand.is_split and not rules.double_after_split):
        return False
    total = hand.total
    return rules.double_on == "any" or (
        not total.is_soft and total.hard in _DOUBLE_TOTALS[rules.double_on]
    )


def _may_split(rules: Rules, spot: Spot, hand: Hand) -> bool:
    if len(hand.cards) != 2 or len(spot.hands) >= rules.max_split_hands:
        return False
    if _is_split_ace(hand) and not rules.resplit_aces:
        return False
    first, second = hand.cards
    return first.rank == second.rank if rules.split_by == "rank" else first.points == second.points


def _may_draw_for_a_premium(rules: Rules, hand: Hand) -> bool:
    is_short_of_one = any(
        PREMIUMS[name].is_for_length and len(hand.cards) < PREMIUMS[name].conditions.count
        for name in rules.premiums
    )
    return is_short_of_one and hand.total.is_soft and earns_premiums(rules, hand)


def can_double_into(rules: Rules, name: str) -> bool:
    """Whether a double can make this premium's cards, be it paid on such a hand or not."""
    cards = example_hand(name)
    return any(_may_double(rules, Hand(0, held)) for held in permutations(cards, len(cards) - 1))


def actions_for(round: Round, spot: Spot, hand: Hand) -> dict[Action, StakeRange | None]:
    """Each legal action with the stake that it adds. Empty if the hand is not asked."""
    rules = round.rules
    if hand.stood or hand.doubled or hand.surrendered or hand.is_blackjack:
        return {}
    equal_stake = StakeRange(spot.bet, spot.bet)
    may_split = _may_split(rules, spot, hand)
    if _is_split_ace(hand) and not rules.hit_split_aces:
        return {Action.STAND: None, Action.SPLIT: equal_stake} if may_split else {}
    options: dict[Action, StakeRange | None] = {Action.HIT: None, Action.STAND: None}
    if hand.total.best == BEST_TOTAL:
        return options if _may_draw_for_a_premium(rules, hand) else {}
    if _may_double(rules, hand):
        least = rules.smallest_chip if rules.double_for_less else spot.bet
        options[Action.DOUBLE] = StakeRange(least, spot.bet)
    if may_split:
        options[Action.SPLIT] = equal_stake
    is_first_action = not hand.is_split and len(hand.cards) == 2
    if is_first_action and _may_surrender_against(rules, round.up_card):
        options[Action.SURRENDER] = None
    return options

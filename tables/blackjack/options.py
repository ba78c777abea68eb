"""What a hand may do and why it may not, and what a stake may be."""

from enum import StrEnum, auto

from .cards import BEST_TOTAL, Card
from .errors import IllegalError, Problem
from .money import Amount, format_amount
from .moves import OWNER, Action, FollowChoice, Following, Offer, OfferChoice, StakeRange
from .payouts import earns_premiums, most_insurance, premium_of
from .premium_examples import hands_one_short
from .round import Hand, Round, Spot
from .rules import Rules

_HIGHEST_THAT_MUST_HIT = 11


class Finished(StrEnum):
    """Why the rules do not ask a hand."""

    BUST = auto()
    PREMIUM = auto()
    BLACKJACK = auto()
    DOUBLED = auto()
    SPLIT_ACE = auto()
    ON_21 = auto()


class Bar(StrEnum):
    """Why a hand that is asked may not take an action."""

    ONE_CARD_FOR_SPLIT_ACES = auto()
    MUST_HIT = auto()
    ON_21 = auto()
    TOO_MANY_CARDS = auto()
    AFTER_A_SPLIT = auto()
    WRONG_TOTAL = auto()
    NO_SPLITTING = auto()
    NOT_A_PAIR = auto()
    RANKS_DIFFER = auto()
    MOST_HANDS = auto()
    ACES_SPLIT_ONCE = auto()
    NO_SURRENDER = auto()
    NOT_THE_FIRST_ACTION = auto()
    AGAINST_AN_ACE = auto()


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


def is_offered_against(rules: Rules, offer: Offer, up_card: Card) -> bool:
    match offer:
        case Offer.EARLY_SURRENDER:
            is_early = rules.surrender == "early" and rules.peeks_under(up_card)
            return is_early and (rules.surrender_against_ace or not up_card.is_ace)
        case Offer.EVEN_MONEY:
            is_its_card = up_card.is_ace or (rules.even_money_against_ten and up_card.points == 10)
            return rules.even_money and is_its_card and not rules.blackjack_always_wins
        case Offer.INSURANCE:
            return rules.insurance and up_card.is_ace


def offer_to(round: Round, spot: Spot, offer: Offer, number: int = OWNER) -> OfferChoice | None:
    """The offer as this bettor gets it, unless they get none or have answered."""
    rules, hand, bettor = round.rules, spot.hands[0], spot.bettor(number)
    if not is_offered_against(rules, offer, round.up_card) or offer in bettor.answered:
        return None
    stake = None
    match offer:
        case Offer.EARLY_SURRENDER:
            made = number == OWNER and not hand.is_blackjack
        case Offer.EVEN_MONEY:
            made = hand.is_blackjack
        case Offer.INSURANCE:
            stake = StakeRange(rules.smallest_chip, most_insurance(rules, bettor.bet))
            made = stake.most > 0
    is_open = any(each.bettor == number for each in hand.open_stakes)
    return OfferChoice(spot.number, offer, stake, number) if made and is_open else None


def _added_by(rules: Rules, action: Action, bet: Amount) -> StakeRange | None:
    if action is Action.DOUBLE and rules.double_for_less:
        return StakeRange(rules.smallest_chip, bet)
    return StakeRange(bet, bet) if action in (Action.DOUBLE, Action.SPLIT) else None


def question_for(rules: Rules, spot: Spot, index: int, backer: int) -> FollowChoice:
    """For a backer of a hand that has just been split or doubled."""
    action = Action.DOUBLE if spot.hands[index].doubled else Action.SPLIT
    others = [Following.FIRST, Following.SECOND] if action is Action.SPLIT else [Following.DECLINE]
    added = _added_by(rules, action, spot.bettor(backer).bet)
    options = {Following.MATCH: added, **dict.fromkeys(others)}
    return FollowChoice(spot.number, index, backer, action, options)


def actions_for(round: Round, spot: Spot, hand: Hand) -> dict[Action, StakeRange | None]:
    """Each legal action with the stake that it adds. Empty if the hand is not asked."""
    rules = round.rules
    if not is_asked(rules, spot, hand):
        return {}
    allowed = (action for action in Action if not bar_on(round, spot, hand, action))
    return {action: _added_by(rules, action, spot.bet) for action in allowed}


def is_asked(rules: Rules, spot: Spot, hand: Hand) -> bool:
    return not (hand.stood or hand.surrendered or why_not_asked(rules, spot, hand))


def why_not_asked(rules: Rules, spot: Spot, hand: Hand) -> Finished | None:
    if hand.total.is_bust:
        return Finished.BUST
    if premium_of(rules, hand):
        return Finished.PREMIUM
    if hand.is_blackjack:
        return Finished.BLACKJACK
    if hand.doubled:
        return Finished.DOUBLED
    if _bar_on_drawing(rules, hand) and _bar_on_splitting(rules, spot, hand):
        return Finished.SPLIT_ACE
    if hand.total.best == BEST_TOTAL and not _may_draw_for_a_premium(rules, hand):
        return Finished.ON_21
    return None


def bar_on(round: Round, spot: Spot, hand: Hand, action: Action) -> Bar | None:
    """For a hand that is asked. None if the action is allowed."""
    match action:
        case Action.HIT:
            return _bar_on_drawing(round.rules, hand)
        case Action.STAND:
            is_low = hand.total.best <= _HIGHEST_THAT_MUST_HIT
            return Bar.MUST_HIT if round.rules.must_hit_11 and is_low else None
        case Action.DOUBLE:
            return _bar_on_drawing(round.rules, hand) or _bar_on_doubling(round.rules, hand)
        case Action.SPLIT:
            return _bar_on_splitting(round.rules, spot, hand)
        case Action.SURRENDER:
            return _bar_on_surrendering(round.rules, hand, round.up_card)


def can_double_on(rules: Rules, cards: tuple[Card, ...]) -> bool:
    """As a hand that has not been split."""
    return not _bar_on_doubling(rules, Hand(cards))


def can_double_into(rules: Rules, name: str) -> bool:
    """Whether a double can make this premium's cards, be it paid on such a hand or not."""
    return any(can_double_on(rules, held) for held in hands_one_short(name))


def _bar_on_drawing(rules: Rules, hand: Hand) -> Bar | None:
    return Bar.ONE_CARD_FOR_SPLIT_ACES if hand.is_split_ace and not rules.hit_split_aces else None


def _bar_on_doubling(rules: Rules, hand: Hand) -> Bar | None:
    total = hand.total
    if total.best == BEST_TOTAL:
        return Bar.ON_21
    if rules.double_cards != "any" and len(hand.cards) > rules.double_cards:
        return Bar.TOO_MANY_CARDS
    if hand.is_split and not rules.double_after_split:
        return Bar.AFTER_A_SPLIT
    totals = rules.double_totals
    if totals is not None and (total.is_soft or total.hard not in totals):
        return Bar.WRONG_TOTAL
    return None


def _bar_on_splitting(rules: Rules, spot: Spot, hand: Hand) -> Bar | None:
    cards = hand.cards
    if rules.max_split_hands == 1:
        return Bar.NO_SPLITTING
    if len(cards) != 2 or cards[0].points != cards[1].points:
        return Bar.NOT_A_PAIR
    if rules.split_by == "rank" and cards[0].rank != cards[1].rank:
        return Bar.RANKS_DIFFER
    if len(spot.hands) >= rules.max_split_hands:
        return Bar.MOST_HANDS
    if hand.is_split_ace and not rules.resplit_aces:
        return Bar.ACES_SPLIT_ONCE
    return None


def _bar_on_surrendering(rules: Rules, hand: Hand, up_card: Card) -> Bar | None:
    if rules.surrender == "none":
        return Bar.NO_SURRENDER
    if hand.is_split or len(hand.cards) != 2:
        return Bar.NOT_THE_FIRST_ACTION
    if up_card.is_ace and not rules.surrender_against_ace:
        return Bar.AGAINST_AN_ACE
    return None


def _may_draw_for_a_premium(rules: Rules, hand: Hand) -> bool:
    is_paid = rules.premium_for_length is not None and earns_premiums(rules, hand)
    return is_paid and hand.total.is_soft

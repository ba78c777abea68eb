"""How each stake ends, as the dealer's step that settles it."""

from .cards import total_of
from .money import EVENS, INSURANCE_ODDS, Amount, Odds
from .payouts import premium_of, surrender_refund, winnings
from .round import Round, Spot
from .rules import Rules
from .steps import Outcome, Pay, Return, Settlement, Take, Wager


def _pay_hand(round: Round, spot: Spot, index: int, outcome: str, odds: Odds) -> Pay:
    stake = spot.hands[index].stake
    amount = winnings(round.rules, stake, odds)
    return Pay(spot.number, Wager.HAND, index, stake, outcome, amount, odds)


def _take_hand(spot: Spot, index: int, outcome: Outcome, refund: Amount = 0) -> Take:
    stake = spot.hands[index].stake
    return Take(spot.number, Wager.HAND, index, stake, outcome, stake - refund)


def _return_hand(spot: Spot, index: int, outcome: Outcome = Outcome.PUSH) -> Return:
    return Return(spot.number, Wager.HAND, index, spot.hands[index].stake, outcome)


def blackjack(round: Round, spot: Spot) -> Pay:
    return _pay_hand(round, spot, 0, Outcome.BLACKJACK, round.rules.blackjack_pays)


def surrender(round: Round, spot: Spot) -> Take:
    return _take_hand(spot, 0, Outcome.SURRENDER, surrender_refund(round.rules, spot.bet))


def surrender_can_wait(rules: Rules) -> bool:
    """Whether a surrendered hand stays open, in a round that is unchecked."""
    return rules.surrender == "late" and not rules.always_peeks


def accepted_offer(round: Round, spot: Spot) -> Settlement | None:
    hand = spot.hands[0]
    if hand.is_open and hand.surrendered:
        return surrender(round, spot)
    if hand.is_open and hand.took_even_money:
        return _pay_hand(round, spot, 0, Outcome.EVEN_MONEY, EVENS)
    return None


def at_once(round: Round, spot: Spot, index: int) -> Settlement | None:
    """What ends a hand during the players' turns: a bust, a premium or most surrenders."""
    hand = spot.hands[index]
    if hand.total.is_bust:
        return _take_hand(spot, index, Outcome.BUST)
    if premium := premium_of(round.rules, hand):
        return _pay_hand(round, spot, index, *premium)
    if hand.surrendered and not (round.is_unchecked and surrender_can_wait(round.rules)):
        return surrender(round, spot)
    return None


def _against_blackjack(round: Round, spot: Spot, index: int) -> Settlement:
    hand = spot.hands[index]
    if hand.is_blackjack:
        return _return_hand(spot, index)
    if round.rules.blackjack_takes == "all":
        return _take_hand(spot, index, Outcome.LOSE)
    if index == 0:
        return _take_hand(spot, index, Outcome.LOSE, refund=hand.stake - spot.bet)
    return _return_hand(spot, index)


def against_dealer(round: Round, spot: Spot, index: int) -> Settlement:
    hand = spot.hands[index]
    if round.dealer_has_blackjack:
        return _against_blackjack(round, spot, index)
    if hand.surrendered:
        return surrender(round, spot)
    if hand.is_blackjack:
        return blackjack(round, spot)
    dealer = total_of(round.dealer)
    if dealer.is_bust or hand.total.best > dealer.best:
        return _pay_hand(round, spot, index, Outcome.WIN, EVENS)
    if hand.total.best == dealer.best:
        return _return_hand(spot, index)
    return _take_hand(spot, index, Outcome.LOSE)


def insurance(round: Round, spot: Spot) -> Settlement:
    stake = spot.insurance
    if not round.dealer_has_blackjack:
        return Take(spot.number, Wager.INSURANCE, 0, stake, Outcome.LOSE, stake)
    amount = winnings(round.rules, stake, INSURANCE_ODDS)
    return Pay(spot.number, Wager.INSURANCE, 0, stake, Outcome.WIN, amount, INSURANCE_ODDS)


def side_bet(round: Round, spot: Spot, name: str) -> Settlement:
    stake = spot.side_bets[name]
    line = round.rules.side_bets[name].winning_line((*spot.hands[0].cards, round.up_card))
    if line is None:
        return Take(spot.number, name, 0, stake, Outcome.LOSE, stake)
    amount = winnings(round.rules, stake, line.pays)
    return Pay(spot.number, name, 0, stake, Outcome.WIN, amount, line.pays, line.name)


def refunds(spot: Spot) -> tuple[Return, ...]:
    """Everything that a spot of a void round still has staked."""
    others = dict(spot.side_bets)
    if spot.insurance:
        others[Wager.INSURANCE] = spot.insurance
    return (
        *(Return(spot.number, wager, 0, stake, Outcome.VOID) for wager, stake in others.items()),
        *(
            _return_hand(spot, index, Outcome.VOID)
            for index, hand in enumerate(spot.hands)
            if hand.is_open
        ),
    )

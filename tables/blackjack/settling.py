"""How each stake ends, as the dealer's step that settles it."""

from collections.abc import Iterator
from typing import NamedTuple

from .cards import Total, total_of
from .money import EVENS, INSURANCE_ODDS, Amount, Odds
from .moves import OWNER
from .payouts import premium_of, surrender_refund, winnings
from .round import Bettor, Hand, Round, Spot
from .rules import Rules
from .steps import Outcome, Pay, Return, Settlement, Take, Wager

_PUSHING_TOTAL = 22


class _Staked(NamedTuple):
    spot: int
    wager: str
    hand: int
    amount: Amount
    bettor: int

    def pay(self, rules: Rules, outcome: str, odds: Odds, line: str | None = None) -> Pay:
        won = winnings(rules, self.amount, odds)
        return Pay(*self[:4], outcome, won, odds, line, bettor=self.bettor)

    def take(self, outcome: Outcome = Outcome.LOSE, refund: Amount = 0) -> Take:
        return Take(*self[:4], outcome, self.amount - refund, bettor=self.bettor)

    def give_back(self, outcome: Outcome = Outcome.PUSH) -> Return:
        return Return(*self[:4], outcome, bettor=self.bettor)


def _on_hand(spot: Spot, index: int, bettor: int) -> _Staked:
    amount = spot.hands[index].stake_of(bettor).amount
    return _Staked(spot.number, Wager.HAND, index, amount, bettor)


def blackjack(round: Round, spot: Spot, bettor: int = OWNER) -> Pay:
    rules = round.rules
    return _on_hand(spot, 0, bettor).pay(rules, Outcome.BLACKJACK, rules.blackjack_pays)


def surrender(round: Round, spot: Spot, bettor: int = OWNER) -> Take:
    staked = _on_hand(spot, 0, bettor)
    return staked.take(Outcome.SURRENDER, surrender_refund(round.rules, staked.amount))


def surrender_can_wait(rules: Rules) -> bool:
    """Whether a surrendered hand stays open, in a round that is unchecked."""
    return rules.surrender == "late" and not rules.always_peeks


def bust_can_wait(rules: Rules, hand: Hand) -> bool:
    """Whether a bust leaves it open, in a round that is unchecked."""
    is_raised = hand.is_split or hand.doubled
    return rules.blackjack_takes == "one_bet" and is_raised and not rules.always_peeks


def dealer_pushes(rules: Rules, total: Total) -> bool:
    return rules.dealer_22 == "push" and total.best == _PUSHING_TOTAL


def accepted_offer(round: Round, spot: Spot) -> Settlement | None:
    hand = spot.hands[0]
    for stake in hand.open_stakes:
        if hand.surrendered:
            return surrender(round, spot, stake.bettor)
        if stake.took_even_money:
            return _on_hand(spot, 0, stake.bettor).pay(round.rules, Outcome.EVEN_MONEY, EVENS)
    return None


def at_once(round: Round, spot: Spot, index: int, bettor: int = OWNER) -> Settlement | None:
    """What ends a hand during the players' turns: most busts and surrenders, or a premium."""
    hand = spot.hands[index]
    if hand.total.is_bust:
        waits = round.is_unchecked and bust_can_wait(round.rules, hand)
        return None if waits else _on_hand(spot, index, bettor).take(Outcome.BUST)
    if premium := premium_of(round.rules, hand):
        return _on_hand(spot, index, bettor).pay(round.rules, *premium)
    if hand.surrendered and not (round.is_unchecked and surrender_can_wait(round.rules)):
        return surrender(round, spot, bettor)
    return None


def _loses_the_one_bet(rules: Rules, spot: Spot, index: int, bettor: int) -> bool:
    if rules.blackjack_takes == "original":
        return spot.hands[index].stake_of(bettor).is_opening
    # Only a dealer's finished hand gives LOSE, so such a stake was open when the settling began.
    return not any(
        stake.bettor == bettor and stake.outcome in (None, Outcome.LOSE)
        for hand in spot.hands[:index]
        for stake in hand.stakes
    )


def _against_blackjack(rules: Rules, spot: Spot, index: int, bettor: int) -> Settlement:
    staked = _on_hand(spot, index, bettor)
    if spot.hands[index].is_blackjack:
        return staked.give_back()
    if rules.blackjack_takes == "all":
        return staked.take()
    if _loses_the_one_bet(rules, spot, index, bettor):
        return staked.take(refund=staked.amount - spot.bettor(bettor).bet)
    return staked.give_back()


def against_dealer(round: Round, spot: Spot, index: int, bettor: int = OWNER) -> Settlement:
    hand, staked, dealer = spot.hands[index], _on_hand(spot, index, bettor), total_of(round.dealer)
    if round.dealer_has_blackjack:
        return _against_blackjack(round.rules, spot, index, bettor)
    if hand.total.is_bust:
        return staked.take(Outcome.BUST)
    if hand.surrendered:
        return surrender(round, spot, bettor)
    if hand.is_blackjack:
        return blackjack(round, spot, bettor)
    if hand.total.best == dealer.best or dealer_pushes(round.rules, dealer):
        return staked.give_back()
    if dealer.is_bust or hand.total.best > dealer.best:
        return staked.pay(round.rules, Outcome.WIN, EVENS)
    return staked.take()


def _beside(spot: Spot, bettor: Bettor, wager: str) -> _Staked:
    amount = bettor.insurance if wager is Wager.INSURANCE else bettor.side_bets[wager]
    return _Staked(spot.number, wager, 0, amount, bettor.number)


def insurance(round: Round, spot: Spot, bettor: int = OWNER) -> Settlement:
    staked = _beside(spot, spot.bettor(bettor), Wager.INSURANCE)
    if not round.dealer_has_blackjack:
        return staked.take()
    return staked.pay(round.rules, Outcome.WIN, INSURANCE_ODDS)


def side_bet_waits(round: Round, spot: Spot, name: str) -> bool:
    return round.rules.side_bets[name].waits((*spot.first_two, round.up_card))


def side_bet(round: Round, spot: Spot, name: str, bettor: int = OWNER) -> Settlement:
    staked = _beside(spot, spot.bettor(bettor), name)
    line = round.rules.side_bets[name].winning_line((*spot.first_two, *round.dealer))
    return staked.pay(round.rules, Outcome.WIN, line.pays, line.name) if line else staked.take()


def refunds(spot: Spot) -> tuple[Return, ...]:
    """Everything that a spot of a void round still has staked."""
    return tuple(staked.give_back(Outcome.VOID) for staked in _still_staked(spot))


def _still_staked(spot: Spot) -> Iterator[_Staked]:
    for bettor in spot.bettors:
        yield from (_beside(spot, bettor, name) for name in bettor.side_bets)
        if bettor.insurance:
            yield _beside(spot, bettor, Wager.INSURANCE)
    for index, hand in enumerate(spot.hands):
        yield from (_on_hand(spot, index, stake.bettor) for stake in hand.open_stakes)
